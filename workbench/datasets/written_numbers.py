"""A column of numbers as people write them: with either decimal mark, or as words, letters or percentages."""

import math
import re
import statistics
from collections.abc import Collection, Mapping
from typing import Literal

DecimalMark = Literal["point", "comma"]

_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_WITH_POINT = re.compile(r"[-+]?(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d*)(?:\.\d*)?(?:e[-+]?\d+)?", re.IGNORECASE)
_WITH_COMMA = re.compile(r"[-+]?(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d*)?(?:e[-+]?\d+)?", re.IGNORECASE)
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[ \u00a0\u202f'’](?=\d{3}(?!\d))")
_IN_ASCII = str.maketrans("−－．，０１２３４５６７８９", "--.,0123456789")  # from East Asian keyboards too
_LARGE = 100  # beside whole numbers of this size, 1,200 is not 1.2
_NOTHING = {"", "na", "n/a", "nan", "none", "null", "-", "#n/a", "error", "errored", "skipped"}
_ANSWERS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0, "y": 1.0, "n": 0.0, "t": 1.0, "f": 0.0}
_VERDICTS = {
    **dict.fromkeys(("correct", "c", "pass", "passed"), 1.0),
    **dict.fromkeys(("partial", "p"), 0.5),
    **dict.fromkeys(("incorrect", "i", "invalid", "noanswer", "fail", "failed"), 0.0),
}


def could_be_either(cell: str) -> bool:
    """As “1,200” and “1.200” could."""
    return bool(_EITHER_WAY.fullmatch(_tidy(cell)))


def decimal_mark(cells: Collection[str]) -> DecimalMark | None:
    """What the column's other cells show, or None if they leave it open."""
    clear = [_tidy(cell) for cell in set(cells) if not could_be_either(cell)]
    shown = {mark for cell in clear if (mark := _own_mark(cell))}
    if len(shown) == 1:
        return shown.pop()
    has_commas = any("," in cell for cell in cells if could_be_either(cell))
    has_points = any("." in cell for cell in cells if could_be_either(cell))
    whole = [abs(float(cell)) for cell in clear if cell.lstrip("-+").isdecimal()]
    are_large = bool(whole) and statistics.median(whole) >= _LARGE
    if shown or (has_commas and has_points):
        return None
    if has_commas:
        return "point" if are_large else None
    return None if has_points and are_large else "point"


def number_in(cell: str, mark: DecimalMark | None) -> float:
    """`mark` counts only where the cell could be read either way. What is no number gives infinity."""
    text = _tidy(cell)
    if (_own_mark(text) or mark) == "comma":
        text = text.replace(".", "").replace(",", ".") if _WITH_COMMA.fullmatch(text) else text
    elif _WITH_POINT.fullmatch(text):
        text = text.replace(",", "")
    try:
        return float(text)
    except ValueError:
        return math.inf


def words_for(cells: Collection[str]) -> Mapping[str, float]:
    """What each word means in this column. Beside F, P is a pass; among Inspect's C, I and N, it is half right."""
    spelt = {cell.casefold() for cell in cells}
    is_pass_or_fail = "f" in spelt and spelt.isdisjoint({"c", "i"})
    return _ANSWERS | _VERDICTS | ({"p": 1.0} if is_pass_or_fail else {})


def are_verdicts(cells: Collection[str]) -> bool:
    return any(cell.casefold() in _VERDICTS for cell in set(cells))


def is_percentage(cell: str) -> bool:
    return cell.endswith("%")


def figure_of(cell: str) -> str:
    return cell.removesuffix("%").rstrip()


def score_in(cell: str, words: Mapping[str, float], mark: DecimalMark | None) -> float:
    """NaN where there is none, and infinity for what is no score. A percentage gives its share of 1."""
    word = cell.casefold()
    if word in _NOTHING:
        return math.nan
    if word in words:
        return words[word]
    number = number_in(figure_of(word), mark)
    return number / 100 if is_percentage(word) else number


def _own_mark(text: str) -> DecimalMark | None:
    fits_point = bool(_WITH_POINT.fullmatch(text))
    fits_comma = bool(_WITH_COMMA.fullmatch(text))
    if fits_point == fits_comma:
        return None
    return "point" if fits_point else "comma"


def _tidy(cell: str) -> str:
    return _SPACED_THOUSANDS.sub("", cell.translate(_IN_ASCII))
