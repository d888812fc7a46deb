"""Ways in which variants may differ besides the one that is meant. None holds across languages."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

from workbench.analysis.levels import varies_length
from workbench.chat import Conversation
from workbench.experiments.design import Variant
from workbench.experiments.design.features.languages import ENGLISH, differ_in_language, language_in
from workbench.prompts import wording_of
from workbench.prompts.rules import lost_rules
from workbench.prompts.sentences import sentences_of
from workbench.system.text.phrases import count, listing, shorten

_LENGTH_RATIO = 1.5
_FEWEST_MORE_WORDS = 8
_MOST_WARNED = 3  # variants, for each kind of difference
_MOST_RULES = 5  # that are quoted for one variant
_KEPT = 1 / 3  # of an instruction's telling words, for it to count as reworded and not as lost
_FORMATS = {
    "a letter": r"\bletters?\b(?! (?:to|of complaint|from))",
    "JSON": r"\bjson\b",
    "a very short answer": r"\b(?:one|a single|a few) words?\b|\byes or no\b",
    "reasoning": r"\bstep[- ]by[- ]step\b|\bexplain (?:your|why|how you)\b|\bshow your (?:work|reasoning)",
    "a list": r"\bbullet|\bnumbered list\b",
}
_DEMAND = re.compile(
    r"\b(?:only|must|never|always|do not|don't|exactly|alone|at (?:most|least)|no more than|without|avoid"
    r"|(?:reply|respond|answer|end|begin|start) (?:with|in)|keep|use|include|mention)\b",
    re.IGNORECASE,
)
_COURTESY = re.compile(r"\b(?:thank|grateful|sorry|my time|appreciate|you are always)", re.IGNORECASE)


def confounds(
    variants: Sequence[Variant], prompts: Sequence[Sequence[Conversation]], text_fields: set[str]
) -> list[str]:
    """`prompts` has each variant's renderings of the same items. `text_fields` are the names of an item's text."""
    baseline = variants[0]
    alike = [place for place, variant in enumerate(variants) if not differ_in_language(variant, baseline)]
    variants = [variants[place] for place in alike]
    others = variants[1:]
    found: list[str] = []
    if not varies_length({variant.name: variant.factors for variant in variants}):
        found += _length(variants, [prompts[place] for place in alike])
    for check in (_system_message, _answer_format):
        found += [doubt for variant in others for doubt in check(variant, baseline)][:_MOST_WARNED]
    losses = (
        lost_rules_in_words(variant, baseline) or list(_lost_instruction(variant, baseline)) for variant in others
    )
    for said in list(filter(None, losses))[:_MOST_WARNED]:
        found += said
    for variant in others:
        lost = baseline.fields - variant.fields - text_fields - {"options", "choices"}
        if lost and variant.fields and not variant.fields - baseline.fields:
            found.append(f"{variant.name} leaves out {_quoted(sorted(lost))}, which {baseline.name} shows the model.")
    return found


def lost_rules_in_words(variant: Variant, baseline: Variant) -> list[str]:
    """The baseline's rules that the variant drops or changes. A family is meant to say things in other words."""
    if variant.other_wordings or baseline.other_wordings or differ_in_language(variant, baseline):
        return []
    lost = lost_rules(baseline.template, variant.template)
    said = []
    for loss in lost[:_MOST_RULES]:
        rule = shorten(loss.rule, 110)
        if loss.new_wording:
            said.append(f"{variant.name} changes the rule “{rule}” to “{shorten(loss.new_wording, 110)}”")
        else:
            said.append(f"{variant.name} drops the rule “{rule}”")
    if len(lost) > _MOST_RULES:
        said.append(
            f"{variant.name} drops or changes {count(len(lost) - _MOST_RULES, 'more rule')} of {baseline.name}."
        )
    return said


def _length(variants: Sequence[Variant], prompts: Sequence[Sequence[Conversation]]) -> Iterator[str]:
    words = {
        variant.name: statistics.fmean(prompt.words for prompt in own)
        for variant, own in zip(variants, prompts, strict=True)
    }
    shortest = min(words, key=words.__getitem__)
    longest = max(words, key=words.__getitem__)
    if words[longest] > _LENGTH_RATIO * words[shortest] and words[longest] - words[shortest] >= _FEWEST_MORE_WORDS:
        yield (
            f"Prompts differ in length, from {words[shortest]:.0f} words with {shortest} to {words[longest]:.0f} with "
            f"{longest}. Length itself may explain a difference."
        )


def _system_message(variant: Variant, baseline: Variant) -> Iterator[str]:
    """Where only the system message differs, or words have only moved, that is the thing under test."""
    own = variant.template
    theirs = baseline.template
    systems_differ = {wording.system.strip() for wording in variant.wordings}.isdisjoint(
        wording.system.strip() for wording in baseline.wordings
    )
    users_differ = own.user.strip() != theirs.user.strip() or variant.level != baseline.level
    has_moved = _words(own.system) - _words(theirs.system) <= _words(theirs.user) and (
        _words(theirs.system) - _words(own.system) <= _words(own.user)
    )
    if systems_differ and users_differ and not has_moved and not variant.factors:
        yield (
            f"{variant.name} differs from {baseline.name} in both the system message and the user message, "
            "so a difference could come from either."
        )


def _answer_format(variant: Variant, baseline: Variant) -> Iterator[str]:
    own = _formats(variant)
    theirs = _formats(baseline)
    if own != theirs and _are_english(variant, baseline):
        asker, other = (variant, baseline) if own - theirs else (baseline, variant)
        yield (
            f"{asker.name} asks for {listing(sorted(own - theirs or theirs - own))} and {other.name} does not. "
            "Another answer format can change the score by itself."
        )


def _formats(variant: Variant) -> set[str]:
    """Those that most of its wordings ask for."""
    asked = Counter(
        name
        for wording in variant.wordings
        for name, pattern in _FORMATS.items()
        if re.search(pattern, wording_of(wording.text).text, re.IGNORECASE)
    )
    return {name for name, times in asked.items() if times > len(variant.wordings) / 2}


def _lost_instruction(variant: Variant, baseline: Variant) -> Iterator[str]:
    """A demand of the baseline's that has no counterpart, where no new one stands in its place.

    A variant that says everything in other words cannot be checked, unless it has fewer sentences.
    """
    theirs = sentences_of(wording_of(baseline.template.text).text)
    own = sentences_of(wording_of(variant.template.text).text)
    kept = _stems(variant.template.text)
    lost = [
        demand
        for demand in _demands(theirs)
        if _stems(demand) and len(_stems(demand) & kept) <= _KEPT * len(_stems(demand))
    ]
    new = [demand for demand in _demands(own) if demand not in theirs]
    is_an_edit = len(own) < len(theirs) or any(sentence in theirs and not sentence.endswith(":") for sentence in own)
    if is_an_edit and len(lost) > len(new) and _are_english(variant, baseline):
        yield f"{variant.name} seems to have lost an instruction of {baseline.name}: “{shorten(lost[0], 90)}”"


def _are_english(*variants: Variant) -> bool:
    """The words for formats and demands are."""
    return all(language_in(variant) == ENGLISH for variant in variants)


def _demands(sentences: Sequence[str]) -> list[str]:
    return [sentence for sentence in sentences if _DEMAND.search(sentence) and not _COURTESY.search(sentence)]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _stems(template: str) -> set[str]:
    telling = _DEMAND.sub(" ", wording_of(template).text)
    return {word[:5] for word in _words(telling) if len(word) > 3 or word.isdecimal()} - {
        "with",
        "that",
        "your",
        "this",
    }


def _quoted(fields: Sequence[str]) -> str:
    return f"the field {listing(f'“{field}”' for field in fields)}"
