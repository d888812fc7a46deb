"""Rows as items: the fields that a template sees, and the target that it must not."""

import keyword
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from workbench.datasets.choices import LETTERS, nested, options_of, question_text, target_index
from workbench.datasets.roles import Roles, Task
from workbench.system.phrasing import listing

_RESERVED = {"true", "false", "none", "self", "loop"}  # Jinja2's own words


@dataclass(frozen=True, slots=True)
class Item:
    id: str
    fields: dict[str, Any]
    target: str | None  # None when the row has no usable right answer
    group: str | None
    choices: dict[str, str]
    turns: tuple[str, ...]  # the text of each; only a judged item has more than one


def final_answer(cell: str) -> str:
    """A worked solution gives its result after "####", as in GSM8K."""
    return cell.rpartition("####")[2].strip()


def turns_in(cell: str) -> list[str]:
    """A cell that holds a list of texts has one for each turn."""
    value = nested(cell)
    return list(value) if value and isinstance(value, list) and all(isinstance(each, str) for each in value) else [cell]


def field_name(column: str) -> str:
    """The column's name as a template can spell it."""
    name = re.sub(r"\W+", "_", column).strip("_") or "column"
    return name if name.isidentifier() and not keyword.iskeyword(name) and name.lower() not in _RESERVED else f"_{name}"


def labels_of(targets: Iterable[str]) -> list[str]:
    """One label for each set of spellings that differ only in letter case: the most frequent."""
    labels: dict[str, str] = {}
    for spelling, _ in Counter(map(final_answer, targets)).most_common():
        labels.setdefault(spelling.casefold(), spelling)
    return [label for key, label in sorted(labels.items()) if key]


class ItemMaker:
    def __init__(self, columns: Sequence[str], roles: Roles, task: Task, labels: Sequence[str] = ()) -> None:
        self._columns, self._roles, self._task = columns, roles, task
        self._labels = {label.casefold(): label for label in labels}
        self._label_list = listing(labels, "or")
        self._names: dict[str, str] = {}
        for column in sorted(columns, key=lambda each: field_name(each) != each):  # exact names go first
            name = field_name(column)
            while name in self._names:
                name += "_"
            if column != roles.target:
                self._names[name] = column

    def field_names(self) -> list[str]:
        """The names to offer in the editor, the most useful first."""
        roles = self._roles
        special = {
            "prompt": self._task == "judge",
            "context": bool(roles.context),
            "question": bool(roles.question) and self._task != "judge",
            "options": self._task == "choice",
            "labels": self._task == "label",
        }
        return list(dict.fromkeys([name for name, offered in special.items() if offered] + list(self._names)))

    def id_of(self, position: int, cells: Sequence[str]) -> str:
        column = self._roles.id
        return (cells[self._columns.index(column)].strip() if column else "") or str(position + 1)

    def make(self, item_id: str, cells: Sequence[str]) -> Item:
        row, roles = dict(zip(self._columns, cells, strict=True)), self._roles
        fields: dict[str, Any] = {name: row[column] for name, column in self._names.items()}
        if roles.question and roles.question != roles.target:
            fields["question"] = question_text(row[roles.question])
        if roles.context and roles.context != roles.target:
            fields["context"] = "\n".join(turns_in(row[roles.context]))  # a passage may come as a list of sentences
        target = final_answer(row[roles.target]) if roles.target else None
        choices: dict[str, str] = {}
        turns = [fields.get("question", "")]
        if self._task == "judge":
            turns = turns_in(row[roles.question]) if roles.question else turns
            turns += [row[roles.follow_up]] if roles.follow_up and row[roles.follow_up].strip() else []
            fields["prompt"], target = turns[0], row[roles.target].strip() if roles.target else None
        elif self._task == "choice":
            options = options_of(row, roles)
            choices = {letter: option.text for letter, option in zip(LETTERS, options, strict=False)}
            lines = "\n".join(f"{letter}: {text}" for letter, text in choices.items())
            fields = {"context": "", **fields, "choices": choices, "options": lines}
            index = target_index(target or "", options, roles.target_form) if len(options) > 1 else None
            target = None if index is None else LETTERS[index]
        elif self._task == "label":
            fields.setdefault("labels", self._label_list)
            target = self._labels.get((target or "").casefold())
        group = row[roles.group].strip() if roles.group else None
        return Item(item_id, fields, target or None, group or None, choices, tuple(turns))
