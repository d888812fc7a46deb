"""How far raters agree: Krippendorff's alpha for interval data, which for two values is the nominal one too."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from workbench.analysis.stats.intervals import Scores
from workbench.analysis.values import Interval

_DRAWS = 2000
_FEWEST_ITEMS = 5


class Agreement(NamedTuple):
    """How far the raters agreed on the replies that several of them rated."""

    replies: int  # those with at least two scores
    same: float  # the share of those whose scores are all the same
    alpha: float | None  # None if every score is the same, or there are too few
    interval: Interval | None


def agreement(scores: pd.DataFrame) -> Agreement | None:
    """It has a row for each score, with its `item`, a number for its `reply`, and its `value`."""
    shared = scores[scores.duplicated("reply", keep=False)]
    if shared.empty:
        return None
    values = shared["value"] - shared["value"].mean()
    by_reply = values.groupby(shared["reply"])
    within = by_reply.transform("var")  # summed over a reply's scores, it is half of their observed disagreement
    parts = pd.DataFrame({"n": 1.0, "sum": values, "squares": values**2, "within": within})
    by_item = parts.groupby(shared["item"].to_numpy()).sum().to_numpy()
    same = float((by_reply.var() < 1e-12).mean())
    [alpha] = _alphas(by_item.sum(axis=0, keepdims=True))
    if np.isnan(alpha) or len(by_item) < _FEWEST_ITEMS:
        return Agreement(by_reply.ngroups, same, None, None)
    # Whole items are drawn again, since the replies to one item are not independent.
    lot = np.random.default_rng(46)
    draws = [by_item[lot.integers(len(by_item), size=len(by_item))].sum(axis=0) for _ in range(_DRAWS)]
    low, high = np.nanquantile(_alphas(np.array(draws)), [0.025, 0.975])
    # With no disagreement at all, every draw gives 1, which says nothing about what a larger sample would.
    return Agreement(by_reply.ngroups, same, float(alpha), None if same == 1 else Interval(float(low), float(high)))


def _alphas(sums: Scores) -> Scores:
    n, total, squares, within = sums.T
    variance = (squares - total**2 / n) / (n - 1)
    alphas: Scores = 1 - within / n / np.where(variance > 1e-12, variance, np.nan)
    return alphas
