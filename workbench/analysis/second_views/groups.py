"""The kinds of item that a table's columns tell apart, such as tickets on billing."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

_MOST_VALUES = 12
FEWEST_ITEMS = 10


@dataclass(frozen=True, slots=True)
class Group:
    """The items that have one value in one column."""

    column: str
    value: str
    items: tuple[int, ...]


def groups_in(
    columns: Sequence[str], rows: Iterable[tuple[int, Sequence[str]]], of_any_size: Collection[str | None] = ()
) -> list[Group]:
    """Each row is an item's number and its cells. Only the columns `of_any_size` may have more than a few values."""
    found: dict[int, dict[str, tuple[str, list[int]]]] = {place: {} for place in range(len(columns))}
    for item, cells in rows:
        for place, values in list(found.items()):
            value = " ".join(cells[place].split())
            values.setdefault(value.casefold(), (value, []))[1].append(item)
            if len(values) - ("" in values) > _MOST_VALUES and columns[place] not in of_any_size:
                del found[place]
        if not found:
            break
    groups: dict[tuple[int, ...], Group] = {}  # two columns may tell the same
    for place, values in found.items():
        for value, items in values.values():
            if value and len(values) > 1 and len(items) >= FEWEST_ITEMS:
                groups.setdefault(tuple(items), Group(columns[place], value, tuple(items)))
    return list(groups.values())
