"""Rakovan's statistics, to stand beside ours: Wald intervals, and "significant" when two do not overlap."""

import math

from workbench.analysis.stats.intervals import Z
from workbench.analysis.values import Cell


def wald_margin(accuracy: float, n: int) -> float:
    return Z * math.sqrt(accuracy * (1 - accuracy) / n)


def apart(first: Cell, second: Cell) -> bool:
    if first.mean is None or second.mean is None:
        return False
    return abs(first.mean - second.mean) > wald_margin(first.mean, first.n) + wald_margin(second.mean, second.n)


def items_for_margin(margin: float, accuracy: float = 0.5) -> int:
    """Enough items to measure one accuracy to within the margin."""
    return math.ceil(Z**2 * accuracy * (1 - accuracy) / margin**2)
