"""Signs that a run's scores had little to show, whatever the wording."""

import itertools

import pandas as pd

from workbench.analysis.analysis import Analysis
from workbench.analysis.values import Direction

_NEAR_AN_END = 0.05  # of the scale
_NEARLY_ALL = 0.95
_FEWEST_LABELLED = 10
_LOPSIDED = 0.1  # above the share that guessing gives a label
_FEWEST_ALIKE = 5


def is_at_floor(analysis: Analysis, model: str) -> bool:
    scale = analysis.scale
    means = _means(analysis, model)
    return bool(means) and max(means) <= scale.low + _NEAR_AN_END * scale.span


def is_at_ceiling(analysis: Analysis, model: str) -> bool:
    scale = analysis.scale
    means = _means(analysis, model)
    return bool(means) and min(means) >= scale.high - _NEAR_AN_END * scale.span


def none_is_above(analysis: Analysis, model: str, score: float) -> bool:
    """Whether no variant is clearly above it."""
    intervals = [cell.interval for cell in analysis.cells if cell.model == model and cell.mean is not None]
    return bool(intervals) and all(interval and interval.low <= score for interval in intervals)


def label_shares(trials: pd.DataFrame) -> dict[str, float]:
    """Of the right answers, the commonest first. It is empty unless they are labels."""
    read = _labelled(trials)
    return {} if read is None else {str(label): share for label, share in read["target"].value_counts(True).items()}


def commonest_label(trials: pd.DataFrame, chance: float) -> str | None:
    """If always giving it would look like skill."""
    return next((label for label, share in label_shares(trials).items() if share > chance + _LOPSIDED), None)


def stuck_labels(trials: pd.DataFrame) -> dict[str, str]:
    """By variant, the label that it gives whatever the item."""
    read = _labelled(trials)
    if read is None:
        return {}
    right = label_shares(trials)
    stuck = {}
    for variant, own in read.groupby("variant", observed=True):
        given = own["parsed"].value_counts(normalize=True)
        label = str(given.index[0])
        others_due = 1 - right.get(label, 0)
        if len(own) >= _FEWEST_LABELLED and given.iloc[0] >= _NEARLY_ALL and 1 - given.iloc[0] <= others_due / 4:
            stuck[str(variant)] = label
    return stuck


def twin_models(trials: pd.DataFrame) -> list[tuple[str, str]]:
    """Those that gave the same reply every time."""
    if "reply_checksum" not in trials or len(trials["model"].cat.categories) < 2:
        return []
    keys = ["item", "variant", *(name for name in ("repeat", "turn") if name in trials)]
    replies = trials.groupby([*keys, "model"], observed=True)["reply_checksum"].first().unstack("model")
    twins = []
    for first, second in itertools.combinations(replies.columns, 2):
        both = replies[[first, second]].dropna()
        if len(both) >= _FEWEST_ALIKE and (both[first] == both[second]).all():
            twins.append((first, second))
    return twins


def _means(analysis: Analysis, model: str) -> list[float]:
    """None where higher is not better, since an end of the scale then means something else."""
    if analysis.setting.direction is not Direction.HIGHER:
        return []
    return [cell.mean for cell in analysis.cells if cell.model == model and cell.mean is not None]


def _labelled(trials: pd.DataFrame) -> pd.DataFrame | None:
    if "target" not in trials or "parsed" not in trials:
        return None
    read = trials[["variant", "target", "parsed"]].dropna()
    return read if len(read) >= _FEWEST_LABELLED and read["target"].nunique() > 1 else None
