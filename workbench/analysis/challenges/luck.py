"""Luck has more ways in than a p-value allows for."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from workbench.analysis.challenges.challenge import Challenge, Facts
from workbench.analysis.claims import Better, Claim, PairClaim
from workbench.analysis.stats.sample_size import level_of_try

_UNSEEN_LOSSES = 3  # a sample that has none of something may, 1 time in 20, have been due so many


@dataclass(frozen=True, kw_only=True)
class ManyTries(Challenge):
    """Each further try on the same items is one more chance of a fluke. Harm is never held to the stricter level."""

    name = "tries"
    rank = 350

    number: int

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        number = facts.circumstances.try_number
        if not isinstance(claim, Better) or number < 2:
            return None
        searches = facts.main.analysis.setting.searches  # whose share of the 5% this level takes the place of
        p = min((standing.comparison.p_adjusted or 0) / searches for standing in claim.because)
        return cls(held=p < level_of_try(number), number=number)


@dataclass(frozen=True, kw_only=True)
class RareLosses(Challenge):
    """Where few items differ, and by little, a large loss that did not turn up could outweigh them all."""

    name = "rare_losses"
    rank = 340

    ahead: str
    behind: str
    higher: int  # items on which it scores so
    lower: int

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        evidence = facts.main
        if not isinstance(claim, PairClaim) or not claim.finds_a_difference or evidence.overruled:
            return None
        if evidence.failing_score is not None or evidence.reads_answers:
            return None  # no loss can be larger than a gain
        [lead] = claim.leads
        found = evidence.contrast(claim.model, lead.weights)
        scores = evidence.sample(claim.model, {lead.ahead: 1, lead.behind: -1}).scores
        if evidence.analysis.scale.percent and np.isin(scores, (0, 1)).all():
            return None
        differences = scores[:, 0] - scores[:, 1]
        mostly_tie = (differences == 0).mean() >= 0.5
        room_to_fall = scores[:, 1].mean() - evidence.analysis.scale.low
        could_be_outweighed = mostly_tie and differences.sum() < _UNSEEN_LOSSES * room_to_fall
        return cls(
            held=not could_be_outweighed and not (found and found.reserve_holds_zero),
            ahead=lead.ahead,
            behind=lead.behind,
            higher=int((differences > 0).sum()),
            lower=int((differences < 0).sum()),
        )


@dataclass(frozen=True, kw_only=True)
class RelatedItems(Challenge):
    """A stored run may have taken for independent what a launch now clusters. Its claim must hold by cluster too."""

    name = "related_items"
    rank = 330

    clusters: int

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        clusters = facts.circumstances.unused_clusters
        if clusters is None or not claim.leads:
            return None
        trials = facts.main.trials
        clustered = facts.main.with_trials(trials.assign(cluster=trials["item"].map(clusters)))
        held = all(clustered.bears_out(claim.model, lead) for lead in claim.leads)
        return cls(held=held, clusters=clusters.nunique() + int(clusters.isna().sum()))
