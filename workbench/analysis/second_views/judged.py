"""Second views of ratings: with the replies' length held equal, and by another judge."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workbench.analysis.analysis import Analysis
from workbench.analysis.stats.intervals import Scores, t_quantile
from workbench.analysis.values import Comparison, Interval

_FEWEST_ITEMS = 10
_FEWEST_EACH_WAY = 3  # items on which a variant's reply is no longer, and as many on which it is no shorter


@dataclass(frozen=True, slots=True)
class JudgeAgreement:
    """How closely two judges rated the same replies."""

    pairs: int
    same: float
    within_one: float
    difference: float  # the second judge's mean minus the first's
    spearman: float | None
    counts: dict[tuple[int, int], int]  # by the first judge's rating and the second's


def length_held_equal(trials: pd.DataFrame, analysis: Analysis) -> list[Comparison]:
    """Each item's difference in rating is regressed on its difference in log length; this is the intercept.

    The idea is that of Dubois et al. (arXiv 2404.04475).
    """
    rated = trials.dropna(subset=["score", "reply_words"]).assign(length=lambda rows: np.log1p(rows["reply_words"]))
    keys = [name for name in ("model", "variant", "item", "turn") if name in rated]
    means = rated.groupby(keys, observed=True)[["score", "length"]].mean()
    adjusted = []
    for comparison in analysis.against_baseline:
        if comparison.n < _FEWEST_ITEMS:
            continue
        paired = (
            means.xs((comparison.model, comparison.variant)) - means.xs((comparison.model, comparison.baseline))
        ).dropna()
        gaps = np.asarray(paired.groupby(level="item").mean(), np.float64)
        n = len(gaps)
        lengths = gaps[:, 1]
        if min((lengths <= 0).sum(), (lengths >= 0).sum()) < _FEWEST_EACH_WAY:
            continue  # equal length is outside what was seen, so the line would be a wild guess there
        effect, error = intercept(gaps[:, 0], lengths)
        half = t_quantile(n - 2) * error
        if comparison.interval and (half < 1e-9 or comparison.units.clusters or comparison.units.wordings):
            half = max(
                half, (comparison.interval.high - comparison.interval.low) / 2
            )  # the regression knows only of items
        interval = Interval(effect - half, effect + half)
        adjusted.append(replace(comparison, difference=effect, interval=interval, p=None, p_adjusted=None))
    return adjusted


def intercept(gains: Scores, lengths: Scores) -> tuple[float, float]:
    """Of the line through the gains against the lengths, with its HC3 standard error, which suits small samples."""
    design = np.column_stack([np.ones(len(gains)), lengths])
    weights = np.linalg.pinv(design)
    residuals = gains - design @ (weights @ gains)
    leverage = np.minimum((design * weights.T).sum(axis=1), 0.99)
    return float(weights[0] @ gains), math.sqrt(((weights[0] * residuals / (1 - leverage)) ** 2).sum())


def agreement(first: "pd.Series[float]", second: "pd.Series[float]") -> JudgeAgreement | None:
    """Of two judges' scores for the same trials, on those that both rated."""
    both = pd.DataFrame({"first": first, "second": second}).dropna()
    if both.empty:
        return None
    one = both["first"]
    other = both["second"]
    varied = one.nunique() > 1 and other.nunique() > 1
    counts = pd.Series(list(zip(one.round().astype(int), other.round().astype(int), strict=True))).value_counts()
    return JudgeAgreement(
        len(both),
        float((one == other).mean()),
        float(((one - other).abs() <= 1).mean()),
        float((other - one).mean()),
        float(one.rank().corr(other.rank())) if varied else None,
        dict(zip(counts.index, map(int, counts), strict=True)),
    )
