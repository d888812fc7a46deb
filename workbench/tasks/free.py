"""The tasks that are answered freely, in one turn or several."""

from collections.abc import Collection, Mapping, Sequence

from workbench.datasets import Roles, Table
from workbench.datasets.cells import turns_in
from workbench.grading.accuracy import Grading
from workbench.grading.rating import Judging, Rating, reference_of
from workbench.tasks.task import RowMeaning, Task


class _Free(Task):
    material = "{{ question }}"
    reply_tokens = 400
    has_turns = True

    def meaning_of(self, row: Mapping[str, str], roles: Roles, labels: Mapping[str, str]) -> RowMeaning:
        question = row[roles.question] if roles.question else ""
        turns = [question] if roles.history else turns_in(question)  # a customer may have pasted a list
        if roles.follow_up and row[roles.follow_up].strip():
            turns.append(row[roles.follow_up])
        target = row[roles.target].strip() if roles.target else None
        return RowMeaning(target, {"question": turns[0]}, turns=turns)

    def can_ask(self, target: str | None, turns: Sequence[str]) -> bool:
        return all(turn.strip() for turn in turns)

    def lacking_column(self, roles: Roles) -> str | None:
        return None if roles.question or roles.attachment else "the question. Choose one."

    def role_warnings(self, table: Table, roles: Roles, settled: Collection[str]) -> list[str]:
        return [] if roles.question or roles.attachment else ["Choose the column that holds the questions."]

    def answer_for(self, target: str | None, turn: int) -> str:
        return reference_of(target, turn)


class JudgedTask(_Free):
    """The reply is free, and a judge rates it."""

    name = "judge"
    title = "Write a reply, rated by a judge"
    shows_neutral_wording = True

    def own_measure(self, grading: Grading, judging: Judging, labels: Sequence[str]) -> Rating:
        return Rating(judging=judging)


class OpenTask(_Free):
    """The reply is free, and only the added measures score it."""

    name = "open"
    title = "Write a reply"
    uses_target = False

    def own_measure(self, grading: Grading, judging: Judging, labels: Sequence[str]) -> None:
        return None
