"""The end of a trim in words: what each part does, and whether a shorter prompt can take the whole one's place."""

from collections import Counter
from collections.abc import Mapping

from workbench.analysis.claims import PairClaim, Verdict
from workbench.experiments.design.pasted import ITEM, with_placeholders
from workbench.grading.prose.words import word_count
from workbench.prompts import Template, wording_of
from workbench.prompts.parts import PartKind
from workbench.reports.text.findings import findings_of
from workbench.reports.text.notes import warnings_on
from workbench.reports.text.studies.search_outcome import SearchOutcome
from workbench.runs.results import Results
from workbench.studies.search import Search, Trim, as_its_owner_writes
from workbench.studies.trim import MarkedPart, PartEffect, PartFindings, PartMark
from workbench.studies.trim.proof import is_proved, open_losses, saved_on_a_thousand
from workbench.system.text.phrases import count, listing, money, quoted

MARK_WORDS = {PartMark.HELPS: "Helps", PartMark.HURTS: "Hurts", PartMark.NOT_SHOWN: "No clear effect"}
_HIDDEN = "Two parts that say the same hide each other. Merge those, or always keep one, and trim again."
_A_SAFEGUARD = "It forbids something or covers a special case"
_A_FACT = "It states a fact or says who the assistant is"


def trim_outcome(search: Search, findings: PartFindings, test: Results | None) -> SearchOutcome:
    """`test` is None if no shorter prompt was made."""
    trim = search.trim
    assert trim
    tally = parts_in_a_line(findings)
    if not search.sealed:
        return SearchOutcome(False, tally, ["There were too few inputs to prove a shorter prompt, so keep yours."], [])
    if test is None:
        why = "Every part helps, may help, or is one that must stay."
        return SearchOutcome(False, "Keep your prompt: no part can go.", [tally, why], [])
    if test.provisional:
        return SearchOutcome(False, "The test of the shorter prompt is not finished.", [tally], [])
    [decision] = test.decisions
    assert test.plan and test.plan.sealing
    if not is_proved(decision):
        headline, reasons = _refusal(decision, test)
        return SearchOutcome(False, headline, [*reasons, tally], [])
    cautions = [warning for warning in warnings_on(test) if warning not in test.plan.sealing.notes]
    untried = [part for part in findings.parts if part.number in trim.removed and part.was_never_tempted]
    if untried:
        rules = quoted(part_in_words(trim, part.number, search.placeholders).rstrip(".") for part in untried)
        cautions.insert(0, f"Mind that it drops {rules}, which these inputs may never call for.")
    before, after = (_words_in(search, variant.template) for variant in test.plan.variants)
    how = "better" if decision.verdict is Verdict.BETTER else "no worse"
    headline = f"A prompt of {count(after, 'word')} did {how} than yours of {before:,}."
    proof = _proof(decision, test.plan.smallest_difference)
    sentences = [proof, f"It drops {count(len(trim.removed), 'part')}.", _saving(test, before - after), tally]
    return SearchOutcome(True, headline, sentences, cautions, is_worth_taking=True)


def part_in_words(trim: Trim, number: int, spellings: Mapping[str, str]) -> str:
    """With the owner's own placeholders."""
    text = with_placeholders(trim.parts[number].text, spellings)
    return "(each input goes here)" if text == ITEM else text


def _words_in(search: Search, template: Template) -> int:
    """A pasted prompt is counted as it is in the box where it was pasted."""
    if not search.pasted:
        return word_count(wording_of(template.text).text)
    source = (template.system or template.user).removesuffix(ITEM)
    return word_count(as_its_owner_writes(search, Template(user=source)))


def parts_in_a_line(findings: PartFindings) -> str:
    marks = Counter(part.mark for part in findings.parts)
    tested = len(findings.parts)
    if marks[PartMark.NOT_SHOWN] == tested:
        return f"None of the {tested:,} parts had a clear effect."
    said = []
    if marks[PartMark.HELPS]:
        said.append(count(marks[PartMark.HELPS], "helps", "help"))
    if marks[PartMark.HURTS]:
        said.append(count(marks[PartMark.HURTS], "hurts", "hurt"))
    if marks[PartMark.NOT_SHOWN]:
        said.append(f"{marks[PartMark.NOT_SHOWN]:,} had no clear effect")
    return f"Of {tested:,} parts, {listing(said)}."


def checks_marked(part: MarkedPart) -> str:
    """For a line under the part. It is empty if nothing was shown."""
    said = []
    for mark in (PartMark.HELPS, PartMark.HURTS):
        checks = [effect.setting.measure for effect in part.marked(mark)]
        if checks:
            said.append(f"{mark.value} on {quoted(checks, length=44)}")
    return ", but ".join(said).removeprefix(f"{part.mark.value} ")


def about_a_part(trim: Trim, part: MarkedPart) -> list[str]:
    said = [_effect(effect) for effect in (*part.marked(PartMark.HELPS), *part.marked(PartMark.HURTS))]
    if not said:
        said.append("It had no clear effect on these inputs, which does not make it useless.")
    for breaks in part.breaks:
        if breaks.without.failed:
            said.append(
                f"Without it, {breaks.without.failed:,} of {count(breaks.without.replies, 'reply', 'replies')} failed "
                f"“{breaks.measure}”. With the whole prompt, {breaks.whole.failed:,} of {breaks.whole.replies:,} did."
            )
        elif breaks.without.replies and part.was_never_tempted:
            said.append(f"Even without it, no reply failed “{breaks.measure}”. Perhaps no input calls for it.")
    if part.was_never_tempted and not part.breaks:
        said.append("No measure is known to watch this rule, so a reply may have broken it unseen.")
    if part.mark is not PartMark.HELPS and trim.is_protected(part.number, hurts=part.mark is PartMark.HURTS):
        why = _A_SAFEGUARD if trim.parts[part.number].kind is PartKind.SAFEGUARD else _A_FACT
        said.append(f"{why}, so it stays unless you tick “May be removed” for a trim.")
    elif part.mark is not PartMark.HELPS and part.may_help:
        said.append("There are signs that it helps, so it stays.")
    return said


def why_untested(trim: Trim, number: int) -> str:
    """In short, for a part that is never left out. A heading needs none."""
    part = trim.parts[number]
    if part.kind is PartKind.FIELD:
        return "Input"
    return "Always kept" if part.can_be_left_out else ""


def _effect(effect: PartEffect) -> str:
    assert effect.worth
    scale = effect.setting.scale
    low, high = sorted(map(abs, effect.worth.interval))
    return (
        f"With it, replies do {scale.amount(abs(effect.gain))} {'better' if effect.gain > 0 else 'worse'} on "
        f"“{effect.setting.measure}” ({scale.points(low)} to {scale.points(high)})."
    )


def _proof(decision: PairClaim, margin: float) -> str:
    opening = f"On {count(decision.main.comparison.n, 'input')} that were kept back, it proved to be"
    bound = f"at most {margin:g} points out of 100 worse, if at all"
    if decision.verdict is not Verdict.BETTER:
        return f"{opening} {bound}, on every measure."
    standings = (decision.main, *decision.others)
    gains = [standing.measure for standing in standings if standing.is_better]
    others = f", and {bound}, on the other measures" if len(gains) < len(standings) else ""
    return f"{opening} clearly better on {quoted(gains)}{others}."


def _refusal(decision: PairClaim, test: Results) -> tuple[str, list[str]]:
    worse = [standing.measure for standing in (decision.main, *decision.others) if standing.is_worse]
    if worse:
        return f"Keep your prompt: a shorter one did worse on {quoted(worse)}.", [_HIDDEN]
    headline = "Keep your prompt: a shorter one was not proved as good."
    losses = open_losses(decision)
    if decision.main.is_better and not losses:
        unsettled = f"A shorter prompt scored higher on “{decision.main.measure}”, but that is not settled."
        return unsettled, [findings_of(test)[0].headline]
    if not losses or decision.verdict in (Verdict.MIXED, Verdict.BREAKS_A_RULE):
        return headline, [findings_of(test)[0].headline]
    loss = losses[0]
    if loss.most is None:
        return headline, [f"The scores on “{loss.standing.measure}” are too few or too unsteady to tell."]
    amount = loss.standing.evidence.analysis.scale.amount(loss.most)
    return headline, [f"It could be up to {amount} worse on “{loss.standing.measure}”. More inputs may settle that."]


def _saving(test: Results, words: int) -> str:
    saved = saved_on_a_thousand(test)
    if saved is None:
        return f"The model has {count(words, 'word')} less to read for each reply."
    if saved <= 0:
        return "It saves no money, since its replies cost as much or more."
    return f"It saves {money(saved)} on 1,000 replies."
