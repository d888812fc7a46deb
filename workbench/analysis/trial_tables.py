"""A table of trials from another tool, as the analysis wants it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from workbench.analysis.values import SHARE, Scale
from workbench.system.errors import UserError
from workbench.system.phrasing import listing, shorten

_NEEDED = ("item", "variant", "score")
_OPTIONAL = ("model", "repeat", "turn", "group", "status", "served_model")
_WORDS = {"true": 1.0, "false": 0.0, "correct": 1.0, "incorrect": 0.0, "invalid": 0.0, "yes": 1.0, "no": 0.0}
_NOTHING = {"", "na", "n/a", "nan", "none", "null", "-", "#n/a"}
_UNSCORED = {"failed", "unrated", "pending", "error"}
_USUAL_SCALES = (Scale(0, 1), Scale(1, 10), Scale(0, 10), Scale(0, 100))


def trials_from(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> pd.DataFrame:
    places = {name.strip().casefold(): index for index, name in reversed(list(enumerate(columns)))}
    if missing := [name for name in _NEEDED if name not in places]:
        raise UserError(f"A table of trials needs the columns item, variant and score; {listing(missing)} is missing.")
    if not rows:
        raise UserError("The table has a header but no trials.")
    cells = {name: [row[places[name]].strip() for row in rows] for name in (*_NEEDED, *_OPTIONAL) if name in places}
    for name in ("item", "variant"):
        if "" in cells[name]:
            raise UserError(f"Row {cells[name].index('') + 1:,} has no {name}. Fill it in or remove the row.")
    cells["status"] = [status.casefold() for status in cells.get("status", [""] * len(rows))]
    scores = [_score(*pair, number) for number, pair in enumerate(zip(cells["score"], cells["status"], strict=True), 1)]
    frame = pd.DataFrame({"score": np.array(scores), "item": _items(cells)})
    cells.setdefault("model", [""] * len(rows))
    for name, values in cells.items():
        if name not in frame:
            seen = [value for value in dict.fromkeys(values) if value or name == "model"]
            frame[name] = pd.Categorical.from_codes(pd.Index(seen).get_indexer(pd.Index(values)), pd.Index(seen))
    if len(frame["variant"].cat.categories) * len(frame["model"].cat.categories) > 2000:
        raise UserError(
            "The table has over 2,000 pairs of variant and model. Check that its columns are named rightly."
        )
    return frame


def scale_of(trials: pd.DataFrame, given: Scale | None = None) -> Scale:
    """The narrowest usual scale that holds every score."""
    scores = trials["score"].dropna()
    low, high = (float(scores.min()), float(scores.max())) if len(scores) else (1.0, 1.0)
    if given and len(scores) and not given.low <= low <= high <= given.high:
        raise UserError(f"The scores run from {low:g} to {high:g}, which is outside the scale that was given.")
    rated = "status" in trials and (trials["status"] == "rated").any()
    fitting = (scale for scale in _USUAL_SCALES if scale.low <= low and high <= scale.high)
    scale = given or next(fitting, Scale(min(low, 0), max(high, 1)))
    return SHARE if scale == Scale(0, 1) and not rated else scale


def _items(cells: Mapping[str, list[str]]) -> list[int]:
    """Numbered. Where each group counts its items from 1 again, the same id in two groups is two items."""
    ids, variants, groups = cells["item"], cells["variant"], cells.get("group", cells["item"])
    reused = len(set(zip(ids, variants, groups, strict=True))) > len(set(zip(ids, variants, strict=True)))
    numbers: dict[tuple[str, str], int] = {}
    return [numbers.setdefault((id, group * reused), len(numbers)) for id, group in zip(ids, groups, strict=True)]


def _score(cell: str, status: str, row: int) -> float:
    word = cell.casefold()
    if status in _UNSCORED:
        return math.nan
    if status == "invalid" or word in _NOTHING:
        return _WORDS.get(status, math.nan)
    try:
        score = _WORDS[word] if word in _WORDS else float(word.replace(",", ".").replace("−", "-"))
    except ValueError:
        score = math.inf
    if abs(score) > 1e12:
        raise UserError(f"Row {row:,} has the score “{shorten(cell, 30)}”, which is not a usable number.")
    return score
