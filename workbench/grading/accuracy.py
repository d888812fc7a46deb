"""Accuracy: whether a reply gives the item's right answer. There is one grader for each form of answer."""

import functools
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from pydantic import Field

from workbench.grading.case import Case, FrozenItem
from workbench.grading.measure import Check
from workbench.grading.reading.choice import read_choice
from workbench.grading.reading.label import LabelReader
from workbench.grading.reading.number import read_number, spell
from workbench.grading.reading.text import matches_text
from workbench.grading.scores import Score
from workbench.system.phrasing import listing, shorten
from workbench.system.records import Strict

_EDGE = 10_000  # characters; a reply may be megabytes long, and its answer is at the start or at the end
_UNREADABLE = Score("invalid", 0.0)


class Grading(Strict):
    """How strictly an answer is read."""

    synonyms: dict[str, list[str]] = {}
    tolerance: float = Field(default=0.0, ge=0)
    match: Literal["contains", "exact"] = "contains"


class Accuracy(Check):
    """A reply with no answer, or with two, is `invalid`, and counts as wrong."""

    words = ("incorrect", "correct")

    name: str = "Accuracy"
    kind: str = "accuracy"
    grading: Grading = Grading()
    labels: list[str] = []

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        if case.finish == "refused":
            return _UNREADABLE
        text = case.text
        if len(text) > 2 * _EDGE:
            text = f"{text[:_EDGE]}\n{text[-_EDGE:]}"
        return self._graded(text, case.item)

    def explain(self, parsed: str) -> str:
        return f"read as “{parsed}”" if len(parsed) <= 24 else ""

    def _graded(self, text: str, item: FrozenItem) -> Score:
        raise NotImplementedError


class ChoiceAccuracy(Accuracy):
    @property
    def meaning(self) -> str:
        return "The reply picks the right option."

    def _graded(self, text: str, item: FrozenItem) -> Score:
        letter = read_choice(text, item.choices)
        if letter is None:
            return _UNREADABLE
        # By their text, since two options may be the same.
        return self.score(item.choices[letter] == item.choices.get(item.target or ""), letter)


class LabelAccuracy(Accuracy):
    @property
    def meaning(self) -> str:
        others = [
            f"; {label} also as {listing(words, 'or')}" for label, words in self.grading.synonyms.items() if words
        ]
        return f"The reply gives the right label{''.join(others)}."

    @functools.cached_property
    def _reader(self) -> LabelReader:
        return LabelReader(self.labels, self.grading.synonyms)

    def _graded(self, text: str, item: FrozenItem) -> Score:
        label = self._reader.read(text)
        return _UNREADABLE if label is None else self.score(label == item.target, label)


class NumberAccuracy(Accuracy):
    @property
    def meaning(self) -> str:
        leeway = f", give or take {self.grading.tolerance:g}" if self.grading.tolerance else ""
        return f"The reply's final number is the right one{leeway}."

    def _graded(self, text: str, item: FrozenItem) -> Score:
        number = read_number(text)
        if number is None:
            return _UNREADABLE
        wanted = read_number(item.target or "")
        right = wanted is not None and abs(number - wanted) <= Fraction(str(self.grading.tolerance))
        return self.score(right, spell(number))


class TextAccuracy(Accuracy):
    @property
    def meaning(self) -> str:
        if self.grading.match == "exact":
            return "The reply is the right answer and nothing more."
        return "The reply contains the right answer."

    def _graded(self, text: str, item: FrozenItem) -> Score:
        parsed = shorten(text, 200)
        if not parsed:
            return _UNREADABLE
        return self.score(matches_text(text, item.target or "", exact=self.grading.match == "exact"), parsed)
