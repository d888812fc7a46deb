"""Intervals and tests for weighted sums of variants' scores, taken item by item.

Each starts from the items. Clusters and families of wordings can then only widen the interval and raise the p.
"""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from workbench.analysis.setting import Setting
from workbench.analysis.stats import variances
from workbench.analysis.stats.anytime import Wager
from workbench.analysis.stats.intervals import (
    Scores,
    Z,
    fading_reserve,
    graded_difference,
    is_binary,
    mean_interval,
    t_interval,
    t_quantile,
    tango,
)
from workbench.analysis.stats.samples import Codes, PairedSample
from workbench.analysis.stats.significance import f_test, mcnemar, shuffle_test, sign_flip, sign_test, t_test
from workbench.analysis.values import ALPHA, SINGLE_ITEMS, Effect, Interval, Units

MCNEMAR = "McNemar"
SIGN_FLIP = "paired permutation test"
CLUSTER_FLIP = "paired permutation test by cluster"
BETTING = "betting"
SHUFFLE = "joint permutation test"
F_TEST = "F test"
_SAME_WAY = "sign test"
_PLAIN_T = "t test"
_LOOKS = 2  # that a test over wordings allows for, once items were added after a look; found by simulation


@dataclass(frozen=True, slots=True)
class Inference:
    """The estimate of one contrast, with its interval and its test."""

    p: float
    test: str
    estimate: float | None = None
    interval: Interval | None = None
    units: Units = SINGLE_ITEMS
    reserve_holds_zero: bool = False  # and the interval was drawn in, to agree with the test
    overruled_by: str = ""  # the test whose larger p took the place of this one's
    also_run: tuple[str, ...] = ()  # the other tests whose p would count if it were the larger

    def as_effect(self, blank: Effect, items: int) -> Effect:
        return replace(
            blank, n=items, estimate=self.estimate, interval=self.interval, p=self.p, test=self.test, units=self.units
        )


def mean_range(sample: PairedSample, setting: Setting) -> Interval | None:
    """The interval for the mean of a sample of one variant."""
    scores = sample.scores[:, 0]
    scale = setting.scale
    if setting.sequential:
        interval: Interval | None = Wager(by_cluster(scores, sample), scale.low, scale.high).interval(ALPHA)
    else:
        interval = mean_interval(scores, scale)
    if interval is None:
        return None
    whole = np.ones((1, 1))
    if sample.clusters is not None:
        interval = interval.joined(_around(float(scores.mean()), variances.over_items(sample, whole), ALPHA))
    if sample.families:
        interval = interval.joined(_around(float(scores.mean()), variances.over_wordings(sample, whole), ALPHA))
    return Interval(max(scale.low, interval.low), min(scale.high, interval.high))


def contrast(sample: PairedSample, weights: Scores, setting: Setting, planned: int) -> Inference:
    """`weights` add up to zero. Only an anytime-valid interval shares the 5% among the `planned` tests."""
    values = (sample.scores @ weights).round(12)
    reach = reach_of(weights, setting)
    mean = round(float(values.mean()), 14)
    alpha = ALPHA / planned if setting.sequential else ALPHA
    if setting.sequential:
        wager = Wager(by_cluster(values, sample), -reach, reach)
        found = Inference(wager.p(0), BETTING, mean, wager.interval(alpha))
    elif len(weights) == 2 and is_binary(sample.scores, setting.scale):
        wins = int((values > 0).sum())
        losses = int((values < 0).sum())
        found = Inference(mcnemar(wins, losses), MCNEMAR, mean, tango(wins, losses, len(values)))
    elif len(values) < 2:
        found = Inference(1.0, SIGN_FLIP, mean)
    else:
        found = _agreeing(Inference(sign_flip(values), SIGN_FLIP, mean, graded_difference(values, reach)), values)
    if found.interval is None:
        return found
    if sample.clusters is not None:
        found = widened(found, over_clusters(values, sample.clusters, reach, alpha))
    if sample.families:
        spread = variances.over_wordings(sample, weights[None, :])
        looks = _LOOKS if setting.sequential else 1
        p = min(1, looks * t_test(mean, spread.variance, spread.freedom)) if spread.freedom else 1.0
        found = widened(found, Inference(p, sample.pattern.value, mean, _around(mean, spread, alpha / looks)))
    assert found.interval
    interval = Interval(max(-reach, found.interval.low), min(reach, found.interval.high))
    return replace(found, interval=interval, units=units_of(sample, weights[None, :]))


def joint_test(sample: PairedSample, contrasts: Scores, setting: Setting, levels: Scores | None = None) -> Inference:
    """That all the rows of `contrasts` are zero.

    Where that means that some levels are alike, `levels` has the weights of each, and they are shuffled.
    """
    basis = np.linalg.qr(contrasts.T)[0].T
    estimates = (sample.scores @ basis.T).mean(axis=0)

    def by_f_test(spread: variances.Spread) -> float:
        return f_test(estimates, spread.covariance, spread.freedom) if spread.freedom else 1.0

    if setting.sequential:
        singles = [contrast(sample, weights, setting, 1) for weights in contrasts]
        clearest = min(singles, key=lambda single: single.p)
        p = min(1, clearest.p * len(contrasts))
        return Inference(p, BETTING, units=units_of(sample, basis), also_run=clearest.also_run)
    if levels is None:
        spread = variances.over_items(sample, basis)
        by_luck = 0.5**spread.freedom  # that all the items lean the same way
        found = _more_cautious(Inference(by_f_test(spread), F_TEST), Inference(by_luck, _SAME_WAY))
    else:
        by_level = (sample.scores @ levels.T).round(12)
        units = by_level if sample.clusters is None else variances.sums_by(sample.clusters, by_level).round(9)
        found = Inference(shuffle_test(units), SHUFFLE)
    if sample.families:
        over_wordings = Inference(by_f_test(variances.over_wordings(sample, basis)), F_TEST, also_run=(found.test,))
        found = _more_cautious(over_wordings, found)
    return replace(found, units=units_of(sample, basis))


def p_below_zero(values: Scores, clusters: Codes | None) -> float:
    """One-sided and exact, for harm. To miss that is the costly error, so no look at the results makes it stricter."""
    if clusters is not None:
        values = variances.sums_by(clusters, values[:, None])[:, 0].round(9)
    if values.sum() >= 0:
        return 1.0
    if np.ptp(np.abs(values[values != 0])) == 0:
        return sign_test(int((values < 0).sum()), int((values > 0).sum()))
    return sign_flip(values) / 2


def reach_of(weights: Scores, setting: Setting) -> float:
    """The largest value that the contrast can take."""
    return setting.scale.span * float(np.abs(weights).sum()) / 2


def by_cluster(values: Scores, sample: PairedSample) -> Scores:
    if sample.clusters is None:
        return values
    return (np.bincount(sample.clusters, values) / np.bincount(sample.clusters)).round(12)


def _around(mean: float, spread: variances.Spread, alpha: float) -> Interval:
    half = t_quantile(spread.freedom, alpha) * math.sqrt(spread.variance) if spread.freedom else math.inf
    return Interval(mean - half, mean + half)


def over_clusters(values: Scores, clusters: Codes, reach: float, alpha: float) -> Inference:
    mean = float(values.mean())
    sums = variances.sums_by(clusters, values[:, None])[:, 0].round(9)
    if len(sums) < 2:
        return Inference(1.0, CLUSTER_FLIP, mean, Interval(-reach, reach))
    # The plain t interval over these is the cluster-robust one.
    pulls = mean + np.bincount(clusters, values - mean) * len(sums) / len(values)
    differing = int(np.count_nonzero(np.bincount(clusters, np.abs(values))))
    reserve = fading_reserve(differing, reach) * (1 - differing / len(sums))
    found = Inference(sign_flip(sums), CLUSTER_FLIP, mean, t_interval(pulls, reach, reserve, alpha))
    return _agreeing(found, pulls) if alpha == ALPHA else found


def _agreeing(found: Inference, values: Scores) -> Inference:
    """Where the sign flips find a difference and the interval holds zero, the plain t test settles it.

    If that finds none, its p counts. Otherwise it was the reserve that took in zero, and that end is drawn in.
    """
    assert found.interval
    if found.p >= ALPHA or not found.interval.holds_zero:
        return found
    mean = float(values.mean())
    variance = float(values.var(ddof=1)) / len(values)
    plain_p = t_test(mean, variance, len(values) - 1)
    if plain_p >= ALPHA:
        return replace(found, p=plain_p, overruled_by=_PLAIN_T)
    by_the_flips = abs(mean) * Z / NormalDist().inv_cdf(1 - found.p / 2)
    half = max(by_the_flips, t_quantile(len(values) - 1) * math.sqrt(variance))
    interval = found.interval._replace(low=mean - half) if mean > 0 else found.interval._replace(high=mean + half)
    return replace(found, interval=interval, reserve_holds_zero=True)


def widened(found: Inference, other: Inference) -> Inference:
    assert found.interval and other.interval
    test = BETTING if found.test == BETTING else other.test
    overruled_by = _more_cautious(other, found).overruled_by
    interval = found.interval.joined(other.interval)
    also_run = tuple(name for name in (*found.also_run, found.test, other.test) if name != test)
    p = max(found.p, other.p)
    return replace(found, p=p, test=test, interval=interval, overruled_by=overruled_by, also_run=also_run)


def _more_cautious(found: Inference, other: Inference) -> Inference:
    if other.p <= found.p:
        return found
    return replace(found, p=other.p, overruled_by=other.overruled_by or other.test)


def units_of(sample: PairedSample, contrasts: Scores) -> Units:
    wordings = min((family.size for family in sample.families.values()), default=0)
    if sample.clusters is None:
        return Units(wordings=wordings)
    alone = variances.over_items(replace(sample, clusters=None), contrasts).variance
    inflation = variances.over_items(sample, contrasts).variance / alone if alone else 1
    return Units(int(sample.clusters.max()) + 1, wordings, max(1, inflation))
