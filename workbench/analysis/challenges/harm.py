"""A gain must not hide a loss: in a group of items, on a rule, or on another measure."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from workbench.analysis.challenges.challenge import Challenge, Facts
from workbench.analysis.claims import Claim, PairClaim, Verdict
from workbench.analysis.second_views.groups import FEWEST_ITEMS, ItemGroup
from workbench.analysis.second_views.pairs import Pairs
from workbench.analysis.standing import Standing
from workbench.analysis.stats.contrasts import p_below_zero
from workbench.analysis.stats.intervals import Scores
from workbench.analysis.stats.sample_size import about
from workbench.analysis.stats.significance import holm, sign_test, t_test
from workbench.analysis.values import ALPHA, Lead

_UNSETTLED = 0.15  # a rule's p after Holm's correction
_MOST_UNSCORED = 0.05  # of a variant's replies, on a rule
_MOST_TIMES_THE_ITEMS = 20


@dataclass(frozen=True, slots=True)
class GroupLoss:
    """How a variant did in one group, against one other variant."""

    group: ItemGroup
    against: str
    n: int
    mean: float
    mean_against: float
    p: float
    pairs: Pairs | None = None  # of a judge's preference against the baseline


@dataclass(frozen=True, kw_only=True)
class HarmedGroup(Challenge):
    """A gain overall must not hide a clear loss in one group of items.

    Where there is no gain, an owner is still told of a group that loses more than the rest.
    """

    name = "groups"
    rank = 210
    is_about_harm = True
    if_failed = Verdict.MIXED

    variant: str
    is_favoured: bool
    groups: tuple[ItemGroup, ...]  # that have enough scored items to tell
    losses: tuple[GroupLoss, ...]  # the largest first

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        setting = facts.main.analysis.setting
        if not facts.circumstances.groups or not setting.gain(1):
            return None
        if claim.favourite is not None:
            return cls._of(claim, claim.favourite, claim.leads, facts)
        if not isinstance(claim, PairClaim) or not setting.is_an_owners or setting.recorded or facts.main.overruled:
            return None
        hoped_for = Lead.of(claim.main.comparison.weights, setting.gain(1))
        result = cls._of(claim, claim.variant, [hoped_for], facts)
        return result if result and result.losses else None

    @classmethod
    def _of(cls, claim: Claim, variant: str, leads: Sequence[Lead], facts: Facts) -> Self | None:
        tested = [loss for lead in leads for loss in _by_group(claim, variant, lead, facts)]
        losses = []
        for loss, p in zip(tested, holm([loss.p for loss in tested]), strict=True):
            if p < ALPHA and loss.against == facts.main.analysis.baseline:
                losses.append(replace(loss, pairs=facts.main.pairs_on(loss.group.items).get((claim.model, variant))))
            elif p < ALPHA:
                losses.append(loss)
        losses.sort(key=lambda loss: -abs(loss.mean - loss.mean_against))
        large = tuple(dict.fromkeys(loss.group for loss in tested if loss.n >= FEWEST_ITEMS))
        if not large and not losses:
            return None
        is_favoured = claim.favourite is not None
        return cls(held=not losses, variant=variant, is_favoured=is_favoured, groups=large, losses=tuple(losses))

    @property
    def leaves(self) -> Verdict | None:
        return super().leaves if self.is_favoured else None


def _by_group(claim: Claim, variant: str, lead: Lead, facts: Facts) -> list[GroupLoss]:
    variants = list(lead.weights)
    own = variants.index(variant)
    sample = facts.main.sample(claim.model, lead.weights)
    gains = (sample.scores @ np.array(list(lead.weights.values()))).round(12)
    found = []
    for group in facts.circumstances.groups:
        inside = sample.items.isin(np.array(group.items))
        if inside.any():
            clusters = None if sample.clusters is None else sample.clusters[inside]
            means = sample.scores[inside].mean(axis=0)
            p = p_below_zero(gains[inside], clusters)
            if claim.favourite is None:
                p = max(p, _p_below_the_rest(gains[inside], gains[~inside]))
            found.append(GroupLoss(group, variants[1 - own], int(inside.sum()), means[own], means[1 - own], p))
    return found


def _p_below_the_rest(own: Scores, rest: Scores) -> float:
    """By Welch's statistic with the smaller side's degrees of freedom, so that an even loss names no group."""
    fewest = min(len(own), len(rest))
    if fewest < 2 or own.mean() >= rest.mean():
        return 1.0
    variance = own.var(ddof=1) / len(own) + rest.var(ddof=1) / len(rest)
    return t_test(float(own.mean() - rest.mean()), float(variance), fewest - 1)


@dataclass(frozen=True, kw_only=True)
class OtherMeasures(Challenge):
    """A gain on the main measure must not come with a clear loss on another."""

    name = "other_measures"
    rank = 220
    is_about_harm = True
    if_failed = Verdict.MIXED

    measures: int
    worse: tuple[Standing, ...]

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        if not isinstance(claim, PairClaim) or claim.favourite is None:
            return None
        others = [standing for standing in claim.others if not standing.evidence.must_pass]
        worse = tuple(standing for standing in others if standing.is_worse and not standing.is_by_order)
        return cls(held=not worse, measures=len(others), worse=worse) if others else None

    @property
    def standings(self) -> tuple[Standing, ...]:
        return self.worse


class RuleState(enum.Enum):
    """How a variant kept one rule, against the baseline. The gravest comes first."""

    BROKEN = enum.auto()
    UNSETTLED = enum.auto()
    UNSCORED = enum.auto()  # so many replies have no score that they could hide a break
    SLIPPED = enum.auto()  # it failed more often, by no more than luck would explain
    KEPT = enum.auto()


_VERDICTS = {
    RuleState.BROKEN: Verdict.BREAKS_A_RULE,
    RuleState.UNSETTLED: Verdict.MIXED,
    RuleState.UNSCORED: Verdict.UNCLEAR,
}


@dataclass(frozen=True, slots=True)
class RuleTest:
    """One rule's part in the challenge."""

    standing: Standing
    state: RuleState


@dataclass(frozen=True, kw_only=True)
class RulesKept(Challenge):
    """A variant must not fail a rule clearly more often than the baseline, or leave that open."""

    name = "rules"
    rank = 230
    is_about_harm = True

    rules: tuple[RuleTest, ...]  # the gravest first

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        if not isinstance(claim, PairClaim):
            return None
        rules = [standing for standing in (claim.main, *claim.others) if standing.evidence.must_pass]
        if not rules:
            return None
        plain = [_p_of_harm(rule) for rule in rules]
        tests = [RuleTest(rule, _state(rule, *p)) for rule, *p in zip(rules, plain, holm(plain), strict=True)]
        tests.sort(key=lambda test: (test.state.value, test.standing.gain))
        gravest = tests[0].state
        fails = gravest is RuleState.BROKEN or (gravest in _VERDICTS and claim.favourite is not None)
        return cls(held=not fails, rules=tuple(tests))

    @property
    def state(self) -> RuleState:
        return self.rules[0].state

    @property
    def leaves(self) -> Verdict | None:
        return None if self.held else _VERDICTS[self.state]

    @property
    def standings(self) -> tuple[Standing, ...]:
        return self.in_state(self.state)

    def in_state(self, state: RuleState) -> tuple[Standing, ...]:
        return tuple(rule.standing for rule in self.rules if rule.state is state)

    @property
    def items_to_settle(self) -> int:
        """In all: so many would show the gravest rule as broken, if it went on failing as it has."""
        comparison = self.rules[0].standing.comparison
        lead = abs(comparison.difference or 0)
        differing = max(comparison.disagreement, lead)
        for times in range(2, _MOST_TIMES_THE_ITEMS):
            losses, wins = (round(times * comparison.n * (differing + way * lead) / 2) for way in (1, -1))
            if sign_test(losses, wins) * len(self.rules) < ALPHA / 2:
                return about(times * comparison.n)
        return about(_MOST_TIMES_THE_ITEMS * comparison.n)


def _p_of_harm(rule: Standing) -> float:
    """The few items that people rate can seldom show a break, so they count only where they overturn the grader."""
    comparison = rule.comparison
    evidence = rule.evidence
    for checked in evidence.people.overturned(comparison.model) if evidence.people else ():
        if checked.corrected == comparison:
            return (comparison.p or 0) / 2 if rule.gain < 0 else 1.0
    if rule.is_by_order or (rule.gain >= 0 and not evidence.overruled):
        return 1.0
    sample = evidence.sample(comparison.model, comparison.weights)
    gains = evidence.analysis.setting.gain(1) * (sample.scores[:, 1] - sample.scores[:, 0])
    return p_below_zero(gains.round(12), sample.clusters)


def _state(rule: Standing, p: float, p_adjusted: float) -> RuleState:
    comparison = rule.comparison
    if p_adjusted < ALPHA:
        return RuleState.BROKEN
    if p < ALPHA or p_adjusted <= _UNSETTLED:
        return RuleState.UNSETTLED
    unscored = rule.evidence.unscored_shares.get((comparison.model, comparison.variant), 0)
    if not comparison.n or unscored > _MOST_UNSCORED:
        return RuleState.UNSCORED
    return RuleState.SLIPPED if rule.gain < 0 else RuleState.KEPT
