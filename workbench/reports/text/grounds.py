"""What a finding rests on, for someone who asks whether to trust it, and what it cost."""

from workbench.experiments.plan import plan_of
from workbench.providers.catalog.prices import price_of
from workbench.reports.text.history.changes import is_of_one_prompt, is_one_prompt_checked, since
from workbench.runs.results import Results
from workbench.store import Run
from workbench.system.text.phrases import count, listing, money

_LUCK = "Luck is allowed for: a difference is called clear only if chance would give it in under 1 run of 20."
_LUCK_OF_CHECKS = "Luck is allowed for, and so are the other measures and this prompt's earlier checks."
_NOTHING_FOUND = (
    "No difference was found on the main measure, which does not show that there is none. In a sample of this size a "
    "small one can be missed; the Finding says how large it might be."
)


def grounds_of(results: Results) -> list[str]:
    if is_one_prompt_checked(results) and results.changes:
        return [*_against_itself(results), _LUCK_OF_CHECKS, _scorer(results), reach_of(results)]
    said = [_amount(results), _LUCK, _scorer(results), reach_of(results)]
    question = results.analysis.setting.question
    seeks_a_difference = results.analysis.comparisons and not question.has_margin and not question.needs_a_column
    if seeks_a_difference and not any(claim.finds_a_difference for claim in results.claims):
        said.append(_NOTHING_FOUND)
    return said


def _against_itself(results: Results) -> list[str]:
    fullest = max(results.changes, key=lambda change: (change.is_since_last, change.comparison.n))
    inputs = count(results.items_asked, "input")
    said = [f"For {fullest.comparison.n:,} of {inputs}, the new reply is set against that of {since(fullest)}."]
    if any(change.rejudged for change in results.changes):
        said.append("The judge scored the earlier replies again beside the new ones, and those scores are compared.")
    return said


def _amount(results: Results) -> str:
    scores = results.trials["score"]
    unscored = int(scores.isna().sum())
    scored = count(len(scores) - unscored, "scored reply", "scored replies")
    left_out = f"That leaves out {unscored:,} with no score." if unscored else "None is left out."
    return f"It rests on {scored} to {count(results.items_asked, results.analysis.setting.item)}. {left_out}"


def _scorer(results: Results) -> str:
    rated = results.shown.rated
    if rated is None:
        return "The scores come from your table. Tonebench cannot tell how they were made."
    if rated.measure.by_people:
        return "People gave the scores, without seeing which wording a reply came from."
    if rated.judge is None:
        alike = ", in the same way for every wording" if len(results.analysis.variants) > 1 else ""
        return f"A fixed rule gave the scores{alike}."
    checked = "People have rated a sample as a check on it." if results.shown.people else "Nobody has checked it yet."
    return f"The model {rated.judge.label} gave the scores, as a judge. {checked}"


def reach_of(results: Results) -> str:
    if results.analysis.setting.recorded:
        return "It holds for these wordings and models against this log. Other models, or another log, may differ."
    if results.analysis.setting.fixed_items:
        return "It holds for these very prompts, with the models that were asked. Other prompts or models may differ."
    if is_of_one_prompt(results):
        return "It holds for this prompt, on inputs like these, with the models that were asked."
    what = "wordings like these" if results.analysis.wordings else "these exact wordings"
    item = results.analysis.setting.item
    return f"It holds for {what}, on {item}s like these, with the models that were asked. Other models may differ."


def cost_in_words(results: Results, run: Run) -> str:
    trials = results.of_models
    unpriced = int((trials["cost"].isna() & trials["score"].notna() & ~trials["reused"]).sum())
    unknown = [count(unpriced, "reply", "replies")] if unpriced else []
    unknown += (f"the judge {judge.label}" for judge in plan_of(run).judges.values() if not price_of(judge))
    partner = plan_of(run).partner_model
    if partner and not price_of(partner):
        unknown.append(f"the simulated user {partner.label}")
    known = money(run.spent)
    if unknown:
        known = f"{known}, and unknown for {listing(unknown)}" if run.spent else "Unknown"
    if not run.unconfirmed:
        return known
    if unpriced:
        return f"{known}. Calls that came with no word of their cost may have cost up to {money(run.unconfirmed)}"
    return f"{known}, and up to {money(run.unconfirmed)} more for calls whose reply was lost, which may be paid twice"
