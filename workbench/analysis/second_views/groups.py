"""The kinds of item that a table's columns tell apart, such as tickets on billing."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

_MOST_VALUES = 12
FEWEST_ITEMS = 10


@dataclass(frozen=True, slots=True)
class ItemGroup:
    """The items that have one value in one column."""

    column: str
    value: str
    items: tuple[int, ...]


def groups_in(columns: pd.DataFrame, of_any_size: Collection[str | None] = ()) -> list[ItemGroup]:
    """`columns` has the cells by item. Only those `of_any_size` may have more than a few values."""
    groups: dict[tuple[int, ...], ItemGroup] = {}  # two columns may tell the same
    for column, cells in columns.items():
        for group in _groups_by(str(column), cells, is_of_any_size=column in of_any_size):
            groups.setdefault(group.items, group)
    return list(groups.values())


def _groups_by(column: str, cells: pd.Series, *, is_of_any_size: bool) -> list[ItemGroup]:
    """Case and spacing do not count, and a value is spelt as it first was."""
    codes, texts = pd.factorize(cells.to_numpy())
    numbers: dict[str, int] = {}
    spellings: dict[int, str] = {}
    merged = []
    for text in texts:
        value = " ".join(text.split())
        merged.append(numbers.setdefault(value.casefold(), len(numbers)))
        spellings.setdefault(merged[-1], value)
        if len(numbers) - ("" in numbers) > _MOST_VALUES and not is_of_any_size:
            return []
    if len(numbers) < 2:
        return []
    of_each_item = np.array(merged)[codes]
    groups = []
    for number in np.flatnonzero(np.bincount(of_each_item) >= FEWEST_ITEMS).tolist():
        if spellings[number]:
            groups.append(ItemGroup(column, spellings[number], tuple(cells.index[of_each_item == number].tolist())))
    return groups
