"""A finding of several runs together must not rest on only one of them."""

import enum
from dataclasses import dataclass
from typing import Self

from workbench.analysis.challenges.challenge import Challenge, Facts
from workbench.analysis.claims import Claim, PairClaim
from workbench.analysis.replication import RunsCompared, shows
from workbench.analysis.stats.sample_size import level_of_try


class Weakness(enum.Enum):
    """Why pooled runs do not carry a claim."""

    DISAGREEMENT = enum.auto()
    UNCONFIRMED = enum.auto()  # the first run showed it, which may be why there were others, and those do not
    LATE_LOOK = enum.auto()  # runs were added until it showed


@dataclass(frozen=True, kw_only=True)
class AcrossRuns(Challenge):
    """Pooling can hide that runs disagree, carry a first run's fluke along, or be one more look at the same test."""

    name = "runs"
    rank = 320

    runs: int
    weakness: Weakness | None

    @classmethod
    def test(cls, claim: Claim, facts: Facts) -> Self | None:
        compared = facts.circumstances.runs
        if compared is None or not claim.leads or compared.together.measure != facts.main.analysis.measure:
            return None
        weakness = _weakness(claim, compared, facts)
        return cls(held=weakness is None, runs=len(compared.names), weakness=weakness)


def _weakness(claim: Claim, compared: RunsCompared, facts: Facts) -> Weakness | None:
    if compared.disagree_on(claim) and not all(shows(run, claim) for run in compared.each):
        return Weakness.DISAGREEMENT
    if not compared.followed_a_look or not claim.finds_a_difference:
        return None
    if shows(compared.each[0], claim):
        return None if shows(compared.later, claim) else Weakness.UNCONFIRMED
    return None if _p_of(claim, facts) < level_of_try(len(compared.names)) else Weakness.LATE_LOOK


def _p_of(claim: Claim, facts: Facts) -> float:
    if isinstance(claim, PairClaim):
        return claim.main.comparison.p_adjusted or 0
    tests = [facts.main.contrast(claim.model, lead.weights) for lead in claim.leads]
    return max(test.p if test else 1 for test in tests)
