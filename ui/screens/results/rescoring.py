"""Asking how a run's stored replies should be scored: by another measure, other rules or another judge."""

from collections.abc import Callable
from functools import partial

from ui.screens.results.changing import run_at_rest
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, Choice, column, form, label, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Picker
from ui.widgets.measures.editor import MeasureEditor, Surroundings, new_measure, offered_kinds
from ui.widgets.measures.grading_form import GradingForm
from ui.widgets.measures.judging_form import JudgePicker, JudgingForm
from workbench.experiments.plan import Plan, RatedMeasure, plan_of
from workbench.grading import Measure
from workbench.grading.accuracy import Accuracy
from workbench.runs import rescoring
from workbench.runs.remaining import still_to_come
from workbench.runs.results import Results
from workbench.system.errors import UserError

Show = Callable[[str | None], object]  # loads the run again, and shows it by the measure of that name


def scoring_choices(screen: Screen, results: Results, show: Show) -> list[Choice]:
    """What can be done about the run's measures, and about the one that is shown."""
    plan = results.plan
    shown = results.shown.rated
    assert plan and shown
    choices: list[Choice] = [("Add a measure…", partial(ask_for_measure, screen, results, show))]
    if shown.measure in plan.measures and not shown.is_second_opinion:
        choices.append((f"Change “{shown.name}”…", partial(ask_for_measure, screen, results, show, shown.measure)))
    if shown != plan.main and (shown.measure in plan.measures or shown.is_second_opinion):
        choices.append((f"Remove “{shown.name}”", partial(_remove, screen, results, shown, show)))
    own = plan.own_measure(plan.labels)
    if isinstance(own, Accuracy):
        choices.append(("Grade again…", partial(_ask_to_grade_again, screen, results, own, show)))
    if plan.needs_judge:
        choices.append(("Judge again…", partial(_ask_to_judge_again, screen, results)))
    return choices


def ask_for_measure(screen: Screen, results: Results, show: Show, old: Measure | None = None) -> None:
    run = run_at_rest(screen, results)
    plan = _plan_now(screen, run)
    others = [rated.name for rated in plan.rated_measures if rated.measure != old]
    surroundings = Surroundings(plan.source.columns, plan.source.fields, others)

    def start_afresh() -> None:
        dialog.banner.hide()
        editor.load(new_measure(kind.value, others), surroundings)

    def score() -> None:
        changed = rescoring.with_measure(plan, editor.measure, old.name if old else None)
        _rescore(screen, dialog, run, changed, partial(show, editor.measure.name))

    dialog = Dialog(screen, "Change the measure" if old else "Add a measure", "Score the replies", score)
    editor = MeasureEditor()
    kind = Picker("Kind", start_afresh, [(each, each.title) for each in offered_kinds()])
    kind.put(type(old))
    about = label("The stored replies are scored. None is bought again.", "strong")
    dialog.arrange(form(("Of each reply, ask", kind)), editor, STRETCH, about, size=(620, 480))
    editor.load(old or new_measure(kind.value, others), surroundings)
    dialog.open()


def _remove(screen: Screen, results: Results, rated: RatedMeasure, show: Show) -> None:
    run = run_at_rest(screen, results)
    plan = _plan_now(screen, run)

    def change(to: Plan, then: Callable[[], object]) -> None:
        work = partial(rescoring.rescore, screen.workspace, run, to)
        screen.desk.jobs.start(screen, work, lambda _: then(), bar=screen.bar)

    def undo() -> None:
        run_at_rest(screen, results)
        change(plan, partial(show, rated.name))

    def tell() -> None:
        show(None)
        screen.banner.note(f"Removed “{rated.name}”.", ("Undo", undo))

    change(rescoring.without(plan, rated), tell)


def _ask_to_grade_again(screen: Screen, results: Results, accuracy: Accuracy, show: Show) -> None:
    run = run_at_rest(screen, results)

    def grade() -> None:
        changed = _plan_now(screen, run).but(grading=grading.grading)
        _rescore(screen, dialog, run, changed, partial(show, accuracy.name))

    dialog = Dialog(screen, "Grade again", "Grade", grade)
    grading = GradingForm()
    grading.load(accuracy)
    about = label("The stored replies are read again, with no new calls. Your corrections stay.")
    dialog.arrange(about, (scrolling(column(grading, STRETCH)), 1), size=(560, 360))
    dialog.open()


def _ask_to_judge_again(screen: Screen, results: Results) -> None:
    run = run_at_rest(screen, results)
    plan = _plan_now(screen, run)
    desk = screen.desk

    def changed_plan() -> Plan:
        if not judge.value:
            raise UserError("Choose the judge first.")
        return rescoring.with_other_judge(plan, judge.value.model, judging.judging)

    def show_price() -> None:
        if judge.value:
            changed = changed_plan()
            work = lambda _: f"{still_to_come(desk.workspace, run, changed).in_words}, within the run's budget."
            desk.jobs.start(dialog, work, price.setText, replaces="price")

    def begin() -> None:
        changed = changed_plan()
        if desk.consents(dialog, changed.called):
            work = lambda _: rescoring.change_scoring(desk.workspace, run, changed)
            desk.jobs.start(dialog, work, dialog.closing(lambda _: desk.begin(run)), bar=dialog.bar, replaces="judge")

    dialog = Dialog(screen, "Judge again", "Start judging", begin)
    judge = JudgePicker(desk.workspace, show_price)
    judge.load(None)
    judging = JudgingForm()
    judging.load(plan.judging, results.groups if plan.source.roles.target else [])
    price = label(look="strong")
    about = label("Another judge scores the stored replies. Its scores stand beside the first judge's, which stay.")
    dialog.arrange(about, form(("Judge", judge)), judging, price, size=(620, 0))
    dialog.open()


def _rescore(screen: Screen, dialog: Dialog, run: int, plan: Plan, then: Callable[[], object]) -> None:
    """If the dialog is closed meanwhile, the run is left with the rest to do, and says so."""
    desk = screen.desk
    dialog.finished.connect(lambda: desk.board.changed.emit(run))
    work = partial(rescoring.rescore, desk.workspace, run, plan)
    desk.jobs.start(dialog, work, dialog.closing(lambda _: then()), bar=dialog.bar, replaces="score")


def _plan_now(screen: Screen, run: int) -> Plan:
    """The one on screen may be from before a change of budget."""
    return plan_of(screen.workspace.runs.get(run))
