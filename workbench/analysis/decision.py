"""Which wording to use, when several measures have a say. docs/methods.md gives the rules."""

import enum
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.analysis.pairs import Pairs
from workbench.analysis.values import ALPHA, Analysis, Comparison

_MOST_UNCHECKED = 0.05  # of a variant's replies, on a rule


class Verdict(enum.StrEnum):
    BETTER = "better"
    NO_WORSE = "no_worse"
    WORSE = "worse"
    MIXED = "mixed"
    BREAKS_A_RULE = "breaks_a_rule"
    UNCLEAR = "unclear"


class Failures(NamedTuple):
    failed: int
    replies: int  # those that have a score


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    """What one measure showed."""

    analysis: Analysis
    must_pass: bool = False
    failures: Mapping[tuple[str, str], Failures] = field(default_factory=dict)  # of a check, by model and variant
    pairs: Mapping[tuple[str, str], Pairs] = field(default_factory=dict)  # of a preference, likewise
    judge: str = ""  # who gave that preference
    unchecked: Mapping[tuple[str, str], float] = field(default_factory=dict)  # of a rule: the share of replies unscored


@dataclass(frozen=True, slots=True)
class Standing:
    """How one variant did against its baseline, on one measure."""

    evidence: Evidence
    comparison: Comparison

    @property
    def measure(self) -> str:
        return self.evidence.analysis.measure

    @property
    def pairs(self) -> Pairs | None:
        return self.evidence.pairs.get((self.comparison.model, self.comparison.variant))

    @property
    def is_by_order(self) -> bool:
        """Whether the judge mostly went by the order of the replies, so that its preferences show nothing."""
        return self.pairs is not None and self.pairs.mostly_by_order

    @property
    def gain(self) -> float:
        if self.is_by_order:
            return 0
        return self.evidence.analysis.setting.gain(self.comparison.difference or 0)

    @property
    def is_better(self) -> bool:
        return self.comparison.found and self.gain > 0

    @property
    def is_worse(self) -> bool:
        return self.comparison.found and self.gain < 0

    @property
    def breaks_rule(self) -> bool:
        """Uncorrected even for the main measure, since to miss a broken rule is the costly error."""
        p = self.comparison.p
        return self.evidence.must_pass and p is not None and p < ALPHA and self.gain < 0

    @property
    def fails_anew(self) -> bool:
        """Whether it fails, however seldom, a rule that the baseline always kept."""
        if not self.evidence.must_pass or not self.evidence.failures or not self.comparison.n:
            return False
        own, baseline = self.failures
        return own.failed > 0 and baseline.failed == 0

    @property
    def is_unchecked(self) -> bool:
        """Whether it is a rule on which so many replies have no score that they could hide a break."""
        unchecked = self.evidence.unchecked.get((self.comparison.model, self.comparison.variant), 0)
        return self.evidence.must_pass and (not self.comparison.n or unchecked > _MOST_UNCHECKED)

    @property
    def rules_out_a_loss(self) -> bool:
        setting = self.evidence.analysis.setting
        if self.comparison.interval is None or not setting.gain(1) or self.is_by_order:
            return False
        return min(map(setting.gain, self.comparison.interval)) > -setting.smallest * setting.scale.span

    @property
    def failures(self) -> tuple[Failures, Failures]:
        """The variant's and the baseline's."""
        each = self.comparison
        return self.evidence.failures[each.model, each.variant], self.evidence.failures[each.model, each.baseline]


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: Verdict
    main: Standing
    others: list[Standing]
    because: list[Standing]


def decide(measures: Sequence[Evidence]) -> list[Decision]:
    """A decision for each variant against the baseline. The first measure is the main one."""
    decisions = []
    for comparisons in zip(*(each.analysis.against_baseline for each in measures), strict=True):
        main, *others = map(Standing, measures, comparisons)
        verdict, because = _verdict(main, others)
        decisions.append(Decision(verdict, main, others, because))
    return decisions


def _verdict(main: Standing, others: list[Standing]) -> tuple[Verdict, list[Standing]]:
    broken = [each for each in (main, *others) if each.breaks_rule]
    if broken:
        return Verdict.BREAKS_A_RULE, broken
    if main.is_worse:
        return Verdict.WORSE, [main]
    if not main.is_better and not main.rules_out_a_loss:
        return Verdict.UNCLEAR, [main]
    drawbacks = [each for each in (main, *others) if each.is_worse or each.fails_anew]
    if drawbacks:
        return Verdict.MIXED, drawbacks
    unchecked = [each for each in (main, *others) if each.is_unchecked]
    if unchecked:
        return Verdict.UNCLEAR, unchecked
    if main.is_better:
        return Verdict.BETTER, [main]
    kept_better = _rules_kept_better(others)
    return (Verdict.BETTER, kept_better) if kept_better else (Verdict.NO_WORSE, [main])


def _rules_kept_better(others: list[Standing]) -> list[Standing]:
    """Here the rules share the 5%: else each further rule would be one more chance to win by luck."""
    rules = [each for each in others if each.evidence.must_pass]
    chances = sum(len(each.evidence.analysis.against_baseline) for each in rules)
    return [each for each in rules if each.is_better and (each.comparison.p or 0) * chances < ALPHA]
