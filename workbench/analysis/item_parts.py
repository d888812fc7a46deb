"""The parts into which one column of the data splits the items."""

import itertools
import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

MOST_PARTS = 24
FEWEST_IN_A_PART = 5  # items, for it to be tested
_MOST_KEPT = 200  # different texts of a column that still tells kinds of item apart
_MOST_NUMBERS = 12  # that are each a part
_SPREAD_OF_AN_ID = 1.5  # times as many numbers as items, at most
_NUMBER = re.compile(r"[-+]?\d[\d,.]*")
_NAME_OF_AN_ID = re.compile(r"(^|[\W_])(id|no|nr|number|ref|ticket|order|case|row|index)\.?$|#", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


@dataclass(frozen=True, slots=True)
class ItemPart:
    """The items that have one value, or whose numbers lie in one range."""

    name: str
    items: frozenset[int]
    bounds: tuple[float, float] | None = None  # of its numbers; both are inside it


def short_columns(
    columns: Mapping[str, int],
    pages: Iterable[tuple[Sequence[int], Sequence[Sequence[str]]]],
    *,
    of_any_size: Collection[str | None] = (),
    never_amounts: Collection[str | None] = (),
) -> pd.DataFrame:
    """The cells, by item, of the columns that hold numbers or few different texts.

    A page is some items and their rows, in which `columns` has the places. In `never_amounts` a number is a text.
    """
    kept: dict[str, list[str]] = {name: [] for name in columns}
    texts: dict[str, set[str]] = {name: set() for name in columns}
    items: list[int] = []
    for positions, rows in pages:
        items += positions
        for name in list(kept):
            place = columns[name]
            cells = [row[place] for row in rows]
            kept[name] += cells
            if name in of_any_size:
                continue
            new = set(cells) - texts[name]
            texts[name].update(new if name in never_amounts else itertools.filterfalse(_NUMBER.fullmatch, new))
            if len(texts[name]) > _MOST_KEPT:
                del kept[name]
        if not kept:
            break
    return pd.DataFrame(kept, pd.Index(np.array(items, dtype=int)), dtype=object)


def values_in(cells: pd.Series) -> pd.Series:
    """Numbers, if it has over two and nothing else. Otherwise texts, of which case and spacing do not count."""
    tidy = {cell: " ".join(cell.split()) for cell in cells.unique()}
    written = [text for text in dict.fromkeys(tidy.values()) if text]
    numbers = _numbers(written)
    if len(set(numbers.values())) > 2:
        return cells.map(tidy).map(numbers).astype(float)
    spellings: dict[str, str] = {}
    texts = {text: spellings.setdefault(text.casefold(), text) for text in written}
    return cells.map(tidy).map(texts).astype("category")


def holds_numbers(values: pd.Series) -> bool:
    return pd.api.types.is_float_dtype(values)


def parts_of(values: pd.Series) -> list[ItemPart]:
    """`values` are by item. Of many texts the commonest are taken, and many numbers are cut into thirds."""
    values = values.dropna()
    sizes = values.value_counts().loc[lambda counts: counts > 0]
    if not holds_numbers(values):
        commonest = sorted(sizes.index, key=lambda text: (-sizes[text], text))[:MOST_PARTS]
        return [ItemPart(text, frozenset(values.index[values == text])) for text in sorted(commonest, key=str.casefold)]
    ranks = values
    if len(sizes) > _MOST_NUMBERS:
        ranks = (3 * values.rank() / len(values)).map(math.ceil)
    parts = []
    for _, own in values.groupby(ranks):
        low, high = float(own.min()), float(own.max())
        name = f"{low:.10g}" if low == high else f"{low:.10g} to {high:.10g}"
        parts.append(ItemPart(name, frozenset(own.index), (low, high)))
    return parts


def splits_the_items(values: pd.Series) -> bool:
    return sum(len(part.items) >= FEWEST_IN_A_PART for part in parts_of(values)) > 1


def splitting_columns(
    columns: pd.DataFrame, first: Sequence[str | None], never: Collection[str | None] = ()
) -> list[str]:
    """Those named `first` lead, and need only two values. Any other must have enough items in two parts."""
    leading = [name for name in dict.fromkeys(first) if name and name in columns]
    found = [name for name in leading if values_in(columns[name].drop_duplicates()).nunique() > 1]
    others = [name for name in columns.columns if name not in first and name not in never]
    for name in others:
        values = values_in(columns[name])
        if splits_the_items(values) and not _is_an_id(name, values):
            found.append(name)
    return found


def _is_an_id(name: str, values: pd.Series) -> bool:
    """Whole numbers that never repeat, and that either run on with few gaps or are named as ids are."""
    numbers = values.dropna()
    if not holds_numbers(numbers) or not numbers.is_unique or (numbers % 1).any():
        return False
    runs_on = numbers.max() - numbers.min() < _SPREAD_OF_AN_ID * len(numbers)
    return bool(runs_on or _NAME_OF_AN_ID.search(name))


def by_item(trials: pd.DataFrame) -> pd.Series:
    """The values of the column that is planned to change the effect."""
    return trials.drop_duplicates("item").set_index("item")["by"]


def with_values(trials: pd.DataFrame, cells: pd.Series) -> pd.DataFrame:
    """With that column, of which `cells` are by item."""
    return trials.assign(by=values_in(cells).reindex(trials["item"]).array)


def _numbers(written: Sequence[str]) -> dict[str, float]:
    """Empty unless all are numbers. A comma is a decimal mark, unless it always stands between thousands."""
    if not all(map(_NUMBER.fullmatch, written)):
        return {}
    parts_thousands = all(_THOUSANDS.fullmatch(text) for text in written if "," in text)
    try:
        return {text: float(text.replace(",", "" if parts_thousands else ".")) for text in written}
    except ValueError:
        return {}
