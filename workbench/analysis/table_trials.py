"""A table of trials from another tool, as the analysis wants it."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from workbench.analysis.values import SHARE, Factors, Scale
from workbench.datasets import SCORE_PREFIX, Table, TrialLayout, written_numbers
from workbench.datasets.layouts.results.columns import UnclearNumbers, factor_places, places_of
from workbench.datasets.written_numbers import DecimalMark, could_be_either, figure_of, is_percentage, number_in
from workbench.system.errors import UserError
from workbench.system.text.phrases import shorten

_IMPLIED = {"correct": 1.0, "incorrect": 0.0, "invalid": 0.0}  # by a status, where there is no score
_UNSCORED = {"failed", "unrated", "pending", "error"}
_USUAL_SCALES = (Scale(0, 1), Scale(1, 10), Scale(0, 10), Scale(0, 100))


def trials_from(
    columns: Sequence[str], rows: Sequence[Sequence[str]], layout: TrialLayout | None = None
) -> pd.DataFrame:
    layout = layout or TrialLayout()
    places = places_of(columns, layout)
    if not rows:
        raise UserError("The table has a header but no trials.")
    cells = {}
    for name, place in places.items():
        cells[name] = [row[place].strip() for row in rows]
    if "variant" not in cells:
        levels = factor_places(columns, layout).values()
        cells["variant"] = [_combination(row, levels) for row in rows]
    for name in ("item", "variant"):
        if "" in cells[name]:
            raise UserError(f"Row {cells[name].index('') + 1:,} has no {name}. Fill it in or remove the row.")
    cells["status"] = [status.casefold() for status in cells.get("status", [""] * len(rows))]
    mark = layout.decimal or _decimal_mark([*cells["score"], *cells.get("human", [])], len(rows), columns)
    if columns[places["score"]].startswith(SCORE_PREFIX):
        scores = scores_in(cells["score"], mark, columns)
        cells["status"] = statuses_for(scores, cells["status"])
    else:
        scores = _by_status(cells["score"], cells["status"], mark, columns)
    frame = pd.DataFrame({"score": np.array(scores), "item": _items(cells)})
    if "human" in cells:
        frame["human"] = scores_in(cells["human"], mark, columns)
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


def scores_in(cells: list[str], mark: DecimalMark | None, columns: Sequence[str]) -> list[float]:
    """Those of one column, with NaN where there is none."""
    written = dict.fromkeys(cells)
    mark = mark or _decimal_mark(cells, len(cells), columns)
    words = written_numbers.words_for(written)
    has_percentages = any(map(is_percentage, written))
    scores = {}
    for cell in written:
        scores[cell] = written_numbers.score_in(cell, words, mark)
        if abs(scores[cell]) > 1e12:
            problem = "which is not a usable number"
        elif has_percentages and not is_percentage(cell) and scores[cell] > 1:
            problem = "but other scores are percentages. Write them all alike"
        else:
            continue
        raise UserError(f"Row {cells.index(cell) + 1:,} has the score “{shorten(cell, 30)}”, {problem}.")
    return [scores[cell] for cell in cells]


def statuses_for(scores: Iterable[float], statuses: Iterable[object]) -> list[str]:
    """For a named measure. Of the table's statuses, only those that tell why a score is missing hold for it."""
    pairs = zip(scores, statuses, strict=True)
    return [str(status) if math.isnan(score) and status in _UNSCORED else "" for score, status in pairs]


def factors_in(table: Table, layout: TrialLayout, trials: pd.DataFrame) -> Factors:
    """Each variant's level of each factor. `trials` are those of these rows."""
    places = factor_places(table.columns, layout)
    found: dict[str, dict[str, str]] = {}
    if not places:
        return found
    for variant, row in zip(trials["variant"], table.rows, strict=True):
        levels = {name: row[place].strip() for name, place in places.items()}
        if found.setdefault(variant, levels) != levels:
            name = next(name for name in levels if levels[name] != found[variant][name])
            raise UserError(
                f"The variant “{variant}” has both “{found[variant][name]}” and “{levels[name]}” as its {name}. "
                "Each variant must be one combination of the factors."
            )
    return found


def _combination(row: Sequence[str], places: Iterable[int]) -> str:
    """The name of a variant, in a table that has only its factors."""
    return ", ".join(row[place].strip() for place in places)


def scale_of(trials: pd.DataFrame, given: Scale | None = None) -> Scale:
    """The narrowest usual scale that holds every score."""
    scores = pd.concat([trials[name] for name in ("score", "human") if name in trials]).dropna()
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


def _decimal_mark(scores: list[str], rows: int, columns: Sequence[str]) -> DecimalMark | None:
    scores = [figure_of(cell) for cell in scores]
    written = set(scores)
    mark = written_numbers.decimal_mark(written)
    if mark is None and any(map(could_be_either, written)):
        place, cell = next((place, cell) for place, cell in enumerate(scores) if could_be_either(cell))
        row = place % rows
        low, high = sorted([number_in(cell, "point"), number_in(cell, "comma")])
        raise UnclearNumbers(
            f"Row {row + 1:,} has the score “{cell}”, which could be {low:g} or {high:g}, and the other scores do not "
            "show which. Say whether the decimal mark is a point or a comma.",
            columns,
        )
    return mark


def _by_status(cells: list[str], statuses: list[str], mark: DecimalMark | None, columns: Sequence[str]) -> list[float]:
    """The scores of the column that the statuses are about."""
    counted = []
    for cell, status in zip(cells, statuses, strict=True):
        counted.append("" if status in _UNSCORED or status == "invalid" else cell)
    scores = scores_in(counted, mark, columns)
    for row, status in enumerate(statuses):
        if math.isnan(scores[row]):
            scores[row] = _IMPLIED.get(status, math.nan)
    return scores
