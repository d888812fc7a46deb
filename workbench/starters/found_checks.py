"""Carries the checks that were made of a run's failures into the work that follows that run."""

from workbench.experiments.design import Design
from workbench.experiments.design.worksheets import find_worksheet
from workbench.grading.measures.questions import JudgeCheck
from workbench.store import Workspace


def with_found_checks(workspace: Workspace, run: int, design: Design) -> Design:
    """As their experiment has them now, so one that was removed there stays out."""
    notes = workspace.failure_notes.of(run)
    origin = find_worksheet(workspace, notes.design)
    if origin is None:
        return design
    names = [measure.name for measure in design.all_measures()]
    found = [
        measure
        for measure in origin.design.measures
        if isinstance(measure, JudgeCheck) and notes.has_check(measure.name, measure.question)
    ]
    added = [check for check in found if check.name not in names]
    judge = design.judge or origin.design.judge
    return design.but(measures=[*design.measures, *added], judge=judge) if added and judge else design
