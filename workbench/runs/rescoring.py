"""Grading a run's stored replies, with no new calls."""

from collections.abc import Mapping

from workbench.experiments.plan import plan_of, save_plan
from workbench.experiments.settings import Grading
from workbench.grading import Grade, Grader
from workbench.store import Workspace
from workbench.store.trials import Answered, Verdict
from workbench.system import logs
from workbench.system.progress import Progress


def grade_reply(grader: Grader, text: str, finish: str, target: str, choices: Mapping[str, str]) -> Grade:
    try:
        return Grade("invalid") if finish == "refused" else grader.grade(text, target, choices)
    except Exception as bug:  # else one odd reply would stop the run at every try, and lose the replies beside it
        logs.record_bug(bug)
        return Grade("invalid")


def verdict_of(grader: Grader, trial: Answered) -> Verdict:
    grade = grade_reply(grader, trial.text, trial.finish, trial.target, trial.choices)
    return Verdict(trial.id, grade.status, float(grade.status == "correct"), grade.parsed, trial.reply, trial.reused)


def regrade(workspace: Workspace, run: int, grading: Grading, progress: Progress) -> None:
    """Corrected grades stay. Cancelling changes nothing, so a run is never graded in two ways."""
    plan = plan_of(workspace.runs.get(run)).but(grading=grading)
    grader, verdicts = plan.grader(plan.labels), list[Verdict]()
    while trials := workspace.trials.answered(run, verdicts[-1].id if verdicts else 0, 1000):
        progress.report("Grading again", len(verdicts), plan.trials)
        verdicts += (verdict_of(grader, trial) for trial in trials)
    with workspace.connection.writing():
        workspace.trials.record(verdicts)
        save_plan(workspace, run, plan)


def correct_grade(workspace: Workspace, trial: int, right: bool) -> None:
    workspace.trials.correct(trial, "correct" if right else "incorrect", float(right))


def undo_correction(workspace: Workspace, run: int, trial: int) -> None:
    plan = plan_of(workspace.runs.get(run))
    workspace.trials.forget_correction(trial)
    workspace.trials.record(
        [verdict_of(plan.grader(plan.labels), each) for each in workspace.trials.answered(run, trial - 1, 1)]
    )
