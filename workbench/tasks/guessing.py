"""Which task a table is for, where nobody says."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from workbench.datasets import RECORDED_REPLY, Roles, Table, guess_roles
from workbench.datasets.choices import final_answer
from workbench.datasets.roles.column_names import plain
from workbench.datasets.roles.doubts import column_doubts
from workbench.datasets.roles.guesses import is_categorical, sample_rows, wordiness
from workbench.datasets.table import value_of
from workbench.grading import Measure
from workbench.tasks.items import template_names
from workbench.tasks.known import TASKS
from workbench.tasks.task import TaskName

_WORDS_OF_PROSE = 7
_ONE_NUMBER = r"[-+−]?[$€£]? ?[\d,]*[./]?\d+ ?%?"
_NUMBER = re.compile(rf"(?:[^|]+\|)?{_ONE_NUMBER}")  # a sheet's rounded answer is saved before its value


def guess_task(table: Table, roles: Roles) -> TaskName:
    if roles.options:
        return "choice"
    if not roles.target or roles.follow_up or plain(roles.question or "") == "turns":
        return "judge"
    answers = (final_answer(value_of(row[roles.target])) for row in sample_rows(table))
    targets = [answer for answer in answers if answer]
    numeric = bool(targets) and sum(bool(_NUMBER.fullmatch(text)) for text in targets) >= 0.95 * len(targets)
    if is_categorical(targets) and not (numeric and len(set(targets)) > 5):
        return "label"
    if roles.history and are_prose(targets):
        return "judge"
    return "number" if numeric else "text"


def are_prose(answers: list[str]) -> bool:
    """No reply would match such right answers word for word, so a judge has to compare them."""
    return wordiness(answers) >= _WORDS_OF_PROSE


def guess_roles_and_task(
    table: Table, given: Mapping[str, Any] | None = None, task: TaskName | None = None
) -> tuple[Roles, TaskName]:
    """Whatever is given is kept. A task that has no use for a right answer gets none that was not named."""
    if task and not TASKS[task].uses_target:
        given = {"target": None, "options": (), **(given or {})}
    roles = guess_roles(table, given)
    return roles, task or guess_task(table, roles)


def role_warnings(
    table: Table, roles: Roles, task: TaskName, settled: Collection[str] = (), fields: Collection[str] = ()
) -> list[str]:
    """`settled` are the roles that the user chose, and `fields` the names that wordings or measures use."""
    used = {column for name, column in template_names(table.columns).items() if name in fields or column in fields}
    if roles.target and not TASKS[task].uses_target:
        settled = {*settled, "target"}  # nothing is graded against it
    return TASKS[task].role_warnings(table, roles, settled) + column_doubts(table, roles, settled, used)


def question_among(table: Table, fields: Collection[str]) -> str | None:
    """Of the columns that templates use under these names, the one that most looks like the item's text."""
    used = [column for name, column in template_names(table.columns).items() if name in fields]
    used = [column for column in used if column not in (RECORDED_REPLY, *table.roles.values())]
    if len(used) < 2:
        return next(iter(used), None)
    rows = [[row[column] for column in used] for row in sample_rows(table)]
    return guess_roles(Table(used, rows), {"target": None, "options": ()}).question


def task_of_experiment(suggested: TaskName | None, has_judge: bool, measures: Sequence[Measure]) -> TaskName:
    """For an experiment file that names no task. `suggested` is what its data suggests, if it has data."""
    if has_judge and not any(measure.judge_calls for measure in measures):
        return "judge"
    if measures and not TASKS[suggested or "open"].has_right_answers:
        return "open"
    return suggested or "choice"
