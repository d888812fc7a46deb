"""How far the means of contrasts could have come out otherwise, with other clusters or other wordings."""

from typing import NamedTuple

import numpy as np

from workbench.analysis.intervals import Scores
from workbench.analysis.samples import Codes, Family, Pattern, Sample


class Spread(NamedTuple):
    covariance: Scores  # of the contrasts' means
    freedom: float  # 0 if there is too little to tell

    @property
    def variance(self) -> float:
        return float(np.trace(self.covariance))


def sums_by(groups: Codes, values: Scores) -> Scores:
    """A row for each group, with the sums of its rows of `values`."""
    return np.column_stack([np.bincount(groups, column) for column in values.T])


def over_items(sample: Sample, contrasts: Scores) -> Spread:
    """`contrasts` has a row of weights for each. With clusters, this is the usual cluster-robust error."""
    values = sample.scores @ contrasts.T
    residuals = values - values.mean(axis=0)
    if sample.clusters is not None:
        residuals = sums_by(sample.clusters, residuals)
    units = len(residuals)
    return Spread(residuals.T @ residuals * units / max(1, units - 1) / len(sample) ** 2, units - 1)


def over_wordings(sample: Sample, contrasts: Scores) -> Spread:
    """For a sample with families. docs/methods.md gives the formula for each pattern."""
    if sample.blocks is not None:
        return _between_groups(sample.blocks, sample.scores @ contrasts.T)
    is_crossed = sample.pattern is Pattern.CROSSED
    parts = [over_items(sample, contrasts)]
    for column, family in sample.families.items():
        own = _beyond_noise(family) if is_crossed else _between_groups(family.wordings, family.scores[:, None])
        weights = contrasts[:, column]
        parts.append(Spread(np.outer(weights, weights) * own.variance, own.freedom))
    covariance = np.sum([part.covariance for part in parts], axis=0)
    fewest = min(part.freedom for part in parts)
    if not is_crossed or not fewest or not np.trace(covariance):
        return Spread(covariance, fewest)
    satterthwaite = np.trace(covariance) ** 2 / sum(part.variance**2 / part.freedom for part in parts)
    return Spread(covariance, float(satterthwaite))


def _between_groups(groups: Codes, values: Scores) -> Spread:
    """For k groups of one size, this is the variance of their means over k, with k - 1 degrees of freedom.

    A larger group weighs more, as it does in the mean (Bell and McCaffrey, Survey Methodology, 2002).
    """
    shares = np.bincount(groups) / len(groups)
    if len(shares) < 2:
        return Spread(np.zeros((values.shape[1],) * 2), 0)
    pulls = sums_by(groups, values - values.mean(axis=0)) / len(groups) / np.sqrt(1 - shares)[:, None]
    return Spread(pulls.T @ pulls, max(1, round(1 / float(shares @ shares) - 1, 9)))


def _beyond_noise(family: Family) -> Spread:
    """What the wordings add where every item saw each: the variance of their means, less what noise explains."""
    if family.size < 2:
        return Spread(np.zeros((1, 1)), 0)
    item_means = np.bincount(family.items, family.scores) / np.bincount(family.items)
    centred = family.scores - item_means[family.items]
    counts = np.bincount(family.wordings)
    means = np.bincount(family.wordings, centred) / counts
    residuals = centred - means[family.wordings]
    noise = float(residuals @ residuals) / max(1, len(residuals) - len(item_means) - family.size + 1)
    excess = max(0, float(means.var(ddof=1)) - noise * float((1 / counts).mean()))
    return Spread(np.array([[excess / family.size]]), family.size - 1)
