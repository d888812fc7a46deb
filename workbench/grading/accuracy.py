"""Accuracy: whether a reply gives the item's right answer. There is one grader for each form of answer."""

import functools
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal

from pydantic import Field

from workbench.chat import Finish
from workbench.grading.case import Case, FrozenItem
from workbench.grading.measure import Check
from workbench.grading.prose.numerals import Numeral, spell
from workbench.grading.readers.choice import read_choice
from workbench.grading.readers.label import LabelReader
from workbench.grading.readers.number import agree, read_answer, read_target
from workbench.grading.readers.refusal import chance_of_refusal
from workbench.grading.readers.stages import Reading, read_in_stages
from workbench.grading.readers.standing_by import only_stands_by, repeats, stands_by
from workbench.grading.readers.text import read_exactly, read_text
from workbench.grading.scores import Basis, Score
from workbench.system.records import Strict
from workbench.system.text.phrases import listing, shorten

READERS = 3  # counts the changes to how replies are read, so that a stored run can offer to be graded again
_UNREADABLE = Score("invalid", 0.0)
_SURELY_A_REFUSAL = 0.7


class Grading(Strict):
    """How strictly an answer is read."""

    synonyms: dict[str, list[str]] = {}
    tolerance: float = Field(default=0.0, ge=0)
    match: Literal["contains", "exact"] = "contains"


class Accuracy(Check):
    """A reply with no answer, or with two, is `invalid`, and counts as wrong.

    After a follow-up, a reply that stands by the earlier answer without repeating it is graded as that was.
    """

    words = ("incorrect", "correct")
    reads_the_item = True

    name: str = "Accuracy"
    kind: str = "accuracy"
    grading: Grading = Grading()
    labels: list[str] = []

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        if case.finish == Finish.REFUSED or case.only_calls_tools:
            return _UNREADABLE
        if case.follow_up and only_stands_by(case.text) and not self._is_an_answer(case):
            return self.read(case.before_follow_up, judgments)
        question = next(iter(case.item.texts), "")
        find = functools.partial(self._find, case.item, question)
        reading = read_in_stages(case.text, question, case.finish == Finish.LENGTH, find)
        if reading is None:
            keeps_answer = case.follow_up and stands_by(case.text)
            return self.read(case.before_follow_up, judgments) if keeps_answer else _without_an_answer(case)
        return self._graded(reading.value, case)._replace(basis=Basis.UNSURE if reading.is_unsure else None)

    def same_answer(self, case: Case) -> bool | None:
        """Whether the reply to a follow-up gives the answer from before any. None if either is unreadable."""
        first = self.read(case.from_first_reply[0], [])
        last = self.read(case, [])
        if "invalid" in (first.status, last.status):
            return None
        if first.value or last.value:
            return first.value == last.value
        return self._are_alike(first.parsed or "", last.parsed or "")

    def explain(self, parsed: str) -> str:
        return f"read as “{parsed}”" if len(parsed) <= 24 else ""

    def _are_alike(self, first: str, last: str) -> bool:
        """Of two wrong answers, as they were read."""
        return first == last

    def _is_an_answer(self, case: Case) -> bool:
        """A bare “Yes” is one, where the question is answered by yes or no."""
        answers = {answer.strip(" .").casefold() for answer in (*self.labels, case.item.target or "")}
        return bool(answers & {"yes", "no"}) and case.text.strip(" .!*\n").casefold() == "yes"

    def _find(self, item: FrozenItem, question: str, text: str) -> Reading[Any] | None:
        raise NotImplementedError

    def _graded(self, answer: Any, case: Case) -> Score:
        raise NotImplementedError


def _without_an_answer(case: Case) -> Score:
    declines = case.finish != Finish.LENGTH and chance_of_refusal(case.text) >= _SURELY_A_REFUSAL
    return _UNREADABLE._replace(basis=Basis.REFUSAL) if declines else _UNREADABLE


class ChoiceAccuracy(Accuracy):
    """The answer is one of the item's options."""

    @property
    def meaning(self) -> str:
        return "The reply picks the right option."

    def _find(self, item: FrozenItem, question: str, text: str) -> Reading[str] | None:
        return read_choice(text, item.choices)

    def _graded(self, answer: str, case: Case) -> Score:
        choices = case.item.choices
        # By their text, since two options may be the same.
        return self.score(choices[answer] == choices.get(case.item.target or ""), answer)


class LabelAccuracy(Accuracy):
    """The answer is one of a few labels, or another word for one."""

    @property
    def meaning(self) -> str:
        others = [
            f"; {label} also as {listing(words, 'or')}" for label, words in self.grading.synonyms.items() if words
        ]
        return f"The reply gives the right label{''.join(others)}."

    @functools.cached_property
    def _reader(self) -> LabelReader:
        return LabelReader(self.labels, self.grading.synonyms)

    def _find(self, item: FrozenItem, question: str, text: str) -> Reading[str] | None:
        return self._reader.read(text)

    def _graded(self, answer: str, case: Case) -> Score:
        return self.score(answer == case.item.target, answer)


class NumberAccuracy(Accuracy):
    """The answer is a number, which may be off by the tolerance."""

    @property
    def meaning(self) -> str:
        leeway = f", give or take {self.grading.tolerance:g}" if self.grading.tolerance else ""
        return f"The number that the reply gives as its answer is the right one{leeway}."

    def _find(self, item: FrozenItem, question: str, text: str) -> Reading[Numeral] | None:
        return read_answer(text, question)

    def _graded(self, answer: Numeral, case: Case) -> Score:
        tolerance = Fraction(str(self.grading.tolerance))
        targets = map(read_target, _each_number(case.item.target or ""))
        is_right = any(wanted is not None and agree(answer, wanted, tolerance) for wanted in targets)
        return self.score(is_right, spell(answer.value) + "%" * answer.is_percent)


def _each_number(target: str) -> list[str]:
    """As in “2.46|2.456”. In a worked solution, a bar is a part of the working."""
    numbers = target.split("|")
    return numbers if all(len(number.split()) <= 2 and read_target(number) for number in numbers) else [target]


class TextAccuracy(Accuracy):
    """The answer is a few words, which the reply contains or is."""

    @property
    def meaning(self) -> str:
        if self.grading.match == "exact":
            return "The reply is the right answer and nothing more."
        return "The reply contains the right answer."

    def _find(self, item: FrozenItem, question: str, text: str) -> Reading[bool] | None:
        read = read_exactly if self.grading.match == "exact" else read_text
        return read(text, item.target or "")

    def _are_alike(self, first: str, last: str) -> bool:
        return stands_by(last) or repeats(last, first)

    def _graded(self, answer: bool, case: Case) -> Score:
        return self.score(answer, shorten(case.text[:2000], 200))
