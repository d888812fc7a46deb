"""A claim may be true, and yet be about less than its words suggest."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from workbench.analysis.challenges.challenge import Challenge, Facts
from workbench.analysis.claims import Better, Claim
from workbench.analysis.levels import is_marked_tone

_CONTROLS = {"neutral", "control"}  # beside such a baseline, the other variants stand for ideas


@dataclass(frozen=True, kw_only=True)
class OneWording(Challenge):
    """A level with one wording shows what that sentence does, and not what its tone does."""

    name = "wordings"
    rank = 420
    if_failed = None

    single: tuple[str, ...]  # the levels that have one

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        analysis = facts.main.analysis
        setting = analysis.setting
        sizes = Counter(wording.variant for wording in analysis.wordings if wording.model == claim.model)
        stand_for_ideas = setting.question.asks_for_effects or analysis.scale.counts_follow_ups
        if stand_for_ideas or analysis.baseline.casefold() in _CONTROLS:
            levels = list(claim.variants)
        else:  # a prompt of someone's own stands for nothing but itself
            levels = [name for name in claim.variants if is_marked_tone(name) or sizes[name]]
        levels = [name for name in levels if name not in setting.recorded]
        if setting.across_models or not levels:
            return None
        single = tuple(name for name in levels if sizes[name] < 2 and name not in setting.worded_by_item)
        if single and setting.fixed_items:
            return None  # the claim is narrowed to these very prompts already
        return cls(held=not single, single=single)


@dataclass(frozen=True, kw_only=True)
class FewPassages(Challenge):
    """Items from a handful of passages say little about other passages."""

    name = "passages"
    rank = 430
    if_failed = None

    passages: int

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        passages = facts.circumstances.passages
        return (
            cls(held=False, passages=passages)
            if passages and claim.leads and not facts.main.analysis.setting.fixed_items
            else None
        )


@dataclass(frozen=True, kw_only=True)
class FewPrompts(Challenge):
    """Many replies to a few prompts say nothing about other prompts."""

    name = "prompts"
    rank = 435
    if_failed = None

    prompts: int

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        prompts = facts.main.analysis.setting.fixed_items
        return cls(held=False, prompts=prompts) if prompts else None


@dataclass(frozen=True, kw_only=True)
class AgainstTheLog(Challenge):
    """Another model or a person answered the log, at another time, so a difference from it need not be a wording's."""

    name = "recorded"
    rank = 440
    if_failed = None

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        recorded = set(facts.main.analysis.setting.recorded)
        differences = [lead for lead in claim.leads if not lead.margin or isinstance(claim, Better)]
        return cls(held=False) if any(recorded.intersection(lead.weights) for lead in differences) else None
