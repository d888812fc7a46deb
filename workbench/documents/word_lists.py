"""The bullets and numbers of a Word document's lists. The file holds only the rules for them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ROMAN = {100: "c", 90: "xc", 50: "l", 40: "xl", 10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}
_LEVELS = 9
_MOST_SPELT = 399  # a larger number stays in digits


def value_of(element: Any, path: str) -> str | None:
    """The `val` of the element that the path leads to, as in "pPr/pStyle"."""
    if element is None:
        return None
    found = element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else found.get(f"{W}val")


class ListLabels:
    """Counts the entries of each list as the paragraphs come."""

    def __init__(self, numbering_parts: Sequence[Any], styles: Mapping[str | None, Any]) -> None:
        self._styles = styles
        self._lists: dict[str, Any] = {}
        self._schemes: dict[str | None, Any] = {}
        self._counts: dict[str | None, dict[int, int]] = {}  # by scheme and level
        self._begun: set[str] = set()
        for part in numbering_parts:
            self._lists |= {entry.get(f"{W}numId"): entry for entry in part.iter(f"{W}num")}
            self._schemes |= {entry.get(f"{W}abstractNumId"): entry for entry in part.iter(f"{W}abstractNum")}

    def next_for(self, paragraph: Any) -> str:
        """What stands before the paragraph's words, with its indent. It is empty outside a list."""
        list_id = self._inherited(paragraph, "pPr/numPr/numId")
        if list_id is None or list_id not in self._lists:
            return ""
        depth = min(int(self._inherited(paragraph, "pPr/numPr/ilvl") or 0), _LEVELS - 1)
        scheme = value_of(self._lists[list_id], "abstractNumId")
        level = self._level(scheme, depth)
        self._count(list_id, scheme, depth)
        indent = "  " * depth
        if value_of(level, "numFmt") in (None, "bullet"):
            return f"{indent}- "
        label = re.sub(
            r"%([1-9])", lambda mark: self._spelt(scheme, int(mark[1]) - 1), value_of(level, "lvlText") or ""
        )
        return f"{indent}{label} "

    def _inherited(self, paragraph: Any, path: str) -> str | None:
        """The paragraph's own setting, else that of its style or of one on which that is based."""
        value = value_of(paragraph, path)
        style = self._styles.get(value_of(paragraph, "pPr/pStyle"))
        for _ in range(_LEVELS):  # styles may be based on each other in a circle
            value = value or value_of(style, path)
            style = self._styles.get(value_of(style, "basedOn"))
        return value

    def _level(self, scheme: str | None, depth: int) -> Any:
        if scheme not in self._schemes:
            return None
        return self._schemes[scheme].find(f"{W}lvl[@{W}ilvl='{depth}']")

    def _first(self, scheme: str | None, depth: int) -> int:
        return int(value_of(self._level(scheme, depth), "start") or 1)

    def _count(self, list_id: str, scheme: str | None, depth: int) -> None:
        """Lists of one scheme go on from each other, unless one is set to start again."""
        counts = self._counts.setdefault(scheme, {})
        restart = value_of(self._lists[list_id].find(f"{W}lvlOverride[@{W}ilvl='{depth}']"), "startOverride")
        if restart and list_id not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts.get(depth, self._first(scheme, depth) - 1) + 1
        self._begun.add(list_id)
        for deeper in range(depth + 1, _LEVELS):
            counts.pop(deeper, None)

    def _spelt(self, scheme: str | None, depth: int) -> str:
        number = self._counts[scheme].get(depth, self._first(scheme, depth))
        form = value_of(self._level(scheme, depth), "numFmt") or ""
        if not 0 < number <= _MOST_SPELT or not form.endswith(("Letter", "Roman")):
            return str(number)
        spelt = _in_letters(number) if form.endswith("Letter") else _in_roman(number)
        return spelt.upper() if form.startswith("upper") else spelt


def _in_letters(number: int) -> str:
    """After z comes aa, and then bb."""
    rounds, place = divmod(number - 1, 26)
    return chr(ord("a") + place) * (rounds + 1)


def _in_roman(number: int) -> str:
    spelt = ""
    for worth, letters in _ROMAN.items():
        times, number = divmod(number, worth)
        spelt += letters * times
    return spelt
