"""What a paper reports beside a p-value: the test's statistic, and a standardised effect size."""

import math
from dataclasses import replace

import numpy as np

from workbench.analysis.stats import variances
from workbench.analysis.stats.contrasts import BETTING, MCNEMAR, Inference
from workbench.analysis.stats.intervals import Scores
from workbench.analysis.stats.samples import PairedSample
from workbench.analysis.values import SINGLE_ITEMS, Statistic, StatisticKind

_NO_VARIANCE = 1e-22


def standard_deviation(scores: Scores) -> float | None:
    return float(scores.std(ddof=1)) if len(scores) > 1 else None


def statistic_of(sample: PairedSample, contrasts: Scores, found: Inference) -> Statistic:
    """`contrasts` has a row of weights for each contrast that was tested."""
    if len(contrasts) == 1:
        statistic = _of_one_contrast(sample, contrasts, found)
    else:
        statistic = _of_several_contrasts(sample, contrasts)
    if found.test != BETTING:
        return statistic._replace(overruled_by=found.overruled_by, also_run=found.also_run)
    # The p is the inverse of the gambler's wealth, unless it was capped at 1 or raised for clusters or wordings.
    is_plain = len(contrasts) == 1 and found.units == SINGLE_ITEMS and 0 < found.p < 1
    return Statistic(
        StatisticKind.E_VALUE, (1 / found.p,) if is_plain else (), size=statistic.size, also_run=found.also_run
    )


def _of_one_contrast(sample: PairedSample, contrasts: Scores, found: Inference) -> Statistic:
    values = (sample.scores @ contrasts[0]).round(12)
    mean = float(values.mean())
    deviation = standard_deviation(values) or 0
    size = mean / deviation if deviation**2 > _NO_VARIANCE else None
    if found.test == MCNEMAR:
        return Statistic(StatisticKind.DISCORDANT, (int((values > 0).sum()), int((values < 0).sum())), size=size)
    spread = _spread(sample, contrasts)
    if not spread.freedom or spread.variance <= _NO_VARIANCE:
        return Statistic(StatisticKind.T, size=size)
    return Statistic(StatisticKind.T, (mean / math.sqrt(spread.variance),), (spread.freedom,), size)


def _of_several_contrasts(sample: PairedSample, contrasts: Scores) -> Statistic:
    """A repeated-measures F with Greenhouse and Geisser's degrees of freedom, and partial eta squared."""
    basis = np.linalg.qr(contrasts.T)[0].T
    estimates = (sample.scores @ basis.T).mean(axis=0)
    effect = float(estimates @ estimates)
    error = variances.over_items(replace(sample, clusters=None), basis).variance * (len(sample) - 1)
    size = effect / (effect + error) if error > _NO_VARIANCE else None
    spread = _spread(sample, basis)
    if not spread.freedom or spread.variance <= _NO_VARIANCE:
        return Statistic(StatisticKind.F, size=size)
    directions = spread.variance**2 / float((spread.covariance**2).sum())
    return Statistic(StatisticKind.F, (effect / spread.variance,), (directions, directions * spread.freedom), size)


def _spread(sample: PairedSample, contrasts: Scores) -> variances.Spread:
    return (variances.over_wordings if sample.families else variances.over_items)(sample, contrasts)


def p_of_statistic(statistic: Statistic) -> float | None:
    """What a table of t or F gives for it."""
    from scipy.special import fdtrc

    if not statistic.values or not statistic.freedom:
        return None
    [value] = statistic.values
    if statistic.kind is StatisticKind.T:
        return float(fdtrc(1, *statistic.freedom, value**2))
    return float(fdtrc(*statistic.freedom, value))
