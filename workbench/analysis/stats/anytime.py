"""Intervals that hold however the number of items was chosen (Waudby-Smith and Ramdas, arXiv 2010.09686).

A gambler bets that the mean is not m. If it is m the game is fair, so the chance that the stake ever grows
1/alpha times is at most alpha. Half of the stake backs each direction, split over bets of several sizes.
"""

import math

import numpy as np

from workbench.analysis.stats.intervals import Scores, boundary
from workbench.analysis.values import Interval

# Shares of the largest bet that cannot ruin the gambler. Small ones find small effects, large ones find large ones.
_BETS = np.array([0.02, 0.04, 0.08, 0.15, 0.25, 0.4, 0.6, 0.85])[:, None]


class Wager:
    """An interval and a p-value that stay valid whenever the run was stopped."""

    def __init__(self, values: Scores, low: float, high: float) -> None:
        self._low = low
        self._span = high - low
        shares = (values - low) / self._span
        self._values, self._counts = np.unique(shares, return_counts=True)
        self._mean = float(shares.mean())

    def interval(self, alpha: float) -> Interval:
        ends = (boundary(lambda m: self._log_wealth(m) >= -math.log(alpha), self._mean, end) for end in (0, 1))
        return Interval(*(self._low + end * self._span for end in ends))

    def p(self, mean: float) -> float:
        return math.exp(-max(0, self._log_wealth((mean - self._low) / self._span)))

    def _log_wealth(self, m: float) -> float:
        """Of the half that bets in the direction of the data."""
        if m == self._mean:
            return math.log(0.5)
        gains = (self._values - m) / m if self._mean > m else (m - self._values) / (1 - m)
        logs = np.log1p(_BETS * gains) @ self._counts
        return float(np.logaddexp.reduce(logs)) - math.log(2 * len(_BETS))
