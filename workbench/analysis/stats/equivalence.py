"""Two one-sided tests that a difference lies within a margin (Lakens, 2017).

Each takes 5%, so the interval that agrees with them is the 90% one. An anytime-valid interval stays at 95%.
"""

import math
from dataclasses import replace
from statistics import NormalDist

from workbench.analysis.setting import Setting
from workbench.analysis.stats import contrasts, variances
from workbench.analysis.stats.anytime import Wager
from workbench.analysis.stats.contrasts import Inference
from workbench.analysis.stats.intervals import Scores, graded_difference, is_binary, t_quantile, tango, tango_score
from workbench.analysis.stats.samples import PairedSample
from workbench.analysis.stats.significance import t_test
from workbench.analysis.values import ALPHA, Interval

SCORE_TESTS = "two one-sided score tests"
T_TESTS = "two one-sided t tests"
_BOTH_SIDES = 2 * ALPHA
_CLUSTER_RESERVE = 1.08  # times the error; without it, a one-sided test over 48 clusters erred in 6.5% of simulations


def within_margin(sample: PairedSample, weights: Scores, setting: Setting, planned: int) -> Inference:
    """`weights` are those of one variant minus another. Clusters and wordings can only raise the p."""
    values = (sample.scores @ weights).round(12)
    mean = round(float(values.mean()), 14)
    margin = setting.margin
    reach = setting.scale.span
    alpha = ALPHA / planned if setting.sequential else _BOTH_SIDES
    if len(values) < 2:
        return Inference(1.0, T_TESTS, mean)
    if setting.sequential:
        wager = Wager(contrasts.by_cluster(values, sample), -reach, reach)
        p = max(wager.p(-margin), wager.p(margin)) if abs(mean) < margin else 1.0
        found = Inference(p, contrasts.BETTING, mean, wager.interval(alpha))
    elif is_binary(sample.scores, setting.scale):
        found = _by_score_tests(values, margin)
    else:
        error = _error_of(graded_difference(values, reach), mean, t_quantile(len(values) - 1))
        found = _by_t_tests(mean, error, len(values) - 1, margin=margin, alpha=alpha)
    if sample.clusters is not None:
        freedom = int(sample.clusters.max())
        interval = contrasts.over_clusters(values, sample.clusters, reach, _BOTH_SIDES).interval
        assert interval
        error = _CLUSTER_RESERVE * _error_of(interval, mean, t_quantile(max(1, freedom), _BOTH_SIDES))
        found = contrasts.widened(found, _by_t_tests(mean, error, freedom, margin=margin, alpha=alpha))
    if sample.families:
        spread = variances.over_wordings(sample, weights[None, :])
        error = math.sqrt(spread.variance)
        found = contrasts.widened(found, _by_t_tests(mean, error, spread.freedom, margin=margin, alpha=alpha))
    assert found.interval
    interval = Interval(max(-reach, found.interval.low), min(reach, found.interval.high))
    return replace(found, interval=interval, units=contrasts.units_of(sample, weights[None, :]))


def _by_score_tests(values: Scores, margin: float) -> Inference:
    counts = int((values > 0).sum()), int((values < 0).sum()), len(values)
    weaker = min(tango_score(*counts, -margin), -tango_score(*counts, margin))
    interval = tango(*counts, z=NormalDist().inv_cdf(1 - ALPHA))
    return Inference(NormalDist().cdf(-weaker), SCORE_TESTS, float(values.mean()), interval)


def _by_t_tests(mean: float, error: float, freedom: float, *, margin: float, alpha: float) -> Inference:
    """An `alpha` under that of the 90% interval is an anytime-valid one's, whose p is doubled as well."""
    if not freedom:
        return Inference(1.0, T_TESTS, mean, Interval(-math.inf, math.inf))
    room = margin - abs(mean)
    tail = t_test(room, error**2, freedom) / 2
    p = tail if room > 0 else 1 - tail
    if alpha < _BOTH_SIDES:
        p = min(1, 2 * p)
    half = t_quantile(freedom, alpha) * error
    return Inference(p, T_TESTS, mean, Interval(mean - half, mean + half))


def _error_of(interval: Interval, mean: float, quantile: float) -> float:
    """The standard error behind a t interval, with its reserve. One end may have been cut at the scale's."""
    return max(mean - interval.low, interval.high - mean) / quantile
