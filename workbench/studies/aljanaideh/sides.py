"""Makes two sides of a column of labels or ratings."""

import statistics
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence

from workbench.datasets import DatasetError
from workbench.datasets.roles.column_names import plain
from workbench.system.text.phrases import listing, shorten

MOST_LABELS = 20
_MISSING = {"na", "n/a", "#n/a", "nan", "null"}
_UPPER = {"polite", "formal", "friendly", "positive", "yes", "true"}
_LOWER = {"impolite", "rude", "informal", "casual", "hostile", "negative", "no", "false"}

Sides = tuple[str, str]  # the lower and the upper


def labels_in(cells: Sequence[str]) -> list[str]:
    """However they were typed, and empty where one is missing. Among numbers, so is any word."""
    typed = (unicodedata.normalize("NFKC", cell).strip().removesuffix(".").casefold() for cell in cells)
    labels = ["" if label in _MISSING else label for label in typed]
    numbers = ["" if _number(label) is None else label for label in labels]
    rated = len(set(numbers) - {""}) > 1 and 2 * sum(map(bool, numbers)) > sum(map(bool, labels))
    return numbers if rated else labels


def two_sides(
    given: Sequence[Sequence[str]], column: str, upper: str | None, notes: list[str]
) -> tuple[Sides, list[bool | None]]:
    """`given` has each text's labels. A text is on the upper side, on the lower, or on neither."""
    kinds = {label for own in given for label in own}
    if len(kinds) < 2:
        raise DatasetError(f"“{column}” has only one value, so there is nothing to tell apart. Choose another column.")
    if len(kinds) > 2 and not upper and None not in map(_number, kinds):
        ratings = [statistics.fmean(_number(label) or 0 for label in own) for own in given]
        return _quarters(ratings, sorted(_number(kind) or 0 for kind in kinds), column)
    # "Very polite" goes with "polite", unless the user sets it apart.
    plainer = {kind: kind.removeprefix("very ") for kind in kinds}
    if len(set(plainer.values())) > 1 and not (upper or "").startswith("very "):
        given = [[plainer[label] for label in own] for own in given]
        kinds = set(plainer.values())
    if len(kinds) > 2 and upper != "neutral":
        kinds.discard("neutral")
    upper = upper or _upper_of(kinds)
    others = sorted(kinds - {upper})
    if upper not in kinds or len(others) > MOST_LABELS:
        held = f"{len(kinds):,} values, such as “{shorten(given[0][0], 30)}”"
        raise DatasetError(f"“{column}” should hold two labels, or ratings. It has {held}.")
    lower = others[0] if len(others) == 1 else f"not {upper}"
    if len(others) > 1:
        notes.append(f"These labels all count as “{lower}”: {listing(others)}.")
    votes = ([label == upper if label in kinds else None for label in own] for own in given)
    return (lower, upper), list(map(_commonest, votes))


def _quarters(ratings: Sequence[float], steps: Sequence[float], column: str) -> tuple[Sides, list[bool | None]]:
    if len(set(ratings)) < 2:
        raise DatasetError(f"Every text has the same mean “{column}”, so there is nothing to tell apart.")
    low, _, high = statistics.quantiles(ratings, method="inclusive")
    if len(steps) == 3:  # the middle value is the middle
        low, high = (steps[0] + steps[1]) / 2, (steps[1] + steps[2]) / 2
    elif low == high:
        low = min(ratings)
        high = max(ratings)
    politeness = plain(column) in {"normalizedscore", "binary", "politeness"}
    sides = ("impolite", "polite") if politeness else (f"low {column}", f"high {column}")
    return sides, [None if low < rating < high else rating >= high for rating in ratings]


def _upper_of(kinds: Collection[str]) -> str:
    def height(label: str) -> tuple[bool, bool, bool, float, str]:
        negated = any(other != label and other.endswith(label) for other in kinds)  # as "unkind" negates "kind"
        number = _number(label)
        return label in _UPPER, label not in _LOWER, negated and number is None, number or 0, label

    return max(kinds, key=height)


def _commonest(votes: Sequence[bool | None]) -> bool | None:
    first, *rest = Counter(votes).most_common(2)
    return None if rest and rest[0][1] == first[1] else first[0]


def _number(label: str) -> float | None:
    try:
        number = float(label.replace(",", "."))
    except ValueError:
        return None
    return number if abs(number) < 1e15 else None
