"""What can be done with a run's results, beyond looking at them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from ui.charts.cards import figure_card
from ui.charts.report_file import write_report
from ui.screens.screen import Screen
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, column, form, holding, label, refill, row, scrolling
from ui.widgets.grading_form import GradingForm
from ui.widgets.inputs import Checklist, Number
from ui.widgets.judging_form import JudgingForm
from workbench.errors import UserError
from workbench.experiments.forecast import judging_cost
from workbench.experiments.launching import add_items, judge_again
from workbench.experiments.marking import regrade
from workbench.experiments.results import Results, results_of_run
from workbench.phrasing import count, distinct_names, moment
from workbench.progress import Progress
from workbench.reports import report, score_figures, trial_export
from workbench.reports.figures import Figure, Rows, Sheet
from workbench.reports.methods import methods

_SLOW_TO_SCORE = 5000  # prompts


def save_report(screen: Screen, results: Results) -> None:
    if path := dialogs.file_to_save(screen, "Save the report", results.name, report.SUFFIXES):

        def write(figures: list[Figure]) -> None:
            write_report(results, path, figures)
            screen.banner.note(f"Saved {path.name}.")

        screen.desk.jobs.start(screen, lambda _: report.report_figures(results), write, bar=screen.bar)


def save_trials(screen: Screen, results: Results, politeness: bool = True) -> None:
    assert results.run
    if path := dialogs.file_to_save(screen, "Save the trials", results.name, trial_export.SUFFIXES):
        scorer = screen.desk.services.scorer if politeness else None
        work = partial(trial_export.export_trials, screen.workspace, results.run.id, path, scorer)
        screen.desk.jobs.start(
            screen, work, lambda said: screen.banner.note(" ".join([f"Saved {path.name}.", *said])), bar=screen.bar
        )


def is_slow_to_score(results: Results) -> bool:
    return bool(results.plan and results.plan.items * len(results.plan.variants) > _SLOW_TO_SCORE)


def copy_methods(screen: Screen, results: Results) -> None:
    paragraph, references = methods(results)
    QApplication.clipboard().setText("\n\n".join([paragraph, *references]))
    screen.banner.note("The methods paragraph and its references are on the clipboard.")


def ask_for_more_items(screen: Screen, results: Results) -> None:
    run, plan, desk = _at_rest(screen, results), results.plan, screen.desk
    assert plan
    if not (left := plan.source.usable - plan.items) and not plan.stop_early:
        raise UserError(f"This run already uses every item of {plan.source.name}.")

    def add() -> None:
        dialog.ok.setFocus()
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
        dialog.ok.setFocus()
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
    judging.load(None, plan.judging)
    about = label("The stored answers are rated in a new run, which shows how far the two judges agree.", "strong")
    dialog.arrange(judging, about, size=(620, 0))
    dialog.open()


def show_overview(screen: Screen) -> None:
    workspace, runs, shown = screen.workspace, screen.workspace.runs.all(), column(spacing=12)

    def draw() -> None:
        ids = picked.ticked[::-1]

        def work(progress: Progress) -> list[Rows | Sheet]:
            found = []
            for done, id in enumerate(ids):
                progress.report("Reading the runs", done, len(ids))
                results = results_of_run(workspace, id)
                found.append((results.name + " (provisional)" * bool(results.counts["pending"]), results.analysis))
            names = distinct_names(name for name, _ in found)
            return (
                score_figures.overview([(name, each[1]) for name, each in zip(names, found, strict=True)])
                if ids
                else []
            )

        def show(figures: list[Rows | Sheet]) -> None:
            cards: list[QWidget] = [figure_card(figure) for figure in figures]
            refill(shown, cards or [label("Tick the runs that belong to one study.", "soft")])

        screen.desk.jobs.start(dialog, work, show, bar=dialog.bar, replaces="overview")

    dialog, picked = dialogs.Dialog(screen, "Several runs as one study"), Checklist("Runs", draw)
    newest = {run.name: run.id for run in reversed(runs) if run.state == "done"}
    picked.offer([(run.id, f"{run.name}\n{moment(run.created)}") for run in runs], sorted(newest.values())[-12:])
    dialog.arrange(
        (row(holding(column(picked), 250), (scrolling(column(shown, STRETCH)), 1), spacing=14), 1), size=(1200, 660)
    )
    dialog.open()
    draw()


def _at_rest(screen: Screen, results: Results) -> int:
    assert results.run
    if results.run.id in screen.desk.board.active:
        raise UserError("The run is still going. Pause it or let it finish first.")
    return results.run.id
