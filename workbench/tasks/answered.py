"""The tasks whose items have a right answer."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

from workbench.datasets import Roles, Table
from workbench.datasets.choices import LETTERS, final_answer, options_of, right_option, split_question
from workbench.datasets.roles.doubts import option_doubts
from workbench.datasets.table import ShownNumber
from workbench.grading.accuracy import Accuracy, ChoiceAccuracy, Grading, LabelAccuracy, NumberAccuracy, TextAccuracy
from workbench.grading.rating import Judging
from workbench.grading.readers.number import read_number
from workbench.tasks.sheet_answers import number_answer, text_answer
from workbench.tasks.task import RowMeaning, Task


class _Answered(Task):
    has_right_answers = True
    accuracy: ClassVar[type[Accuracy]]

    def meaning_of(self, row: Mapping[str, str], roles: Roles, labels: Mapping[str, str]) -> RowMeaning:
        return RowMeaning(_answer_in(row, roles))

    def can_ask(self, target: str | None, turns: Sequence[str]) -> bool:
        return target is not None

    def lacking_column(self, roles: Roles) -> str | None:
        return None if roles.target else "the right answer (target). Choose one, or a task that needs none."

    def role_warnings(self, table: Table, roles: Roles, settled: Collection[str]) -> list[str]:
        if not roles.target:
            return ["No column holds the right answers, so choose or add one, or let the model write a reply."]
        if not roles.question and not roles.attachment and "question" not in settled:
            return ["No column was found that holds the questions. Choose one, or check that this is the right file."]
        return []

    def own_measure(self, grading: Grading, judging: Judging, labels: Sequence[str]) -> Accuracy:
        return self.accuracy(grading=grading, labels=list(labels))


class ChoiceTask(_Answered):
    """The reply names one of the item's own options."""

    name = "choice"
    title = "Pick one of several options"
    instruction = "Pick the right option. Use only one of the options given. Reply with its letter."
    material = "Question: {{ question }}\n{{ options }}"
    reply_tokens = 30
    own_fields = ("options",)
    has_options = True
    accuracy = ChoiceAccuracy

    def meaning_of(self, row: Mapping[str, str], roles: Roles, labels: Mapping[str, str]) -> RowMeaning:
        options = options_of(row, roles)
        choices = {letter: option.text for letter, option in zip(LETTERS, options, strict=False)}
        lines = "\n".join(f"{letter}: {text}" for letter, text in choices.items())
        index = right_option(row, roles, options, roles.target_form) if len(options) > 1 else None
        target = None if index is None else LETTERS[index]
        fields = {"choices": choices, "options": lines}
        if roles.question and roles.options == (roles.question,):
            stem, ending = split_question(row[roles.question])
            if ending:
                return RowMeaning(target, fields | {"question": stem}, choices, whole_question=row[roles.question])
        return RowMeaning(target, fields, choices)

    def lacking_column(self, roles: Roles) -> str | None:
        if roles.target and not roles.options:
            return "the options. Mark them, or choose another task."
        return super().lacking_column(roles)

    def role_warnings(self, table: Table, roles: Roles, settled: Collection[str]) -> list[str]:
        return super().role_warnings(table, roles, settled) + option_doubts(table, roles, settled)


class LabelTask(_Answered):
    """The reply names one of the labels that all items share."""

    name = "label"
    title = "Give one of a few labels"
    instruction = "Classify the text as {{ labels }}. Choose the label that fits best. Reply with the label alone."
    material = "Text: {{ question }}"
    reply_tokens = 15
    own_fields = ("labels",)
    has_labels = True
    accuracy = LabelAccuracy

    def meaning_of(self, row: Mapping[str, str], roles: Roles, labels: Mapping[str, str]) -> RowMeaning:
        return RowMeaning(labels.get(_answer_in(row, roles).casefold()))


class NumberTask(_Answered):
    """The reply ends in a number, which is right or wrong."""

    name = "number"
    title = "Work out a number"
    instruction = "Solve the problem. Work through it step by step. End with the final number."
    material = "Problem: {{ question }}"
    reply_tokens = 200
    accuracy = NumberAccuracy

    def can_ask(self, target: str | None, turns: Sequence[str]) -> bool:
        return target is not None and read_number(target) is not None

    def sheet_answer(self, cell: ShownNumber) -> str:
        return number_answer(cell)


class TextTask(_Answered):
    """The reply is a few words, which are matched against the right answer."""

    name = "text"
    title = "Give a short answer in words"
    instruction = "Answer the question. Keep the answer short."
    material = "Question: {{ question }}"
    reply_tokens = 50
    accuracy = TextAccuracy

    def sheet_answer(self, cell: ShownNumber) -> str:
        return text_answer(cell)


def _answer_in(row: Mapping[str, str], roles: Roles) -> str:
    return final_answer(row[roles.target]) if roles.target else ""
