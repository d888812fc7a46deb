"""Whether a row names the columns, and the names that two such rows give together."""

import itertools
import re
from collections import Counter

from workbench.datasets.roles.column_names import is_usual_name, names_a_given_answer, names_a_wrong_answer
from workbench.datasets.table import Row

NUMBER = re.compile(r"\(?[-+]?[$€£¥]?[\d.,/: -]*\d(?:\s?[%$€£¥])?\)?")
_VOTING_COLUMNS = 200
_LONGEST_NAME = 6  # words


def is_header(first: Row, others: list[Row]) -> bool:
    return _votes(first, others) >= 0


def joined_header(upper: Row, lower: Row, body: list[Row]) -> Row | None:
    """The columns' names, if `upper` has titles for groups of the names in `lower`."""
    width = max(len(upper), len(lower))
    upper = _padded(upper, width)
    lower = _padded(lower, width)
    titles = _group_titles(upper, lower)
    if len(set(titles)) < 2 or not _are_names(lower, body):
        return None
    for title, above, name in zip(titles, upper, lower, strict=True):
        if not title and above and name not in {"", above} and not is_usual_name(name):
            return None  # a value under its column's name
    names = [name or above for above, name in zip(upper, lower, strict=True)]
    if _votes(names, body) <= 0:
        return None
    uses = Counter(names)
    for place, title in enumerate(titles):
        if title and (uses[lower[place]] > 1 or _needs_title(lower[place], title)):
            names[place] = f"{title} {lower[place]}"
    return names


def _padded(row: Row, width: int) -> Row:
    return [cell.strip() for cell in row] + [""] * (width - len(row))


def _group_titles(upper: Row, lower: Row) -> Row:
    """For each column, the title that it shares with a neighbour, or nothing."""
    names = [name for name in lower if name]
    is_merged = any(left and left == right for left, right in itertools.pairwise(upper))
    has_gaps = any(above and name in {"", above} for above, name in zip(upper, lower, strict=True))
    spread = list(upper)
    # A CSV file has a merged title in its first cell alone. Over a whole header, that is the table's title.
    if not is_merged and (has_gaps or len(set(names)) < len(names)):
        for place in range(1, len(spread)):
            if not spread[place] and lower[place] and lower[place - 1]:
                spread[place] = spread[place - 1]
    titles: Row = []
    for title, group in itertools.groupby(spread):
        under = lower[len(titles) : len(titles) + len(list(group))]
        is_group = len(set(under)) == len(under) > 1 and all(under)
        titles += [title if is_group else ""] * len(under)
    return titles


def _are_names(row: Row, body: list[Row]) -> bool:
    """Names are short, and are not among their columns' values. Only a count from 1 may be, as over options."""
    numbers = [name for name in row if NUMBER.fullmatch(name)]
    is_count = len(numbers) > 1 and numbers == [str(number) for number in range(1, len(numbers) + 1)]
    for place, name in enumerate(row):
        if len(name.split()) > _LONGEST_NAME:
            return False
        is_a_value = name and any(other[place : place + 1] == [name] for other in body)
        if is_a_value and not (is_count and name in numbers):
            return False
    return True


def _needs_title(name: str, title: str) -> bool:
    """Alone, “2” under “Options” says nothing, and “answer” under “Model” misleads."""
    return bool(NUMBER.fullmatch(name)) or names_a_given_answer(title) or names_a_wrong_answer(title)


def _votes(first: Row, others: list[Row]) -> int:
    """Each column votes: does its first cell stand out from the rest, or blend in?"""
    others = [row for row in others if row != first]
    votes = 0
    for index, cell in enumerate(map(str.strip, first[:_VOTING_COLUMNS])):
        below = [row[index].strip() for row in others if index < len(row) and row[index].strip()]
        if not cell or not below:
            continue
        distinct = {text.casefold() for text in below}
        words = sorted(len(text.split(maxsplit=3)) for text in below)[len(below) // 2]
        if cell.casefold() in distinct or (len(cell) == 1 and all(len(text) == 1 for text in below)):
            votes -= 0 if is_usual_name(cell) and len(distinct) > 6 else 1
        elif is_usual_name(cell):
            votes += 2
        elif all(map(NUMBER.fullmatch, below)):
            votes += -1 if NUMBER.fullmatch(cell) else 1
        elif words >= 3:
            votes += -1 if len(cell.split()) >= 4 or cell.endswith(("?", ".", "!")) else len(cell.split()) < 3
        elif len(distinct) * 3 <= len(below):
            votes += 1
    return votes
