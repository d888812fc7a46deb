"""Which item of one file is which item of another. Most tools number items by their place, which can change."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.datasets.layouts.results.result_file import ResultFile
from workbench.system.errors import UserError

_MANY = 0.1  # of the ids that two files share


@dataclass(frozen=True, slots=True)
class _Items:
    """What one file tells of its items, by their ids."""

    file: ResultFile
    ids: list[str]  # row for row
    contents: Mapping[str, str]  # empty unless it tells them all
    targets: Mapping[str, set[str]]


def match_items(files: Sequence[ResultFile], column: str) -> list[str]:
    """Names the items by their content, where their ids do not mean the same in all files. Gives any notes."""
    described = [_items_of(file, column) for file in files]
    clash = _first_clash(described)
    if all(items.contents for items in described) and (clash or _have_moved(described)):
        for items in described:
            names = _by_content(items)
            items.file.put(column, [names[id] for id in items.ids])
        return ["The files number their items differently, so the items were matched by what they say."]
    if clash:
        raise UserError(
            f"{clash[0].path.name} and {clash[1].path.name} have different right answers for items with the same id, "
            "so these are not the same items. Give files about the same items, or name another column as the item."
        )
    first = described[0].contents
    for items in described[1:]:
        if any(first.get(id, content) != content for id, content in items.contents.items()):
            return ["The items were matched by their ids, but their text differs between the files. Check the ids."]
    return []


def _items_of(file: ResultFile, column: str) -> _Items:
    ids = file.cells(column)
    targets: dict[str, set[str]] = {}
    for id, target in zip(ids, file.cells("target"), strict=True):
        if target:
            targets.setdefault(id, set()).add(target.casefold())
    pairs = set(file.contents.items() if file.contents else zip(ids, file.cells("question"), strict=True))
    contents = {id.strip(): " ".join(content.split()) for id, content in pairs}
    is_told = len(contents) == len(pairs) and all(contents.get(id) for id in ids)
    return _Items(file, ids, contents if is_told else {}, targets)


def _first_clash(described: Sequence[_Items]) -> tuple[ResultFile, ResultFile] | None:
    """Two files in which the same ids stand for items with other right answers."""
    for place, items in enumerate(described):
        for earlier in described[:place]:
            shared = items.targets.keys() & earlier.targets.keys()
            differing = 0
            for id in shared:
                says_the_same = id in items.contents and items.contents[id] == earlier.contents.get(id)
                if not says_the_same and items.targets[id].isdisjoint(earlier.targets[id]):
                    differing += 1
            if differing > _MANY * len(shared):
                return earlier.file, items.file
    return None


def _have_moved(described: Sequence[_Items]) -> bool:
    """Whether some content has one id in one file, and another id in another."""
    known: dict[str, set[str]] = {}
    for items in described:
        own: dict[str, set[str]] = {}
        for id, content in items.contents.items():
            own.setdefault(content, set()).add(id)
        for content, ids in own.items():
            if known.setdefault(content, ids).isdisjoint(ids):
                return True
    return False


def _by_content(items: _Items) -> dict[str, str]:
    """Items of one file that say the same are still two."""
    seen = Counter[str]()
    names = {}
    for id in dict.fromkeys(items.ids):
        content = items.contents[id]
        seen[content] += 1
        names[id] = f"{content} ({seen[content]})"
    return names
