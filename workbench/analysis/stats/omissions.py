"""What each part of a prompt is worth, from replies for which random parts were left out.

Each part's omissions are drawn apart from the others'. So one that does nothing has no effect here, however the others
depend on each other.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from workbench.analysis.stats.intervals import Scores, t_quantile
from workbench.analysis.stats.sample_size import POWER
from workbench.analysis.stats.significance import t_test
from workbench.analysis.values import ALPHA, Interval

DRAWS = 5  # replies to each item, beside the whole prompt's
_INFORMATION = 0.9  # an item's sum of squares for one part: 0.8 if it is left out once, and 1.2 if twice
_GUESSED_NOISE = 0.4  # the standard deviation among one item's replies, as a share of the scale
_FEWEST_CLUSTERS = 8

Omissions = NDArray[np.bool_]  # by item, draw and part


@dataclass(frozen=True, slots=True)
class Worth:
    """The score with a part, minus the score without it."""

    difference: float
    interval: Interval
    p: float


def omissions(items: int, parts: int, seed: int) -> Omissions:
    """Each part is left out of a quarter of the replies: once for every item, and twice for every fourth."""
    lot = np.random.RandomState(seed % 2**32)  # its numbers never change, so a stored trim needs only the seed
    times = 1 + (lot.random_sample((items, 1, parts)).argsort(axis=0) < round(items / 4))
    return np.asarray(lot.random_sample((items, DRAWS, parts)).argsort(axis=1) < times)


def worth_of_parts(scores: Scores, left_out: Omissions, clusters: NDArray[np.intp], span: float) -> list[Worth] | None:
    """By least squares within items. `scores` are by item and draw, with NaN for none. None if they are too few.

    Clustered errors are too small where failures are rare and a part happens to meet none, and plain errors where it
    meets most. So the larger is taken, with a reserve of one reply that differs by the whole scale.
    """
    is_scored = ~np.isnan(scores)
    is_used = is_scored.sum(axis=1) > 1
    is_scored = is_scored[is_used]
    _, cluster = np.unique(clusters[is_used], return_inverse=True)
    groups = len(set(cluster))
    parts = left_out.shape[2]
    within = int(is_scored.sum()) - len(is_scored)
    if groups < _FEWEST_CLUSTERS or within < 2 * parts:
        return None
    present = _centred((~left_out[is_used]).astype(float), is_scored)
    outcome = _centred(np.nan_to_num(scores[is_used])[:, :, None], is_scored)[:, :, 0]
    squares = np.einsum("idp,idq->pq", present, present)
    if np.linalg.matrix_rank(squares) < parts:
        return None
    inverse = np.linalg.inv(squares)
    differences = inverse @ np.einsum("idp,id->p", present, outcome)
    residuals = outcome - present @ differences
    pulls = np.zeros((groups, parts))
    np.add.at(pulls, cluster, np.einsum("idp,id->ip", present, residuals) @ inverse)
    clustered = (pulls**2).sum(axis=0) * groups / (groups - 1) * within / (within - parts)
    plain = inverse.diagonal() * (residuals**2).sum() / (within - parts)
    variances = np.maximum(clustered, plain) + (span * inverse.diagonal()) ** 2
    worths = []
    for difference, variance in zip(differences.round(12).tolist(), variances.tolist(), strict=True):
        half = t_quantile(groups - 1) * math.sqrt(variance)
        interval = Interval(max(-span, difference - half), min(span, difference + half))
        worths.append(Worth(max(-span, min(span, difference)), interval, t_test(difference, variance, groups - 1)))
    return worths


def worth_noticed(items: int, tests: int) -> float:
    """As a share of the scale. A part that matters on few items needs enough of those, however steady the replies."""
    normal = NormalDist()
    errors = normal.inv_cdf(1 - ALPHA / 2 / tests) + normal.inv_cdf(POWER)
    return min(1, max(errors * _GUESSED_NOISE / math.sqrt(_INFORMATION * items), errors**2 / items))


def _centred(values: Scores, is_scored: NDArray[np.bool_]) -> Scores:
    """On each item's mean over its scored replies. The others become zero."""
    weights = is_scored[:, :, None]
    means = (values * weights).sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)
    return np.asarray((values - means) * weights)
