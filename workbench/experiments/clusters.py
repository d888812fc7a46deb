"""Which items belong together: those with the same cell in the cluster column, and those whose fields all match."""

import hashlib
import itertools
from array import array
from collections import Counter
from collections.abc import Sequence

from workbench.datasets import Roles
from workbench.datasets.column_names import names_a_cluster
from workbench.system.phrasing import shorten

_LONGEST_NAME = 60
_PASSAGE_WORDS = 15  # in a cell, for its column to be watched whatever its name
_MOST_WATCHED = 5
_SHARED = 0.1  # of the items must repeat an earlier one's cell, for a column to look like a cluster


class Clusters:
    """It is shown the usable rows in turn, and keeps little more than a number for each."""

    def __init__(self, columns: Sequence[str], roles: Roles) -> None:
        self._marked = columns.index(roles.cluster) if roles.cluster else None
        self._compared = [place for place, column in enumerate(columns) if column != roles.id]
        own = {roles.question, roles.target, *roles.options}
        self._watchable = (
            {} if roles.cluster else {name: place for place, name in enumerate(columns) if name not in own}
        )
        self._context = roles.context
        self._suspects: dict[str, tuple[int, Counter[int]]] = {}
        self._contents = array("q")
        self._cells: list[str] = []
        self._spellings: dict[str, str] = {}
        self._names: dict[int, str] = {}  # by the item's number, for those that have a cluster
        self._sizes = Counter[str]()
        self.copies = 0

    def add(self, cells: Sequence[str]) -> None:
        if not self._contents:
            self._choose_suspects(cells)
        self._contents.append(hash(tuple(cells[place].strip() for place in self._compared)))
        if self._marked is not None:
            name = _name_of(cells[self._marked])
            self._cells.append(self._spellings.setdefault(name, name))
        for place, seen in self._suspects.values():
            if cell := cells[place].strip():
                seen[hash(cell)] += 1

    def _choose_suspects(self, first_row: Sequence[str]) -> None:
        for column, place in self._watchable.items():
            is_telling = column == self._context or names_a_cluster(column)
            if len(self._suspects) < _MOST_WATCHED and (is_telling or len(first_row[place].split()) >= _PASSAGE_WORDS):
                self._suspects[column] = place, Counter()

    def finish(self, ids: Sequence[str]) -> None:
        repeated = {one for one, other in itertools.pairwise(sorted(self._contents)) if one == other}
        first: dict[int, str] = {}
        for index, content in enumerate(self._contents):
            if content in repeated:
                self.copies += content in first
                self._names[index] = first.setdefault(content, f"same as item {ids[index]}")
        self._names |= {index: name for index, name in enumerate(self._cells) if name}
        self._sizes = Counter(self._names.values())

    def __bool__(self) -> bool:
        return bool(self._names)

    def of(self, index: int) -> str | None:
        return self._names.get(index)

    def size(self, index: int) -> int:
        """Of that item's cluster, in the whole dataset."""
        return self._sizes[self._names[index]] if index in self._names else 1

    def sizes_among(self, indexes: Sequence[int]) -> list[int]:
        """Of the clusters that these items make, or nothing if each stands alone."""
        sizes = Counter(self._names.get(index, index) for index in indexes)
        return list(sizes.values()) if len(sizes) < len(indexes) else []

    @property
    def unmarked(self) -> str | None:
        """A column that many items share a cell of, as they do a passage. One that all share is no cluster."""
        for column, (_, seen) in self._suspects.items():
            repeats = seen.total() - len(seen) - self.copies
            if len(seen) > 1 and repeats >= max(2, _SHARED * len(self._contents)):
                return column
        return None


def _name_of(cell: str) -> str:
    """A whole passage would be too long for a name."""
    text = " ".join(cell.split())
    if len(text) <= _LONGEST_NAME:
        return text
    return f"{shorten(text, _LONGEST_NAME - 12)} {hashlib.sha256(text.encode(errors='replace')).hexdigest()[:10]}"
