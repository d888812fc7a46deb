"""Whether the items' own contrasts depend on a column: Welch's test between its values, or a slope over its numbers.

Each starts from the items. Clusters and families of wordings can then only widen the interval and raise the p.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from workbench.analysis.setting import Setting
from workbench.analysis.stats.contrasts import Inference, reach_of, units_of
from workbench.analysis.stats.intervals import Scores, fading_reserve, t_quantile, whole_reserve
from workbench.analysis.stats.samples import Codes, PairedSample, WordingPattern
from workbench.analysis.stats.significance import f_test
from workbench.analysis.stats.variances import Spread, sums_by
from workbench.analysis.values import ALPHA, Interval, Statistic, StatisticKind

_LEAST = 1e-12  # stands for zero under a division
_PRIOR_ITEMS = 50  # that the normal mixture's prior is worth


@dataclass(frozen=True, slots=True)
class _Tested:
    """One test of the estimates, with the standard error that it gives a single one."""

    p: float
    statistic: Statistic
    error: float
    freedom: float


class PartMeans:
    """The differences among the parts' means. Of two parts, that is the second minus the first."""

    test = "Welch's test"

    def __init__(self, parts: Codes) -> None:
        self._member = np.eye(int(parts.max()) + 1)[parts]
        count = self._member.shape[1]
        against_first = np.eye(count)[1:] - np.eye(count)[0]
        self._contrasts = against_first if count == 2 else np.linalg.qr(against_first.T)[0].T

    def estimates(self, values: Scores) -> Scores:
        return np.asarray(self._contrasts @ (values @ self._member / self._member.sum(axis=0)))

    def by_items(self, values: Scores, reach: float) -> _Tested:
        """Welch (Biometrika, 1951), with a reserve of variance in each part where few items differ."""
        from scipy.special import fdtrc

        parts = [values[inside > 0] for inside in self._member.T]
        sizes = self._member.sum(axis=0)
        means = np.array([part.mean() for part in parts])
        squares = np.array([len(part) * part.var() + _reserve(part, reach) for part in parts])
        weights = sizes * (sizes - 1) / squares
        count = len(parts)
        between = weights @ (means - weights @ means / weights.sum()) ** 2 / (count - 1)
        doubt = float(((1 - weights / weights.sum()) ** 2 / (sizes - 1)).sum())
        ratio = float(between / (1 + 2 * (count - 2) / (count**2 - 1) * doubt))
        freedom = (count**2 - 1) / (3 * doubt)
        error = math.sqrt((1 / weights).sum())
        statistic = Statistic(StatisticKind.WELCH, (ratio,), (count - 1, freedom))
        return _Tested(float(fdtrc(count - 1, freedom, ratio)), statistic, error, freedom)

    def spread(self, rows: Codes, values: Scores, units: Codes) -> Spread:
        """Robust to the `units`, each corrected for pulling a part's mean towards itself."""
        member = self._member[rows]
        sizes = member.sum(axis=0)
        residuals = values - member @ (values @ member / sizes)
        shares = sums_by(units, member) / sizes
        pulls = sums_by(units, member * residuals[:, None]) / sizes / np.sqrt(np.maximum(1 - shares, _LEAST))
        pulls = pulls @ self._contrasts.T
        return Spread(pulls.T @ pulls, _freedom(shares))


class Slope:
    """The least-squares slope, with HC3 errors."""

    test = "t test of the slope"

    def __init__(self, numbers: Scores) -> None:
        self._numbers = numbers

    def estimates(self, values: Scores) -> Scores:
        centred = self._numbers - self._numbers.mean()
        return np.array([centred @ values / (centred @ centred)])

    def by_items(self, values: Scores, reach: float) -> _Tested:
        rows = np.arange(len(values))
        spread = self.spread(rows, values, rows)
        reserve = _reserve(values, reach) / len(values) ** 2 / float(self._numbers.var())
        return _by_spread(self.estimates(values), Spread(spread.covariance + reserve, spread.freedom))

    def spread(self, rows: Codes, values: Scores, units: Codes) -> Spread:
        """Its degrees of freedom count a unit by its share of the numbers' variance, so an outlier leaves few."""
        centred = self._numbers[rows] - self._numbers[rows].mean()
        weights = centred / (centred @ centred)
        residuals = values - values.mean() - centred * (weights @ values)
        shares = sums_by(units, (centred * weights)[:, None])
        leverages = shares[:, 0] + np.bincount(units) / len(rows)
        pulls = np.bincount(units, weights * residuals) / np.maximum(1 - leverages, _LEAST)
        return Spread(np.array([[pulls @ pulls]]), _freedom(shares))


def moderation(
    sample: PairedSample, weights: Scores, fit: PartMeans | Slope, setting: Setting
) -> tuple[Inference, Statistic]:
    """With the statistic of the test whose p counts."""
    values = (sample.scores @ weights).round(12)
    estimates = fit.estimates(values)
    rows = np.arange(len(values))
    tests = [fit.by_items(values, reach_of(weights, setting))]
    if sample.clusters is not None:
        tests.append(_by_spread(estimates, fit.spread(rows, values, sample.clusters)))
    if sample.families:
        tests.append(_by_spread(estimates, _over_wordings(sample, weights, fit)))
    weakest = max(tests, key=lambda test: test.p)
    p, statistic = weakest.p, weakest.statistic
    if setting.sequential:
        p = _anytime(p, len(estimates), len(values))
        statistic = statistic._replace(overruled_by=f"anytime-valid form of the {fit.test}")
    found = Inference(p, fit.test, units=units_of(sample, weights[None, :]))
    if len(estimates) > 1:
        return found, statistic
    estimate = float(estimates[0])
    if not all(test.freedom for test in tests):
        return replace(found, estimate=estimate), statistic
    alpha = _anytime_level(len(values)) if setting.sequential else ALPHA
    half = max(t_quantile(test.freedom, alpha) * test.error for test in tests)
    return replace(found, estimate=estimate, interval=Interval(estimate - half, estimate + half)), statistic


def _over_wordings(sample: PairedSample, weights: Scores, fit: PartMeans | Slope) -> Spread:
    """Outside a rotation, each family adds what its wordings explain beyond the noise of the items."""
    values = sample.scores @ weights
    rows = np.arange(len(values))
    if sample.blocks is not None:
        return fit.spread(rows, values, sample.blocks)
    items = fit.spread(rows, values, rows if sample.clusters is None else sample.clusters)
    covariance, freedom = items
    is_crossed = sample.pattern is WordingPattern.CROSSED
    noise = 0 if is_crossed else fit.spread(rows, values, rows).variance
    for column, family in sample.families.items():
        if not weights[column]:
            continue
        own = weights[column] * (family.scores - sample.scores[family.items, column])
        between = fit.spread(family.items, own if is_crossed else own + values[family.items], family.wordings)
        covariance = covariance + between.covariance * max(0, 1 - noise / max(between.variance, _LEAST))
        freedom = min(freedom, between.freedom)
    return Spread(covariance, freedom)


def _by_spread(estimates: Scores, spread: Spread) -> _Tested:
    error = math.sqrt(spread.variance)
    if not spread.freedom:
        return _Tested(1.0, Statistic(StatisticKind.T), error, 0)
    p = f_test(estimates, spread.covariance, spread.freedom)
    if error <= _LEAST:
        statistic = Statistic(StatisticKind.T)
    elif len(estimates) == 1:
        statistic = Statistic(StatisticKind.T, (float(estimates[0]) / error,), (spread.freedom,))
    else:
        directions = spread.variance**2 / float((spread.covariance**2).sum())
        ratio = float(estimates @ estimates) / spread.variance
        statistic = Statistic(StatisticKind.F, (ratio,), (directions, directions * spread.freedom))
    return _Tested(p, statistic, error, spread.freedom)


def _reserve(values: Scores, reach: float) -> float:
    differing = int(np.count_nonzero(values))
    return fading_reserve(differing, reach) if np.ptp(values) else whole_reserve(differing, reach)


def _freedom(shares: Scores) -> float:
    """One fewer than the units that the poorest column is worth, or 0 if it has but one."""
    freedom = round(float((1 / (shares**2).sum(axis=0)).min()) - 1, 9)
    return max(1, freedom) if freedom > 0 else 0


def _anytime(p: float, contrasts: int, items: int) -> float:
    """The inverse of a normal mixture's likelihood ratio (Robbins, 1970), which allows for any number of looks."""
    from scipy.special import chdtri

    growth = items / _PRIOR_ITEMS
    evidence = float(chdtri(contrasts, p)) * growth / (1 + growth) - contrasts * math.log1p(growth)
    return math.exp(-max(0, evidence) / 2)


def _anytime_level(items: int) -> float:
    """The plain p of one contrast that `_anytime` turns into 5%."""
    growth = items / _PRIOR_ITEMS
    squared = (math.log1p(growth) - 2 * math.log(ALPHA)) * (1 + growth) / growth
    return math.erfc(math.sqrt(squared / 2))
