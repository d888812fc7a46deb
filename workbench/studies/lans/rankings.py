"""Whether people rank a ladder's wordings as they were meant."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.stats.significance import DRAWS, SEED, drawn_p


@dataclass(frozen=True, slots=True)
class RankAgreement:
    """How closely people's rankings follow the order that was meant."""

    rankings: int
    counts: list[list[int]]  # by intended rank, then by given rank
    spearman: float
    p_t: float  # Lans's two-tailed t-test, which takes every rank for an observation of its own
    p_shuffled: float  # from shuffling within each ranking


def rank_agreement(rankings: Sequence[Sequence[int]]) -> RankAgreement:
    """Each ranking has the rank that was given to each level, in the intended order, counting from 0."""
    from scipy.stats import spearmanr

    given = np.array(rankings)
    n, size = given.shape
    intended = np.tile(np.arange(size), n)
    centred = np.arange(size) - (size - 1) / 2
    pooled = spearmanr(intended, given.ravel())
    random = np.random.default_rng(SEED)
    null = np.zeros(DRAWS)
    for _ in range(n):
        null += random.permuted(np.tile(centred, (DRAWS, 1)), axis=1) @ centred
    counts = [np.bincount(given[:, level], minlength=size).tolist() for level in range(size)]
    shuffled = drawn_p(np.abs(null), abs(float((given @ centred).sum())))
    return RankAgreement(n, counts, float(pooled.statistic), float(pooled.pvalue), shuffled)
