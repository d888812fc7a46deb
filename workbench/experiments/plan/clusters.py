"""Which items belong together: those that get the same prompt, and those that share a passage or a conversation."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence

from workbench.datasets import Roles
from workbench.datasets.roles.column_names import names_a_cluster
from workbench.experiments.design import DOCUMENTS, Variant
from workbench.system.text.phrases import shorten
from workbench.tasks.items import places_of_fields

FEWEST_CLUSTERS = 8  # for a shared column to be taken as the cluster; fewer passages are groups
_LONGEST_NAME = 60
_PASSAGE_WORDS = 15  # in a cell that the model is shown, for its column to be watched whatever its name
_MOST_WATCHED = 5
_NOTHING = {"", "-", "n/a", "na", "nan", "none", "null"}


def shown_columns(baseline: Variant, columns: Sequence[str], roles: Roles) -> tuple[int, ...]:
    """The places of those that decide an item's baseline prompt."""
    places = places_of_fields(columns, roles)
    fields = baseline.fields - {"labels", DOCUMENTS}
    shown = {places[field] for field in fields if field in places}
    if not fields.issubset(places):  # such as the options, or one of Rakovan's names
        shown |= {places[column] for column in (roles.question, roles.context, *roles.options) if column}
    shown |= {places[column] for column in roles.enclosures()}
    if not shown:
        return tuple(place for place, column in enumerate(columns) if column != roles.id)
    return tuple(sorted(shown | ({places[roles.follow_up]} if roles.follow_up else set())))


class Clusters:
    """It is shown the usable rows in turn, and keeps little more than a few numbers for each."""

    def __init__(self, columns: Sequence[str], roles: Roles, shown: Collection[int]) -> None:
        self._columns = columns
        self._roles = roles
        self._shown = () if roles.independent else shown
        self._marked = columns.index(roles.cluster) if roles.cluster else None
        self._compared = [place for place, column in enumerate(columns) if column != roles.id]
        self._contents = array("q")
        self._prompts = array("q")
        self._watched: dict[int, array[int]] = {}  # by a column's place, its cells' hashes
        self._cells: list[str] = []  # of the marked column
        self._spellings: dict[str, str] = {}
        self._names: dict[int, str] = {}  # by the item's number, for those that have a cluster
        self._sizes = Counter[str]()
        self.copies = 0
        self.same_prompts = 0
        self.shared_columns: list[str] = []
        self.passages = 0

    def add(self, cells: Sequence[str]) -> None:
        if not self._contents and self._marked is None and not self._roles.independent:
            self._watched = {place: array("q") for place in self._suspects(cells)[:_MOST_WATCHED]}
        self._contents.append(hash(tuple(cells[place].strip() for place in self._compared)))
        if self._shown:
            self._prompts.append(hash(tuple(cells[place].strip() for place in self._shown)))
        if self._marked is not None:
            name = cluster_name(cells[self._marked])
            self._cells.append(self._spellings.setdefault(name, name))
        for place, hashes in self._watched.items():
            hashes.append(hash_of_cell(cells[place]))

    def finish(self, ids: Sequence[str]) -> None:
        ties = Ties(len(ids))
        self.copies = ties.join(self._contents)
        self.same_prompts = ties.join(self._prompts)
        ties.join(self._cells)
        for place, hashes in self._watched.items():
            if ties.join_if_enough(hashes):
                self.shared_columns.append(self._columns[place])
            elif 1 < (passages := len(set(hashes) - {0})) < min(FEWEST_CLUSTERS, ties.clusters):
                self.passages = passages
        marked = {ties.first(index): name for index, name in reversed(list(enumerate(self._cells))) if name}
        opening = "with item" if self.shared_columns else "same as item"
        for index in ties.tied() | {index for index, name in enumerate(self._cells) if name}:
            first = ties.first(index)
            self._names[index] = marked.get(first) or f"{opening} {ids[first]}"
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

    def _suspects(self, first_row: Sequence[str]) -> list[int]:
        roles = self._roles
        suspects = []
        for place, column in enumerate(self._columns):
            is_passage = place in self._shown and len(first_row[place].split()) >= _PASSAGE_WORDS
            is_telling = column == roles.context or names_a_cluster(column) or is_passage
            if is_telling and column not in (roles.target, *roles.options, *roles.enclosures()):
                suspects.append(place)
        return suspects


class Ties:
    """Numbered items, joined into clusters by the keys that they share. An empty or zero key ties nothing."""

    def __init__(self, items: int) -> None:
        self.clusters = items
        self._earlier: dict[int, int] = {}  # for an item, one before it in its cluster

    def first(self, item: int) -> int:
        """Of its cluster."""
        while item in self._earlier:
            earlier = self._earlier[item]
            self._earlier[item] = self._earlier.get(earlier, earlier)  # so that the next walk is shorter
            item = earlier
        return item

    def tied(self) -> set[int]:
        """The items that do not stand alone."""
        return {*self._earlier, *self._earlier.values()}

    def join(self, keys: Iterable[Hashable]) -> int:
        """`keys` has one for each item. Gives how many clusters fewer there now are."""
        before = self.clusters
        seen: dict[Hashable, int] = {}
        for item, key in enumerate(keys):
            if key and seen.setdefault(key, item) != item:
                earlier, later = sorted((self.first(seen[key]), self.first(item)))
                if earlier != later:
                    self._earlier[later] = earlier
                    self.clusters -= 1
        return before - self.clusters

    def join_if_enough(self, keys: Iterable[Hashable]) -> bool:
        """Only if that leaves enough clusters for a test. Gives whether any items were joined."""
        earlier = dict(self._earlier)
        clusters = self.clusters
        if self.join(keys) and self.clusters >= FEWEST_CLUSTERS:
            return True
        self._earlier = earlier
        self.clusters = clusters
        return False


def hash_of_cell(cell: str) -> int:
    """Zero for one that holds nothing."""
    text = " ".join(cell.split()).casefold()
    return 0 if text in _NOTHING else hash(text)


def cluster_name(cell: str) -> str:
    """A whole passage would be too long for a name."""
    text = " ".join(cell.split())
    if len(text) <= _LONGEST_NAME:
        return text
    return f"{shorten(text, _LONGEST_NAME - 12)} {hashlib.sha256(text.encode(errors='replace')).hexdigest()[:10]}"
