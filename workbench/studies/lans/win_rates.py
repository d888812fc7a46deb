"""Lans's analysis of one model: win rates, and permutation tests on the variants' means."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analysis.setting import Setting
from workbench.analysis.stats import variances
from workbench.analysis.stats.contrasts import contrast, joint_test
from workbench.analysis.stats.intervals import Scores
from workbench.analysis.stats.samples import ModelScores, PairedSample
from workbench.analysis.stats.significance import drawn_p, holm, is_approximate, shuffled_sums, sign_test
from workbench.analysis.values import Direction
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
    """The outcome of one permutation test."""

    statistic: str
    observed: float
    null: Scores
    p: float
    items: int
    shuffled: int  # items, or else the clusters or blocks that they make
    approximate: bool


def win_rates(scores: ModelScores, variants: Sequence[str], setting: Setting) -> WinRates:
    size = len(variants)
    rates, items, p = (np.full((size, size), np.nan) for _ in range(3))
    way = -1 if setting.direction is Direction.LOWER else 1
    for first, second in itertools.combinations(range(size), 2):
        sample = scores.sample([variants[first], variants[second]])
        if not len(sample):
            continue
        weights = np.array([way, -way], dtype=float)
        differences = sample.scores @ weights
        ours = contrast(sample, weights, setting, 1) if _is_dependent(sample, setting) else None
        for row, column, sign in ((first, second, 1), (second, first, -1)):
            wins = int((sign * differences > 0).sum())
            losses = int((sign * differences < 0).sum())
            rates[row, column] = 0.5 + (wins - losses) / (2 * len(sample))
            items[row, column] = len(sample)
            # Swapping the two within items at random makes the wins binomial, so no draws are needed.
            p[row, column] = sign_test(wins, losses)
            if ours:
                one_sided = ours.p / 2 if sign * (ours.estimate or 0) > 0 else 1 - ours.p / 2
                p[row, column] = max(p[row, column], one_sided)
    known = ~np.isnan(p)
    p_holm = p.copy()
    p_holm[known] = holm(p[known].tolist())
    means = np.array([row[keep].mean() if keep.any() else np.nan for row, keep in zip(rates, known, strict=True)])
    return WinRates(rates, items, p, p_holm, means, np.argsort(-means, kind="stable").tolist())


def permutation_tests(
    scores: ModelScores, variants: Sequence[str], setting: Setting, progress: Progress | None = None
) -> list[Permutation]:
    """Uses the items that have a score for every variant. Those that share a cluster or a wording move together."""
    sample = scores.sample(variants)
    n, size = sample.scores.shape
    if not n or size < 2:
        return []
    ties = sample.clusters if sample.blocks is None else sample.blocks
    units = sample.scores if ties is None else variances.sums_by(ties, sample.scores).round(9)
    approximate = is_approximate(units, _MOST_SHUFFLED)
    sums = shuffled_sums(units, approximate, progress)
    least_p = 0.0
    if _is_dependent(sample, setting):
        levels = np.eye(size)
        least_p = joint_test(sample, levels[1:] - levels[0], setting, levels).p
    tests = []
    for name, statistic in (("Variance of the means", np.var), ("Largest difference of means", np.ptp)):
        observed = float(statistic(sample.scores.mean(axis=0)))
        null = statistic(sums / n, axis=1)
        unit = observed or 1  # the allowance for rounding is relative
        p = max(least_p, drawn_p(null / unit, observed / unit))
        tests.append(Permutation(name, observed, null, p, n, len(units), approximate))
    return tests


def _is_dependent(sample: PairedSample, setting: Setting) -> bool:
    """Lans's tests take each item for a draw of its own. Where it is not, no p may be smaller than our test's."""
    return sample.clusters is not None or bool(sample.families) or setting.sequential
