"""Makes a check of a kind of failure. It joins the experiment, and leaves the run that it was found in as it is."""

from workbench.experiments.design.worksheets import add_worksheet, find_worksheet, save_worksheet, worksheet_of
from workbench.experiments.plan import plan_of
from workbench.experiments.plan.leads import fingerprints_of_run
from workbench.grading.measures.questions import JudgeCheck
from workbench.starters.from_run import design_to_run_again, worksheet_of_run
from workbench.starters.model_choice import likely_models
from workbench.store import Workspace
from workbench.store.runs.failure_notes import FoundCheck
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.text.phrases import unused_name


def make_check(workspace: Workspace, run: int, key: str, check: FoundCheck) -> None:
    """Of the kind with that key, in place of any that was made of it before."""
    check = FoundCheck(name=" ".join(check.name.split()), question=check.question.strip())
    if not check.name or not check.question:
        raise UserError("A check needs a name and a question.")
    notes = workspace.failure_notes.of(run)
    with workspace.connection.writing():
        design = notes.design
        if design is None or find_worksheet(workspace, design) is None:
            design = _design_of(workspace, run)
        check = add_check(workspace, design, check, run=run, in_place_of=notes.checks.get(key))
        workspace.failure_notes.save(run, notes.but(design=design, checks=notes.checks | {key: check}))


def add_check(
    workspace: Workspace, id: int, check: FoundCheck, *, run: int, in_place_of: FoundCheck | None = None
) -> FoundCheck:
    """One that was found in `run`, to the design with that id. Gives it with the name that it got there."""
    sheet = worksheet_of(workspace, id)
    design = sheet.design
    replaced = [known.question for known in (check, in_place_of) if known]
    kept = [own for own in design.measures if not (isinstance(own, JudgeCheck) and own.question in replaced)]
    others = design.but(measures=kept).all_measures()
    if len(others) >= limits.MEASURES:
        raise UserError(f"The experiment already has {limits.MEASURES} measures, which is the limit. Remove one first.")
    names = [measure.name for measure in others]
    name = unused_name(check.name, names)
    changed = sheet.with_design(
        measures=[*kept, JudgeCheck(name=name, question=check.question, found_on=fingerprints_of_run(workspace, run))],
        main_measure=design.main_measure if design.main_measure in names else None,
        judge=design.judge or likely_models(workspace)[1],
    )
    save_worksheet(workspace, id, changed)
    return check.but(name=name)


def _design_of(workspace: Workspace, run: int) -> int:
    """A registered one stays as it was planned, so the check goes into a copy."""
    launched = workspace.runs.get(run)
    origin = find_worksheet(workspace, plan_of(launched).design)
    if origin and origin.design.registration:
        return add_worksheet(workspace, launched.name, worksheet_of_run(workspace, run).with_design(registration=None))
    return design_to_run_again(workspace, run)
