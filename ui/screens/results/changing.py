"""Asking how a run should change: its name, its size, its grading or its judge."""

from collections.abc import Callable
from functools import partial

from ui.screens.screen import Screen
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, column, form, label, scrolling
from ui.widgets.grading_form import GradingForm
from ui.widgets.inputs import Number
from ui.widgets.judging_form import JudgingForm
from workbench.experiments.forecast import judging_cost
from workbench.runs.launching import add_items, judge_again
from workbench.runs.rescoring import regrade
from workbench.runs.results import Results
from workbench.system.errors import UserError
from workbench.system.phrasing import count


def ask_for_name(screen: Screen, results: Results) -> None:
    def rename(name: str) -> None:
        assert results.run
        screen.workspace.runs.rename(results.run.id, name)
        screen.enter(results.run.id)

    dialogs.ask_for_name(screen, "Rename the run", results.name, rename)


def ask_for_more_items(screen: Screen, results: Results) -> None:
    run, plan, desk = _at_rest(screen, results), results.plan, screen.desk
    assert plan
    if not (left := plan.source.usable - plan.items) and not plan.stop_early:
        raise UserError(f"This run already uses every item of {plan.source.name}.")

    def add() -> None:
        if desk.consents(dialog, plan.called):
            work = partial(add_items, desk.workspace, desk.services, run, more.number)
            desk.jobs.start(dialog, work, dialog.closing(lambda _: desk.begin(run)), bar=dialog.bar, replaces="add")

    more, dialog = (
        Number(0 if plan.stop_early else 1, left, unit="items"),
        dialogs.Dialog(screen, "Add more items", "Add and run", add),
    )
    more.put(min(left, plan.items))
    about = (
        f"The run has {count(plan.items, 'item')}, and {left:,} more are unused. Each takes "
        f"{count(plan.calls // plan.items, 'call')}; nothing is paid for twice. As you have seen results, the run "
        "will from now on report anytime-valid intervals, which are wider and hold however often you add items."
    )
    dialog.arrange(label(about, "soft"), form(("Add", more)), size=(480, 0))
    dialog.open()


def ask_to_grade_again(screen: Screen, results: Results, done: Callable[[], object]) -> None:
    run, plan, grading = _at_rest(screen, results), results.plan, GradingForm()
    assert plan

    def grade() -> None:
        work = partial(regrade, screen.workspace, run, grading.grading)
        screen.desk.jobs.start(dialog, work, dialog.closing(lambda _: done()), bar=dialog.bar, replaces="grade")

    grading.load(plan.task, plan.labels, plan.grading)
    dialog = dialogs.Dialog(screen, "Grade again", "Grade", grade)
    about = label("The stored replies are read again, with no new calls. Your corrections stay.")
    dialog.arrange(about, (scrolling(column(grading, STRETCH)), 1), size=(560, 360))
    dialog.open()


def ask_to_judge_again(screen: Screen, results: Results) -> None:
    run, plan, desk = _at_rest(screen, results), results.plan, screen.desk
    assert plan

    def price() -> None:
        if chosen := judging.judge.value:
            work = lambda _: judging_cost(results, chosen.model)
            desk.jobs.start(dialog, work, about.setText, replaces="price")

    def begin() -> None:
        if not (chosen := judging.judge.value):
            raise UserError("Choose the judge first.")
        if desk.consents(dialog, [chosen.model]):
            work = lambda _, rules=judging.judging: judge_again(desk.workspace, run, chosen.model, rules)
            desk.jobs.start(dialog, work, dialog.closing(desk.begin), bar=dialog.bar, replaces="judge")

    dialog, judging = (
        dialogs.Dialog(screen, "Judge again", "Start judging", begin),
        JudgingForm(screen.workspace, price),
    )
    judging.load(None, plan.judging, results.groups if plan.source.roles.target else [])
    about = label("The stored answers are rated in a new run, which shows how far the two judges agree.", "strong")
    dialog.arrange(judging, about, size=(620, 0))
    dialog.open()


def _at_rest(screen: Screen, results: Results) -> int:
    assert results.run
    if results.run.id in screen.desk.board.active:
        raise UserError("The run is still going. Pause it or let it finish first.")
    return results.run.id
