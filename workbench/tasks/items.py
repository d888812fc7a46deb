"""Rows as items: the fields that a template sees, and the target that it must not."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from workbench.chat import NO_ENCLOSURES, Enclosures
from workbench.datasets import Roles
from workbench.datasets.cells import field_name, turns_in
from workbench.datasets.choices import question_text
from workbench.prompts import Template, fields_used
from workbench.system.text.phrases import listing
from workbench.tasks.enclosures import enclosures_in
from workbench.tasks.known import TASKS
from workbench.tasks.task import TaskName


@dataclass(frozen=True, slots=True)
class Item:
    """One row of the data, as templates and graders see it."""

    id: str
    cells: Sequence[str]
    fields: dict[str, Any]
    target: str | None  # None when the row has no usable right answer
    group: str | None
    choices: dict[str, str]
    turns: tuple[str, ...]  # the text of each
    whole_question: dict[str, str]  # under each of its names, if the options were taken off its end
    enclosures: Enclosures = NO_ENCLOSURES

    def fields_for(self, template: Template) -> dict[str, Any]:
        """A wording that has no place for the options leaves them in the question."""
        if self.whole_question and not _shows_options(template.text):
            return self.fields | self.whole_question
        return self.fields


@functools.lru_cache(maxsize=256)
def _shows_options(template: str) -> bool:
    return bool(fields_used(template) & {"options", "choices"})


class ItemMaker:
    """Makes items of rows, by their columns' roles and the task."""

    def __init__(self, columns: Sequence[str], roles: Roles, task: TaskName, labels: Sequence[str] = ()) -> None:
        self._columns = columns
        self._roles = roles
        self._task = TASKS[task]
        self._labels = {label.casefold(): label for label in labels}
        hidden = {roles.target, *roles.enclosures()}
        self._names = {name: column for name, column in template_names(columns).items() if column not in hidden}
        # A column of the same name takes the place of these.
        self._defaults: dict[str, Any] = {}
        if self._task.has_labels:
            self._defaults["labels"] = listing(labels, "or")
        if roles.attachment:
            self._defaults["question"] = ""  # a picture may be all that is asked about
        if self._task.has_options:
            self._defaults["context"] = ""

    @property
    def text_fields(self) -> set[str]:
        """Every name under which a template may ask for the item's text."""
        return {"question", field_name(self._roles.question or "question")}

    def field_names(self) -> list[str]:
        """The names to offer in the editor, the most useful first."""
        names = []
        if self._roles.context:
            names.append("context")
        if self._roles.question:
            names.append("question")
        return list(dict.fromkeys([*names, *self._task.own_fields, *self._names]))

    def known_fields(self) -> list[str]:
        """All that a template may use."""
        return list(self.make("", [""] * len(self._columns)).fields)

    def id_of(self, position: int, cells: Sequence[str]) -> str:
        column = self._roles.id
        return (cells[self._columns.index(column)].strip() if column else "") or str(position + 1)

    def make(self, item_id: str, cells: Sequence[str]) -> Item:
        roles = self._roles
        row = dict(zip(self._columns, cells, strict=True))
        fields = self._defaults | {name: row[column] for name, column in self._names.items()}
        if roles.question and roles.question != roles.target:
            fields["question"] = row[roles.question] if roles.history else question_text(row[roles.question])
        if roles.context and roles.context != roles.target:
            fields["context"] = "\n".join(turns_in(row[roles.context]))  # a passage may come as a list of sentences
        meaning = self._task.meaning_of(row, roles, self._labels)
        turns = tuple(meaning.turns) or (fields.get("question", ""),)
        group = row[roles.group].strip() if roles.group else None
        fields |= meaning.fields
        if self._task.has_turns and roles.question:  # its cell may be a list of turns
            fields |= dict.fromkeys(self.text_fields, turns[0])
        whole = dict.fromkeys(self.text_fields, meaning.whole_question) if meaning.whole_question else {}
        return Item(
            id=item_id,
            cells=cells,
            fields=fields,
            target=meaning.target or None,
            group=group or None,
            choices=meaning.choices,
            turns=turns,
            whole_question=whole,
            enclosures=enclosures_in(row, roles) if roles.enclosures() else NO_ENCLOSURES,
        )

    def own_texts(self, cells: Sequence[str]) -> list[str]:
        """Each turn as the item itself has it, the first with its context and options. The target is never in it."""
        item = self.make("", cells)
        if not self._roles.question and not self._roles.attachment:
            return ["\n".join(f"{column}: {item.fields[name]}" for name, column in self._names.items())]
        context = item.fields.get("context", "") if self._roles.context else ""
        options = "\n".join(f"{letter}: {text}" for letter, text in item.choices.items())
        return ["\n\n".join(filter(None, [context, item.turns[0], options])), *item.turns[1:]]


def places_of_fields(columns: Sequence[str], roles: Roles) -> dict[str, int]:
    """For measures, which may read any column: its place under its own name, a template's name and its role's."""
    places = {column: place for place, column in enumerate(columns)}
    others = template_names(columns) | {"question": roles.question, "context": roles.context}
    return {name: places[column] for name, column in others.items() if column in places} | places


def template_names(columns: Sequence[str]) -> dict[str, str]:
    """Each column under the name by which a template knows it."""
    names: dict[str, str] = {}
    for column in sorted(columns, key=lambda name: field_name(name) != name):  # exact names go first
        name = field_name(column)
        while name in names:
            name += "_"
        names[name] = column
    return names
