"""What every task tells of itself."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal

from workbench.datasets import Roles, Table
from workbench.datasets.table import ShownNumber
from workbench.grading import Measure
from workbench.grading.accuracy import Grading
from workbench.grading.rating import Judging
from workbench.prompts import Template

TaskName = Literal["choice", "label", "number", "text", "judge", "open"]


@dataclass(frozen=True, slots=True)
class RowMeaning:
    """What a task makes of one row."""

    target: str | None  # None when the row has no usable right answer
    fields: dict[str, Any] = field(default_factory=dict)  # for templates, beside the columns
    choices: dict[str, str] = field(default_factory=dict)
    turns: Sequence[str] = ()  # the text of each, if the task knows conversations
    whole_question: str = ""  # as the data has it, if the options were taken off its end


class Task:
    """What the model must do with an item: what the data needs, the plain wording, and how a reply is scored."""

    name: ClassVar[TaskName]
    title: ClassVar[str]  # it completes "The model must"
    instruction: ClassVar[str] = ""  # of the plain wording
    material: ClassVar[str]  # the item, in the plain wording
    reply_tokens: ClassVar[int]  # a guess that stands until some replies are in

    own_fields: ClassVar[tuple[str, ...]] = ()  # those that it adds to the columns

    has_right_answers: ClassVar[bool] = False
    has_options: ClassVar[bool] = False
    has_labels: ClassVar[bool] = False
    has_turns: ClassVar[bool] = False
    uses_target: ClassVar[bool] = True  # whether a spare column may be taken for a right or a reference answer
    shows_neutral_wording: ClassVar[bool] = False  # to its judge, whichever wording the model saw

    def meaning_of(self, row: Mapping[str, str], roles: Roles, labels: Mapping[str, str]) -> RowMeaning:
        """`labels` has each label under its casefolded spelling."""
        raise NotImplementedError

    def can_ask(self, target: str | None, turns: Sequence[str]) -> bool:
        raise NotImplementedError

    def lacking_column(self, roles: Roles) -> str | None:
        """The role that it cannot do without and that no column has, with what to do about it."""
        raise NotImplementedError

    def role_warnings(self, table: Table, roles: Roles, settled: Collection[str]) -> list[str]:
        raise NotImplementedError

    def own_measure(self, grading: Grading, judging: Judging, labels: Sequence[str]) -> Measure | None:
        raise NotImplementedError

    def answer_for(self, target: str | None, turn: int) -> str:
        """The right or reference answer to show beside that turn."""
        return target or ""

    def sheet_answer(self, cell: ShownNumber) -> str:
        """What to keep of a right answer that has a spreadsheet's format. Labels and options count as shown."""
        return cell

    def with_sheet_answers(self, table: Table, roles: Roles) -> Table:
        """A saved cell is plain text, so a right answer's value has to be written into it."""
        if roles.target is None or roles.target not in table.columns:
            return table
        place = table.columns.index(roles.target)
        if not any(isinstance(row[place], ShownNumber) for row in table.rows):
            return table
        rows = []
        for row in table.rows:
            cell = row[place]
            if isinstance(cell, ShownNumber):
                row = [*row[:place], self.sheet_answer(cell), *row[place + 1 :]]
            rows.append(row)
        return replace(table, rows=rows)

    def plain_template(self, roles: Roles | None) -> Template:
        """The baseline that a new experiment starts from."""
        context = "Context: {{ context }}\n" if roles and roles.context else ""
        if roles and roles.attachment and not roles.question:
            instruction = self.instruction.replace("the text", "the picture") or "Describe the picture."
            return Template(user=f"{instruction}\n\n{context}".strip())
        return Template(user=f"{self.instruction}\n\n{context}{self.material}".lstrip())
