"""A reply and its target, to a status."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from workbench.grading.reading.choice import read_choice
from workbench.grading.reading.label import LabelReader
from workbench.grading.reading.number import read_number, spell
from workbench.grading.reading.text import matches_text
from workbench.system.phrasing import shorten

_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>", re.IGNORECASE)
_REASONING_START = re.compile(r"<(?:think|thinking|reasoning)>", re.IGNORECASE)
# A reply may be megabytes long. Its answer is at the start or at the end.
_EDGE = 10_000


@dataclass(frozen=True, slots=True)
class Grade:
    status: Literal["correct", "incorrect", "invalid"]
    parsed: str | None = None


def without_reasoning(reply: str) -> str:
    """Some servers leave out the opening tag; a reply cut short leaves out the closing one."""
    return _REASONING_START.split(_REASONING_END.split(reply)[-1])[0].strip()


class Grader:
    def __init__(
        self,
        task: str,
        *,
        labels: Sequence[str] = (),
        synonyms: Mapping[str, Sequence[str]] | None = None,
        tolerance: float = 0,
        match: str = "contains",
    ) -> None:
        self._task, self._exact = task, match == "exact"
        self._tolerance = Fraction(str(tolerance))
        self._labels = LabelReader(labels, synonyms or {})

    def grade(self, reply: str, target: str, choices: Mapping[str, str]) -> Grade:
        text = without_reasoning(reply)
        if len(text) > 2 * _EDGE:
            text = f"{text[:_EDGE]}\n{text[-_EDGE:]}"
        if self._task == "text":
            parsed, right = shorten(text, 200) or None, matches_text(text, target, exact=self._exact)
        elif self._task == "number":
            number, wanted = read_number(text), read_number(target)
            parsed = None if number is None else spell(number)
            right = number is not None and wanted is not None and abs(number - wanted) <= self._tolerance
        else:
            parsed = read_choice(text, choices) if self._task == "choice" else self._labels.read(text)
            twins = parsed in choices and choices[str(parsed)] == choices.get(target)  # the same text twice
            right = parsed == target or twins
        if parsed is None:
            return Grade("invalid")
        return Grade("correct" if right else "incorrect", parsed)

    def can_grade(self, target: str | None) -> bool:
        if self._task == "judge":
            return True
        return target is not None and (self._task != "number" or read_number(target) is not None)
