"""Whether several runs give the same contrast, whichever of their items they share."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

_RIDGE = 1e-18  # so that runs which are alike in every item give no division by zero


def disagreement_p(runs: Sequence["pd.Series[float]"]) -> float | None:
    """Each run has one value for each of its items, indexed by the item's cluster. None if one has under two clusters.

    It is a Wald test of equal means with cluster-robust errors. On the same items that is the paired t test or
    Hotelling's, and on other items it is Welch's statistic, with the degrees of freedom of the smallest run.
    """
    from scipy.special import fdtrc

    differences = len(runs) - 1
    freedom = min(values.index.nunique() for values in runs) - 1
    if freedom < differences:
        return None
    means = np.array([values.mean() for values in runs])
    pulls = pd.concat([_pulls(values) for values in runs], axis=1).fillna(0).to_numpy()
    gaps = (means[1:] - means[0]).round(12)
    if all((values % 1 == 0).all() for values in runs):  # a continuity correction, since their means move in steps
        gaps = np.sign(gaps) * np.maximum(0, np.abs(gaps) - 0.5 / max(map(len, runs)))
    gap_pulls = pulls[:, 1:] - pulls[:, :1]
    covariance = gap_pulls.T @ gap_pulls
    covariance += np.eye(differences) * (_RIDGE + 1e-12 * np.trace(covariance))
    t_squared = float(gaps @ np.linalg.solve(covariance, gaps))
    left = freedom - differences + 1
    by_luck = 0.5 ** (len(pulls) - 1)  # that all the clusters lean the same way
    return float(max(fdtrc(differences, left, t_squared * left / (freedom * differences)), by_luck))


def _pulls(values: "pd.Series[float]") -> "pd.Series[float]":
    """How far each cluster moves the mean, corrected for pulling that mean towards itself."""
    by_cluster = (values - values.mean()).groupby(level=0)
    shares = by_cluster.size() / len(values)
    return by_cluster.sum() / len(values) / (1 - shares) ** 0.5
