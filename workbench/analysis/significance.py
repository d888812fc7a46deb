"""Paired tests, and the correction for making several."""

import math
from collections.abc import Sequence

import numpy as np

from workbench.analysis.intervals import Scores

DRAWS = 10_000
SEED = 46
_MOST_SIZES = 1000


def sign_test(wins: int, losses: int) -> float:
    """One-sided: the chance of at least this many wins from a fair coin."""
    from scipy.special import bdtr

    return float(bdtr(losses, wins + losses, 0.5)) if wins else 1.0


def mcnemar(wins: int, losses: int) -> float:
    """Exact and two-sided."""
    return min(1.0, 2 * sign_test(max(wins, losses), min(wins, losses)))


def sign_flip(differences: Scores) -> float:
    """Two-sided. Differences of one size are flipped together, so the cost does not grow with the items."""
    sizes, counts = np.unique(np.abs(differences[differences != 0]), return_counts=True)
    observed = abs(float(differences.sum()))
    random = np.random.default_rng(SEED)
    if len(sizes) > _MOST_SIZES:  # the sum of so many flips is normal
        sums = random.normal(0, math.sqrt((differences**2).sum()), DRAWS)
    else:
        sums = np.zeros(DRAWS)
        for size, count in zip(sizes, counts, strict=True):
            sums += size * (2 * random.binomial(count, 0.5, DRAWS) - count)
    return drawn_p(np.abs(sums), observed)


def drawn_p(null: Scores, observed: float) -> float:
    return (int((null >= observed - 1e-9 * max(1, observed)).sum()) + 1) / (len(null) + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = min(1.0, max(highest, (len(p_values) - rank) * p_values[index]))
    return adjusted
