"""Adds a case that went wrong to a prompt's inputs. They become its own table, so imported data stays whole."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from workbench.datasets import RECORDED_REPLY, DatasetError, ReadOptions, Roles, Table, read_pasted_data
from workbench.datasets.table import Row
from workbench.experiments.design.placeholders import variants_filled
from workbench.prompts.placeholder import plain_name
from workbench.runs.prompt_links import runs_of_prompt
from workbench.starters.from_prompt import design_with_belongings
from workbench.store import Dataset, Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import unused_name
from workbench.tasks import TASKS
from workbench.tasks.guessing import guess_roles_and_task
from workbench.tasks.items import places_of_fields

_ENCLOSURES = ("history", "attachment", "tools")
_ROLES = ("question", "context", "target", *_ENCLOSURES)


@dataclass(frozen=True, slots=True)
class Cases:
    """Rows from anywhere, with what their columns mean."""

    columns: Sequence[str]
    roles: Roles
    rows: Sequence[Row]


@dataclass(frozen=True, slots=True)
class AddedInputs:
    """What became of some cases."""

    prompt: int
    dataset: int
    rows: list[Row]  # those that were not there already
    total: int
    unfilled: list[str]  # the columns that the prompt or its checks need, and that a new row has nothing for
    is_new_table: bool
    lacks_last_reply: bool = False  # the conversation ended with one, which is no part of an input


class _NothingNew(Exception):
    """Undoes what was made ready for the cases."""


def pasted_case(text: str, progress: Progress) -> Cases:
    """A conversation with lines such as “Customer: …”, or else one message."""
    if not text.strip():
        raise UserError("Paste a message or a conversation first.")
    cell = io.StringIO()
    csv.writer(cell, delimiter="\t", quoting=csv.QUOTE_ALL).writerows([["text"], [text.strip()]])
    try:
        table = read_pasted_data(cell.getvalue(), ReadOptions(), progress)
    except DatasetError:
        table = Table([], [])
    if table.log is None:
        return Cases(["question"], Roles(question="question"), [[text.strip()]])
    return Cases(table.columns, guess_roles_and_task(table, task="open")[0], list(table.rows))


def add_inputs(workspace: Workspace, prompt: int, cases: Cases) -> AddedInputs:
    if cases.roles.question not in cases.columns:
        raise UserError("No column of this data is marked as the input. Mark one under Data.")
    place = cases.columns.index(cases.roles.question)
    if not any(row[place].strip() for row in cases.rows) and not cases.roles.attachment:
        raise UserError("There is no input in it. Choose a row that has a message.")
    with suppress(_NothingNew), workspace.connection.writing():
        added = _add(workspace, prompt, cases, place)
        if not added.rows:
            raise _NothingNew
    return added


def _add(workspace: Workspace, prompt: int, cases: Cases, place: int) -> AddedInputs:
    datasets = workspace.datasets
    own = datasets.find(workspace.templates.inputs_of(prompt))
    id = own.id if own else _own_table(workspace, prompt, cases)
    _make_room(workspace, id, cases)
    dataset = datasets.get(id).body
    needed = _needed_places(workspace, prompt, dataset)
    known = list(datasets.rows(id))
    added: list[Row] = []
    for cells in cases.rows:
        row = _fitted(cells, cases, dataset)
        is_empty = not cells[place].strip() and not cases.roles.attachment
        if not is_empty and not any(_is_same(row, other, dataset, needed) for other in known):
            added.append(_with_own_id(row, known, dataset))
            known.append(added[-1])
    if added:
        datasets.set_rows(id, dataset.rows, added)
    unfilled = [dataset.columns[place] for place in needed if any(not row[place].strip() for row in added)]
    replies = [dict(zip(cases.columns, cells, strict=True)).get(RECORDED_REPLY) for cells in cases.rows]
    return AddedInputs(prompt, id, added, len(known), unfilled, is_new_table=own is None, lacks_last_reply=any(replies))


def take_back(workspace: Workspace, added: AddedInputs) -> None:
    datasets = workspace.datasets
    with workspace.connection.writing():
        rows = list(datasets.rows(added.dataset))
        for position in reversed(range(len(rows))):
            if any(rows[position][: len(row)] == row for row in added.rows):
                datasets.remove_rows(added.dataset, position, 1)
        if added.is_new_table and len(rows) == added.total:
            workspace.templates.set_inputs(added.prompt, None)
            datasets.delete(added.dataset)


def _own_table(workspace: Workspace, prompt: int, cases: Cases) -> int:
    """It starts with the inputs that the prompt was last asked."""
    design = design_with_belongings(workspace, prompt)
    base = workspace.datasets.find(design.dataset) if design else None
    body = Dataset(columns=list(cases.columns), rows=0, roles=cases.roles, task="open", digest="")
    rows: list[Row] = []
    if design and base:
        body = base.body.but(rows=0)
        latest = next(runs_of_prompt(workspace, prompt), None)
        is_sampled = design.sample.size is not None and design.sample.size < base.body.rows
        if latest and is_sampled and latest.plan.source.columns == body.columns:
            rows = [item.cells for item in workspace.runs.frozen_items(latest.run.id, latest.plan.items)]
        else:
            rows = list(workspace.datasets.rows(base.id))
    id = workspace.datasets.add(f"Inputs of {workspace.templates.get(prompt).name}", body)
    workspace.datasets.set_rows(id, 0, rows)
    workspace.templates.set_inputs(prompt, id)
    return id


def _make_room(workspace: Workspace, id: int, cases: Cases) -> None:
    """A conversation that joins single messages needs a column for its earlier turns."""
    for role in _ENCLOSURES:
        column = getattr(cases.roles, role)
        dataset = workspace.datasets.get(id).body
        if column and not getattr(dataset.roles, role) and any(row[cases.columns.index(column)] for row in cases.rows):
            workspace.datasets.add_column(id, column)
            name = workspace.datasets.get(id).body.columns[-1]
            workspace.datasets.set_roles(id, dataset.roles.model_copy(update={role: name}), dataset.task)


def _fitted(cells: Row, cases: Cases, dataset: Dataset) -> Row:
    """Columns are matched by their roles, else by their names."""
    given = dict(zip(cases.columns, cells, strict=True))
    by_name = {plain_name(column): cell for column, cell in given.items()}
    row = {column: by_name.get(plain_name(column), "") for column in dataset.columns}
    for role in _ROLES:
        source = getattr(cases.roles, role)
        target = getattr(dataset.roles, role)
        if target and (source or role in _ENCLOSURES):
            row[target] = given.get(source, "")
    return list(row.values())


def _needed_places(workspace: Workspace, prompt: int, dataset: Dataset) -> list[int]:
    design = design_with_belongings(workspace, prompt)
    if design is None:
        return []
    fields = variants_filled(design, dataset)[0].fields
    fields |= {field for measure in design.measures for field in measure.fields_read}
    if TASKS[design.task].has_right_answers:
        fields.add(dataset.roles.target or "")
    places = places_of_fields(dataset.columns, dataset.roles)
    return sorted({places[field] for field in fields if field in places})


def _is_same(row: Row, other: Row, dataset: Dataset, needed: Sequence[int]) -> bool:
    """A detail that the new row lacks does not make it another input."""
    roles = dataset.roles
    asked = [dataset.columns.index(name) for name in (roles.question, roles.history, roles.attachment) if name]
    given = [place for place in needed if row[place].strip()]
    return all(row[place].split() == other[place].split() for place in (*asked, *given))


def _with_own_id(row: Row, known: Sequence[Row], dataset: Dataset) -> Row:
    if not dataset.roles.id:
        return row
    place = dataset.columns.index(dataset.roles.id)
    id = unused_name(row[place].strip() or "added", {other[place].strip() for other in known})
    return [*row[:place], id, *row[place + 1 :]]
