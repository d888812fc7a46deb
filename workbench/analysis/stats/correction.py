"""A judge's mean difference, corrected by people's ratings of a random part of the items.

This is prediction-powered inference (Angelopoulos et al., arXiv 2311.01453), with the judge's weight fitted.
"""

import math
from dataclasses import dataclass

import numpy as np

from workbench.analysis.stats.intervals import Scores, t_quantile
from workbench.analysis.stats.significance import t_test
from workbench.analysis.values import Interval

FEWEST_ITEMS = 15


@dataclass(frozen=True, slots=True)
class Corrected:
    """A difference as people would have rated it, with what its uncertainty is made of."""

    estimate: float
    rated: int
    items: int
    spread: float  # the variance of an item's difference, as people would score it
    unexplained: float  # the part of that which the judge does not foretell
    step: float
    inflation: float  # of the variance between items, where they are not independent

    def error(self, rated: int) -> float:
        """The standard error, were so many items rated.

        A sample in which people and judge hardly differ may just have missed the items on which they do. So each
        variance counts at least one item that is off by a step, and one more. tests/benchmarks/people.py tries this.
        """
        unseen = self.step**2 / rated
        between_items = (max(self.spread, unseen) + unseen) * self.inflation / self.items
        return math.sqrt(between_items + (max(self.unexplained, unseen) + unseen) * (1 / rated - 1 / self.items))

    def interval(self, rated: int | None = None) -> Interval:

        rated = rated or self.rated
        margin = t_quantile(rated - 2) * self.error(rated)
        return Interval(self.estimate - margin, self.estimate + margin)

    @property
    def p(self) -> float:
        return t_test(self.estimate, self.error(self.rated) ** 2, self.rated - 2)

    def items_to_settle(self, smallest: float) -> int | None:
        """How many rated items would show a difference, or rule out one that matters, if the figures held."""

        def settles(rated: int) -> bool:
            interval = self.interval(rated)
            return not interval.holds_zero or max(-interval.low, interval.high) < smallest

        sizes = np.unique(np.geomspace(self.rated, self.items, 60).round().astype(int))
        return next((int(size) for size in sizes if settles(int(size))), None)


def corrected(judged: Scores, by_people: Scores, step: float, inflation: float = 1) -> Corrected | None:
    """Each has an item's paired difference, and `by_people` has NaN where nobody rated it. None for too few."""
    is_rated = ~np.isnan(by_people)
    people = by_people[is_rated]
    judge = judged[is_rated]
    if len(people) < FEWEST_ITEMS:
        return None
    varies = np.ptp(judge) > 1e-9
    slope = float(np.cov(people, judge)[0, 1] / judge.var(ddof=1)) if varies else 0.0
    estimate = float(people.mean() + slope * (judged.mean() - judge.mean()))
    unexplained = float((people - slope * judge).var(ddof=2 if varies else 1))
    return Corrected(estimate, len(people), len(judged), float(people.var(ddof=1)), unexplained, step, inflation)
