"""The chance that a design finds a difference, by its items, wordings and repeats."""

import bisect
import math
from dataclasses import dataclass
from statistics import NormalDist

from workbench.analysis.stats.intervals import t_quantile
from workbench.analysis.stats.sample_size import ANYTIME_COST, POWER
from workbench.analysis.values import ALPHA

GUESSED_WORDING_SPREAD = 0.02
_GUESSED_SAMPLING_NOISE = 0.5  # of the disagreement, above temperature 0
_GUESSED_LIKENESS = 0.2  # the correlation of two items' differences within a cluster
_BETTING_FLOOR = 0.5  # found by simulation
_MOST_ITEMS = 10**7
_NORMAL = NormalDist()


@dataclass(frozen=True, slots=True)
class Outlook:
    """A design as the planner sees it. Differences and spreads are shares of the scale."""

    disagreement: float  # between two variants, each asked once
    tests: int = 1
    weight: float = 2  # the sum of the squared weights of the planned contrast; 2 for one variant minus another
    wordings: int = 1  # of the smallest family
    rotated: bool = True  # if not, they are a ladder's openings, whose number the user cannot choose
    family_weight: float = 0  # the part of `weight` that falls on variants with a family
    families: int = 0  # how many variants those are
    wording_spread: float = GUESSED_WORDING_SPREAD  # the standard deviation among wordings of one idea
    repeats: int = 1
    repeats_differ: bool = False  # at temperature 0 they do not
    cluster_size: float = 1  # of the cluster that a typical item is in
    sequential: bool = False
    equivalence: bool = False  # the difference is then the margin, and the variants are taken to be truly alike
    graded: bool = False  # scores lie anywhere on a scale, and `disagreement` is the variance of their differences

    @property
    def left_by_repeats(self) -> float:
        """The share of the disagreement that is still there once an item's repeats are averaged."""
        noise = _GUESSED_SAMPLING_NOISE if self.repeats_differ else 0
        return 1 - noise + noise / self.repeats

    def power(self, items: int, difference: float) -> float:
        """For a paired test (Connor, Biometrics, 1987), with the wordings' variance added to the items'."""
        one_side = self._chance_of_passing(items, difference)
        return max(0, 2 * one_side - 1) if self.equivalence else one_side

    def _chance_of_passing(self, items: int, difference: float) -> float:
        items_worth = items / (ANYTIME_COST if self.sequential else 1)
        # Scores of 0 and 1 that differ by some share must disagree on that share. Graded ones need not.
        variance = self.disagreement if self.graded else max(self.disagreement, difference)
        each_item = variance * self.left_by_repeats * self.weight / 2
        if self.graded and self.sequential:  # a bet must allow for the scale's ends, however little the scores vary
            each_item = max(each_item, _BETTING_FLOOR * difference)
        each_item *= 1 + (self.cluster_size - 1) * _GUESSED_LIKENESS
        alpha = ALPHA / max(1, self.tests)
        if self.equivalence:
            alpha *= 2  # each of its tests is one-sided
        blocks = min(self.wordings, items)
        if blocks > 1:
            if not self.rotated:  # each family adds its variance beyond the noise, which by luck is often above zero
                each_item *= 1 + self.families / math.sqrt(math.pi * (blocks - 1))
            error = math.sqrt(each_item / items_worth + self.family_weight * self.wording_spread**2 / blocks)
            return _power_of_t(difference / error, blocks - 1, alpha)
        if self.graded:
            return _power_of_t(difference / math.sqrt(each_item / items_worth), max(1, items - 1), alpha)
        gain = difference - self.weight / 2 / items_worth  # an exact test is a little cautious
        error = math.sqrt(each_item / items_worth)
        return _NORMAL.cdf(gain / error - _NORMAL.inv_cdf(1 - alpha / 2))

    def items_needed(self, difference: float) -> int | None:
        """None if no number of items is enough, because the wordings are too few."""
        sizes = range(2, _MOST_ITEMS)
        place = bisect.bisect_left(sizes, POWER, key=lambda items: self.power(items, difference))
        return sizes[place] if place < len(sizes) else None

    def difference_noticed(self, items: int) -> float | None:
        """The smallest difference, in tenths of a point, that so many items will probably show."""
        steps = (tenths / 1000 for tenths in range(1, 1000))
        return next((step for step in steps if self.power(items, step) >= POWER), None)


def _power_of_t(errors: float, freedom: int, alpha: float) -> float:
    """For an effect of so many standard errors, by the normal approximation to noncentral t."""
    critical = t_quantile(freedom, alpha)
    widening = math.sqrt(1 + critical**2 / (2 * freedom))
    return _NORMAL.cdf((errors - critical * (1 - 1 / (4 * freedom))) / widening)
