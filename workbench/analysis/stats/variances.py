"""How far the means of contrasts could have come out otherwise, with other clusters or other wordings."""

from typing import NamedTuple

import numpy as np

from workbench.analysis.stats.intervals import Scores
from workbench.analysis.stats.samples import Codes, Family, PairedSample, WordingPattern


class Spread(NamedTuple):
    """The covariance of some contrasts' means, with its degrees of freedom."""

    covariance: Scores  # of the contrasts' means
    freedom: float  # 0 if there is too little to tell

    @property
    def variance(self) -> float:
        return float(np.trace(self.covariance))


def sums_by(groups: Codes, values: Scores) -> Scores:
    """A row for each group, with the sums of its rows of `values`."""
    return np.column_stack([np.bincount(groups, column) for column in values.T])


def over_items(sample: PairedSample, contrasts: Scores) -> Spread:
    """`contrasts` has a row of weights for each. With clusters, this is the usual cluster-robust error."""
    values = sample.scores @ contrasts.T
    residuals = values - values.mean(axis=0)
    if sample.clusters is not None:
        residuals = sums_by(sample.clusters, residuals)
    units = len(residuals)
    return Spread(residuals.T @ residuals * units / max(1, units - 1) / len(sample) ** 2, units - 1)


def over_wordings(sample: PairedSample, contrasts: Scores) -> Spread:
    """For a sample with families. docs/methods.md describes each pattern."""
    if sample.blocks is not None:
        return _between_groups(sample.blocks, sample.scores @ contrasts.T)
    if sample.pattern is WordingPattern.OPENINGS:
        return _over_openings(sample, contrasts)
    if sample.pattern is WordingPattern.CROSSED:
        return _over_crossed(sample, contrasts)
    covariance, freedom = over_items(sample, contrasts)
    for column, family in sample.families.items():
        weights = contrasts[:, column]
        whole = _between_groups(family.wordings, family.scores[:, None]).variance
        covariance = covariance + np.outer(weights, weights) * whole
        freedom = min(freedom, family.size - 1)
    return Spread(covariance, freedom)


def _over_crossed(sample: PairedSample, contrasts: Scores) -> Spread:
    """Each family adds the variance of its wordings' means, less what noise explains. With Satterthwaite's freedom."""
    items = over_items(sample, contrasts)
    if not items.freedom or any(family.size < 2 for family in sample.families.values()):
        return Spread(items.covariance, 0)
    covariance = items.covariance
    doubt = items.variance**2 / items.freedom
    for column, family in sample.families.items():
        weights = contrasts[:, column]
        of_means, of_noise = _mean_squares(family)
        covariance = covariance + np.outer(weights, weights) * max(0, of_means - of_noise) / family.size
        if of_means > of_noise:
            doubt += (float(weights @ weights) * of_means / family.size) ** 2 / (family.size - 1)
    fewest = min(family.size for family in sample.families.values()) - 1
    satterthwaite = float(np.trace(covariance)) ** 2 / doubt if doubt else items.freedom
    return Spread(covariance, max(satterthwaite, min(fewest, items.freedom)))


def _over_openings(sample: PairedSample, contrasts: Scores) -> Spread:
    """Each family adds what its openings explain of the items' own contrasts, beyond what noise would."""
    values = sample.scores @ contrasts.T
    covariance, freedom = over_items(sample, contrasts)
    for column, family in sample.families.items():
        weights = contrasts[:, column]
        if not weights.any():
            continue
        direction = weights / np.linalg.norm(weights)
        along = (values @ direction)[family.items, None]
        between = _between_groups(family.wordings, along)
        noise = float(along.var()) / max(1, len(along) - 1)
        covariance = covariance + np.outer(direction, direction) * max(0, between.variance - noise)
        freedom = min(freedom, between.freedom)
    return Spread(covariance, freedom)


def _between_groups(groups: Codes, values: Scores) -> Spread:
    """For k groups of one size, this is the variance of their means over k, with k - 1 degrees of freedom.

    A larger group weighs more, as it does in the mean, and is corrected for pulling that mean towards itself.
    """
    shares = np.bincount(groups) / len(groups)
    if len(shares) < 2:
        return Spread(np.zeros((values.shape[1],) * 2), 0)
    pulls = sums_by(groups, values - values.mean(axis=0)) / len(groups) / np.sqrt(1 - shares)[:, None]
    return Spread(pulls.T @ pulls, max(1, round(1 / float(shares @ shares) - 1, 9)))


def _mean_squares(family: Family) -> tuple[float, float]:
    """Where every item saw every wording: the variance of the wordings' means, and how much of it noise would give."""
    item_means = np.bincount(family.items, family.scores) / np.bincount(family.items)
    centred = family.scores - item_means[family.items]
    counts = np.bincount(family.wordings)
    means = np.bincount(family.wordings, centred) / counts
    residuals = centred - means[family.wordings]
    noise = float(residuals @ residuals) / max(1, len(residuals) - len(item_means) - family.size + 1)
    return float(means.var(ddof=1)), noise * float((1 / counts).mean())
