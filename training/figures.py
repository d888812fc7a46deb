"""Figures as text, each with its 95% interval and its count."""

import statistics
from collections.abc import Callable, Sequence

from scipy.stats import bootstrap, spearmanr
from sklearn.metrics import roc_auc_score

from workbench.analysis.stats.intervals import wilson

_SEED = 46


def share_of(right: list[bool]) -> str:
    share = statistics.fmean(right)
    low, high = wilson(share, len(right))
    return f"{share:.1%} ({low:.1%} to {high:.1%}, n = {len(right)})"


def mean_of(values: list[float]) -> str:
    interval = bootstrap((values,), statistics.fmean, method="percentile", vectorized=False, rng=_SEED)
    low, high = interval.confidence_interval
    return f"{statistics.fmean(values):.3f} ({low:.3f} to {high:.3f}, n = {len(values)})"


def auc_of(labels: Sequence[bool], values: Sequence[float]) -> str:
    return _paired(roc_auc_score, labels, values)


def spearman_of(ratings: Sequence[float], values: Sequence[float]) -> str:
    return _paired(lambda first, second: spearmanr(first, second)[0], ratings, values)


def _paired(statistic: Callable[..., float], first: Sequence[float], second: Sequence[float]) -> str:
    low, high = bootstrap(
        (first, second), statistic, paired=True, method="percentile", vectorized=False, n_resamples=999, rng=_SEED
    ).confidence_interval
    return f"{statistic(first, second):.2f} ({low:.2f} to {high:.2f}, n = {len(first)})"
