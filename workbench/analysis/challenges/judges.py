"""A judge's opinion may come from something other than merit."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import pandas as pd

from workbench.analysis.challenges.challenge import Challenge, Facts
from workbench.analysis.claims import Claim, PairClaim, Verdict
from workbench.analysis.evidence import Evidence
from workbench.analysis.second_views.judged import intercept
from workbench.analysis.second_views.pairs import Pairs
from workbench.analysis.stats.contrasts import p_below_zero
from workbench.analysis.stats.intervals import Scores
from workbench.analysis.stats.significance import t_test
from workbench.analysis.values import ALPHA, Dependence, Lead

_LONGER = 1.03  # times the words, for length to be suspected
_ALIKE = math.log(1.1)  # at most so much longer, for a pair to tell what happens at equal length
_LENGTH_LEVEL = 0.03  # under 5%, since a judge's taste for length never follows the fitted curve exactly
_FEWEST_ALIKE = 8
_LEAST_SHARE_ALIKE = 0.1


@dataclass(frozen=True, kw_only=True)
class OnlyLength(Challenge):
    """A winner whose replies are longer must still win where they are not (after Dubois et al., arXiv 2404.04475)."""

    name = "length"
    rank = 310
    if_failed = Verdict.MIXED

    winner: str
    loser: str
    words: float  # of the winner's replies, on average
    other_words: float
    is_longer: bool = True
    could_be_tested: bool = True

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        evidence = facts.main
        if not evidence.is_opinion or evidence.overruled or "reply_words" not in evidence.trials:
            return None
        trials = evidence.trials
        lengths = evidence.with_trials(
            trials.assign(score=np.log1p(trials["reply_words"].where(trials["score"].notna())))
        )
        wins = [lead for lead in claim.leads if not lead.margin and not isinstance(lead, Dependence)]
        results = [cls._of_lead(claim.model, lead, evidence.behind(lead), lengths.behind(lead)) for lead in wins]
        return min(results, key=lambda result: result.held, default=None)

    @classmethod
    def _of_lead(cls, model: str, lead: Lead, evidence: Evidence, lengths: Evidence) -> Self:
        weights = np.array(list(lead.weights.values()))
        weights /= weights[weights > 0].sum()
        of_lengths = lengths.sample(model, lead.weights)
        sample = evidence.sample(model, lead.weights)
        ratios = (of_lengths.scores @ weights).round(6)
        gains = pd.Series(sample.scores @ weights, sample.items)[of_lengths.items].to_numpy()
        if not len(ratios):
            return cls(held=True, winner=lead.ahead, loser=lead.behind, words=0, other_words=0, is_longer=False)
        means = dict(zip(lead.weights, np.expm1(of_lengths.scores).mean(axis=0), strict=True))
        result = partial(
            cls, winner=lead.ahead, loser=lead.behind, words=means[lead.ahead], other_words=means[lead.behind]
        )
        if math.exp(ratios.mean()) <= _LONGER or p_below_zero(-ratios, None) >= ALPHA:
            return result(held=True, is_longer=False)
        if (ratios <= _ALIKE).sum() < max(_FEWEST_ALIKE, _LEAST_SHARE_ALIKE * len(ratios)):
            return result(held=False, could_be_tested=False)
        return result(held=_wins_at_equal_length(gains, ratios))


def _wins_at_equal_length(gains: Scores, ratios: Scores) -> bool:
    gain, error = intercept(gains, np.tanh(ratios / math.sqrt((ratios**2).mean())))
    return gain > 1e-9 and t_test(gain, error**2, len(gains) - 2) / 2 < _LENGTH_LEVEL


@dataclass(frozen=True, kw_only=True)
class OnlyOrder(Challenge):
    """A judge that mostly picks the same place, whichever reply stands there, shows nothing."""

    name = "order"
    rank = 130

    judge: str
    pairs: Pairs

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        by_variant = facts.main.pairs
        own = [by_variant[claim.model, name] for name in claim.variants if (claim.model, name) in by_variant]
        worst = max(own, key=lambda pairs: pairs.by_order / max(1, pairs.judged), default=None)
        if worst is None or not worst.judged:
            return None
        return cls(held=not worst.mostly_by_order, judge=facts.main.judge, pairs=worst)


@dataclass(frozen=True, kw_only=True)
class JudgedItself(Challenge):
    """Models favour their own replies, so a judge cannot be the winner too."""

    name = "own_judge"
    rank = 140

    judge: str

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        evidence = facts.main
        setting = evidence.analysis.setting
        if not evidence.judge or evidence.overruled or not claim.leads:
            return None
        winners = {lead.behind if setting.gain(1) < 0 else lead.ahead for lead in claim.leads}
        if evidence.is_opinion and isinstance(claim, PairClaim) and set(setting.recorded).intersection(claim.variants):
            winners = {claim.model} if winners.isdisjoint(setting.recorded) else set()  # another wrote the log
        elif not setting.across_models:
            return None
        own = sorted(winners.intersection(facts.circumstances.judging_models))
        return cls(held=not own, judge=own[0] if own else evidence.judge)


@dataclass(frozen=True, kw_only=True)
class PeopleAgree(Challenge):
    """Once people have rated enough, the claim is theirs. This says whether the grader alone would make the same."""

    name = "people"
    rank = 410
    if_failed = None

    items: int
    measure: str
    is_judged: bool

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        others = claim.others if isinstance(claim, PairClaim) else ()
        results = []
        if facts.main.overruled:
            results.append(cls._on(facts.main, held=claim.gist == facts.by_grader.gist))
        for standing in others:
            people = standing.evidence.people
            if people and standing.evidence.overruled:
                overturned = [checked.corrected for checked in people.overturned(claim.model)]
                results.append(cls._on(standing.evidence, held=standing.comparison not in overturned))
        return min(results, key=lambda result: result.held, default=None)

    @classmethod
    def _on(cls, evidence: Evidence, held: bool) -> Self:
        assert evidence.people
        is_judged = bool(evidence.judge) or evidence.is_opinion
        return cls(held=held, items=evidence.people.items, measure=evidence.analysis.measure, is_judged=is_judged)
