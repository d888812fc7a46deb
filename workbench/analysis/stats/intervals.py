"""95% intervals for a sample whose size was fixed beforehand.

These few formulas are written out because scipy.stats and statsmodels each take over a second to import, on
every run. The tests hold them against both.
"""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from workbench.analysis.values import ALPHA, Interval, Scale

Scores = NDArray[np.float64]
Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_ENOUGH_DIFFERING = 15
_LASTING_RESERVE = 0.16  # of the variance, which makes an interval 8% wider


def is_binary(scores: Scores, scale: Scale) -> bool:
    return (scale.low, scale.high) == (0, 1) and not scale.open_ended and bool(np.isin(scores, (0, 1)).all())


def wilson(share: float, n: int) -> Interval:
    centre, half = share + Z * Z / (2 * n), Z * math.sqrt(share * (1 - share) / n + Z * Z / (4 * n * n))
    low, high = (centre - half) / (1 + Z * Z / n), (centre + half) / (1 + Z * Z / n)
    return Interval(low if share > 0 else 0.0, high if share < 1 else 1.0)


def mean_interval(scores: Scores, scale: Scale) -> Interval | None:
    n = len(scores)
    mean = float(scores.mean())
    if is_binary(scores, scale):
        return wilson(mean, n)
    if n < 2:
        return None
    if np.ptp(scores) == 0:
        unseen = 1 - (ALPHA / 2) ** (1 / n)  # so large a share of the items may score otherwise and not have turned up
        return Interval(mean - unseen * (mean - scale.low), mean + unseen * (scale.high - mean))
    half = t_quantile(n - 1) * float(scores.std(ddof=1)) / math.sqrt(n)
    return Interval(max(scale.low, mean - half), min(scale.high, mean + half))


def tango(wins: int, losses: int, n: int, *, z: float = Z) -> Interval:
    """The score interval for a difference of paired proportions (Tango, Statistics in Medicine, 1998)."""

    def rejected(delta: float) -> bool:
        return abs(tango_score(wins, losses, n, delta)) > z

    observed = (wins - losses) / n
    return Interval(boundary(rejected, observed, -1), boundary(rejected, observed, 1))


def tango_score(wins: int, losses: int, n: int, delta: float) -> float:
    """How many standard errors the observed difference lies above `delta`."""
    b = -wins - losses + (2 * n - wins + losses) * delta
    loss_rate = (math.sqrt(max(0, b * b + 8 * n * losses * delta * (1 - delta))) - b) / (4 * n)
    return (wins - losses - n * delta) / math.sqrt(max(1e-300, n * (2 * loss_rate + delta * (1 - delta))))


def newcombe(first: float, first_n: int, second: float, second_n: int) -> Interval:
    """For the difference of two independent proportions (Newcombe, Statistics in Medicine, 1998)."""
    one = wilson(first, first_n)
    two = wilson(second, second_n)
    below = math.hypot(first - one.low, two.high - second)
    above = math.hypot(one.high - first, second - two.low)
    return Interval(first - second - below, first - second + above)


def graded_difference(differences: Scores, span: float) -> Interval:
    """A paired t interval with a reserve of variance that fades as more items differ. It needs two items.

    When few items differ, the sample variance misses the large differences that happened not to turn up. With
    none differing, the reserve gives about ±4/n of the scale, as Tango's interval does.
    """
    differing = int(np.count_nonzero(differences))
    whole = whole_reserve(differing, span)
    if np.ptp(differences) == 0:
        return t_interval(differences, span, whole)
    lasting = min(whole, _LASTING_RESERVE * len(differences) * float(differences.var()))
    return t_interval(differences, span, max(lasting, fading_reserve(differing, span)))


def fading_reserve(differing: int, span: float) -> float:
    """A sum of squares, which is gone once enough items differ."""
    return whole_reserve(differing, span) * max(0, 1 - differing / _ENOUGH_DIFFERING)


def whole_reserve(differing: int, span: float) -> float:
    return 4 * span**2 / (1 + differing)


def t_interval(values: Scores, span: float, reserve: float = 0, alpha: float = ALPHA) -> Interval:
    """For the mean of differences that lie within ±`span`. `reserve` is added to their sum of squares."""
    n = len(values)
    mean = float(values.mean())
    squares = n * float(values.var()) + reserve
    half = t_quantile(n - 1, alpha) * math.sqrt(squares / (n * (n - 1)))
    return Interval(max(-span, mean - half), min(span, mean + half))


def boundary(rejected: Callable[[float], bool], inside: float, outside: float) -> float:
    """By bisection, the value between the two at which `rejected` turns true."""
    for _ in range(40):
        middle = (inside + outside) / 2
        inside, outside = (inside, middle) if rejected(middle) else (middle, outside)
    return float(outside)


def t_quantile(freedom: float, alpha: float = ALPHA) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - alpha / 2))
