"""Scores that are written as words, letters or percentages."""

import math
from collections.abc import Collection, Mapping

from workbench.datasets.written_numbers import DecimalMark, number_in

_NOTHING = {"", "na", "n/a", "nan", "none", "null", "-", "#n/a", "error", "errored", "skipped"}
_ANSWERS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0, "y": 1.0, "n": 0.0, "t": 1.0, "f": 0.0}
_VERDICTS = {
    **dict.fromkeys(("correct", "c", "pass", "passed"), 1.0),
    **dict.fromkeys(("partial", "p"), 0.5),
    **dict.fromkeys(("incorrect", "i", "invalid", "noanswer", "fail", "failed"), 0.0),
}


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
