"""Paired tests, and the correction for making several."""

import math
from collections.abc import Sequence

import numpy as np

from workbench.analysis.stats.intervals import Scores
from workbench.system.progress import Progress

DRAWS = 10_000
SEED = 46
_MOST_SIZES = 1000
_MOST_SHUFFLED = 1000  # scores; beyond this a finding draws from the shuffles' normal limit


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


def t_test(estimate: float, variance: float, freedom: float) -> float:
    """Two-sided, against zero."""
    from scipy.special import stdtr

    if variance <= 0:
        return 0.0 if estimate else 1.0
    return float(2 * stdtr(freedom, -abs(estimate) / math.sqrt(variance)))


def f_test(estimates: Scores, covariance: Scores, freedom: float) -> float:
    """That orthonormal contrasts are all zero: a repeated-measures F test with Greenhouse and Geisser's correction."""
    from scipy.special import fdtrc

    size = float(estimates @ estimates)
    noise = float(np.trace(covariance))
    if noise <= 1e-24:
        return 0.0 if size > 1e-20 else 1.0
    directions = noise**2 / float((covariance**2).sum())
    return float(fdtrc(directions, directions * freedom, size / noise))


def shuffle_test(scores: Scores) -> float:
    """That the columns have equal means, by shuffling them within each row."""
    sums = shuffled_sums(scores, is_approximate(scores, _MOST_SHUFFLED))
    observed = float(scores.sum(axis=0).var())
    return drawn_p(sums.var(axis=1), observed)


def is_approximate(scores: Scores, most: int) -> bool:
    """Whether more than `most` scores would have to be shuffled."""
    return _varying(scores).size > most


def shuffled_sums(scores: Scores, approximate: bool, progress: Progress | None = None) -> Scores:
    """For each draw, the columns' sums after a shuffle within each row, give or take the same amount for all."""
    varying = _varying(scores)
    random = np.random.default_rng(SEED)
    shape = (DRAWS, scores.shape[1])
    if approximate:
        return random.normal(0, math.sqrt(varying.var(axis=1, ddof=1).sum()), shape)
    sums = np.empty(shape)
    for start in range(0, DRAWS, 100):
        if progress:
            progress.report("Shuffling", start, DRAWS)
        sums[start : start + 100] = random.permuted(np.tile(varying, (100, 1, 1)), axis=2).sum(axis=1)
    return sums


def _varying(scores: Scores) -> Scores:
    """The other rows add the same to every sum."""
    return np.asarray(scores[np.ptp(scores, axis=1) > 0])


def drawn_p(null: Scores, observed: float) -> float:
    return (int((null >= observed - 1e-9 * max(1, observed)).sum()) + 1) / (len(null) + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted = [1.0] * len(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = min(1.0, max(highest, (len(p_values) - rank) * p_values[index]))
    return adjusted
