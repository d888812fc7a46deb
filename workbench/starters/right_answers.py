"""Whether pasted prompts are graded against a column of right answers, or by the usual judge."""

from workbench.datasets import Table
from workbench.datasets.roles.column_names import names_an_answer, plain
from workbench.experiments.design import Design
from workbench.grading import Measure
from workbench.grading.measures.preference import Preference
from workbench.starters.ready_made import with_dataset
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.tasks import TASKS
from workbench.tasks.guessing import are_prose, guess_roles_and_task

_ROWS_LOOKED_AT = 2000
_QUESTION = "Which reply would serve the person who wrote the input better?"


def usual_measure(reference: str | None = None) -> Preference:
    """`reference` is a column of right answers, for the judge to see."""
    if reference is None:
        return Preference(question=_QUESTION)
    return Preference(question=f"{_QUESTION} A right answer is given as “{reference}”.", columns=[reference])


def with_inputs(workspace: Workspace, design: Design, id: int, *, is_just_imported: bool = False) -> Design:
    """Its right answers count if the user marked them just now, or if their column's name says what they are."""
    chosen = with_dataset(workspace, design, id, "open")
    if right_answers_of(workspace, design):
        chosen = with_right_answers(workspace, chosen, None)
    roles = workspace.datasets.get(id).body.roles
    has_turns = roles.follow_up or plain(roles.question or "") == "turns"  # no one answer could grade them
    if roles.target and (is_just_imported or (names_an_answer(roles.target) and not has_turns)):
        return with_right_answers(workspace, chosen, roles.target)
    return chosen


def right_answers_of(workspace: Workspace, design: Design) -> str | None:
    """The column that replies are graded against, or that the usual judge is given."""
    entry = workspace.datasets.find(design.dataset)
    target = entry.body.roles.target if entry else None
    is_used = TASKS[design.task].has_right_answers or usual_measure(target) in design.measures
    return target if is_used else None


def with_right_answers(workspace: Workspace, design: Design, column: str | None) -> Design:
    """Replies are graded against that column, which takes the place of the usual judge; or with None, by a judge.

    Right answers in whole sentences are given to the judge, since no reply would match them.
    """
    if column is None:
        return _judged(design, None)
    entry = workspace.datasets.get(design.dataset)
    dataset = entry.body
    if column == dataset.roles.question:
        raise UserError(f"“{column}” is the input. Choose another column for the right answer.")
    table = Table(dataset.columns, workspace.datasets.page(entry.id, 0, _ROWS_LOOKED_AT))
    roles, task = dataset.roles, dataset.task
    if column != roles.target or not TASKS[task].has_right_answers:
        kept = dict(roles) if roles.enclosures() else {"question": roles.question}
        roles, task = guess_roles_and_task(table, kept | {"target": column})
        task = task if TASKS[task].has_right_answers else "text"
    if task == "text" and are_prose(list(filter(None, table.column(column)))):
        if column != dataset.roles.target:
            workspace.datasets.set_roles(entry.id, roles, "judge")
        return _judged(design, column)
    workspace.datasets.set_roles(entry.id, roles, task)
    measures = [measure for measure in design.measures if not _is_usual(measure)]
    return design.but(task=task, measures=measures, main_measure=None)


def without_right_answers(workspace: Workspace, design: Design) -> Design:
    """The user says that there are none, so a column that was only guessed to hold them is a plain one again."""
    entry = workspace.datasets.get(design.dataset)
    roles = entry.body.roles
    if roles.target and not roles.options and not names_an_answer(roles.target):
        workspace.datasets.set_roles(entry.id, roles.model_copy(update={"target": None}), "open")
    return _judged(design, None)


def _judged(design: Design, reference: str | None) -> Design:
    usual = usual_measure(reference)
    measures = [usual if _is_usual(measure) else measure for measure in design.measures]
    has_own = any(not measure.must_pass for measure in measures)
    is_needed = usual not in measures and (reference is not None or not has_own)
    return design.but(task="open", measures=[usual, *measures] if is_needed else measures)


def _is_usual(measure: Measure) -> bool:
    return isinstance(measure, Preference) and measure == usual_measure(next(iter(measure.columns), None))
