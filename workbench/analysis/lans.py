"""Lans's analysis of one model: win rates, and permutation tests on the variants' means."""

from dataclasses import dataclass

import numpy as np

from workbench.analysis.intervals import Scores
from workbench.analysis.significance import drawn_p, holm, is_approximate, shuffled_sums, sign_test
from workbench.system.progress import Progress

_MOST_SHUFFLED = 10_000  # scores; beyond this the shuffled means are drawn from their normal limit


@dataclass(frozen=True, slots=True)
class WinRates:
    """Each matrix has the row's variant against the column's, and NaN on its diagonal."""

    rates: Scores  # a tie counts half
    items: Scores
    p: Scores  # one-sided
    p_holm: Scores
    mean_rates: Scores
    ranking: list[int]


@dataclass(frozen=True, slots=True)
class Permutation:
    statistic: str
    observed: float
    null: Scores
    p: float
    items: int
    approximate: bool


def win_rates(scores: Scores) -> WinRates:
    size = scores.shape[1]
    rates, items, p = (np.full((size, size), np.nan) for _ in range(3))
    for row in range(size):
        for column in range(size):
            differences = scores[:, row] - scores[:, column]
            if row != column and (n := int((~np.isnan(differences)).sum())):
                wins, losses = int((differences > 0).sum()), int((differences < 0).sum())
                rates[row, column], items[row, column] = 0.5 + (wins - losses) / (2 * n), n
                # Swapping the two within items at random makes the wins binomial, so no draws are needed.
                p[row, column] = sign_test(wins, losses)
    known = ~np.isnan(p)
    p_holm = p.copy()
    p_holm[known] = holm(p[known].tolist())
    means = np.array([row[keep].mean() if keep.any() else np.nan for row, keep in zip(rates, known, strict=True)])
    return WinRates(rates, items, p, p_holm, means, np.argsort(-means, kind="stable").tolist())


def permutation_tests(scores: Scores, progress: Progress | None = None) -> list[Permutation]:
    """Uses the items that have a score for every variant, and shuffles the variants within each."""
    complete = scores[~np.isnan(scores).any(axis=1)]
    n, size = complete.shape
    if not n or size < 2:
        return []
    approximate = is_approximate(complete, _MOST_SHUFFLED)
    sums = shuffled_sums(complete, approximate, progress)
    tests = []
    for name, statistic in (("Variance of the means", np.var), ("Largest difference of means", np.ptp)):
        observed, null = float(statistic(complete.mean(axis=0))), statistic(sums / n, axis=1)
        unit = observed or 1  # the allowance for rounding is relative
        tests.append(Permutation(name, observed, null, drawn_p(null / unit, observed / unit), n, approximate))
    return tests
