"""Asking how a run's stored replies should be scored: by another measure, other rules or another judge."""

import contextlib
from collections.abc import Callable
from functools import partial

from ui.screens.results.run_changes import run_at_rest
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, Choice, column, form, label, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.inputs import Picker
from ui.widgets.measures.editor import MeasureEditor, new_measure, offered_kinds
from ui.widgets.measures.grading_form import GradingForm
from ui.widgets.measures.judging_form import JudgingForm
from ui.widgets.measures.surroundings import Surroundings
from workbench.bin import RemovedScores, restore_part
from workbench.experiments.design import ChosenModel, equipment_of, is_an_audit
from workbench.experiments.plan import Plan, RatedMeasure, plan_of
from workbench.grading import Accuracy, Measure, Rating
from workbench.runs import scoring_changes
from workbench.runs.money import still_to_come, with_renewed_proposal
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.system import Progress, UserError, money

Show = Callable[[str | None], object]  # loads the run again, and shows it by the measure of that name
Way = Callable[[Workspace, int, Plan, Progress], None]


def scoring_choices(screen: Screen, results: Results, show: Show) -> list[Choice]:
    """What can be done about the run's measures, and about the one that is shown."""
    plan = results.plan
    shown = results.shown.rated
    assert plan and shown
    choices: list[Choice] = [("Add a measure…", lambda: MeasureDialog(screen, results, show).open())]
    source = shown.source
    name = shown.name if shown.is_second_opinion else source.name
    if source in plan.measures and not shown.is_second_opinion:
        choices.append((f"Change “{name}”…", lambda: MeasureDialog(screen, results, show, source).open()))
    if shown.is_second_opinion or (source in plan.measures and source != plan.main.source):
        choices.append((f"Remove “{name}”", partial(_remove, screen, results, shown, show)))
    own = plan.own_measure(plan.labels)
    if isinstance(own, Accuracy):
        choices.append(("Grade again…", partial(_ask_to_grade_again, screen, results, own, show)))
    if plan.needs_judge:
        choices.append(("Judge again…", partial(_ask_to_judge_again, screen, results)))
    return choices


class MeasureDialog(Dialog):
    """Adds a measure, or changes the `old` one. One that needs a judge is priced first, and goes on as the run."""

    def __init__(self, screen: Screen, results: Results, show: Show, old: Measure | None = None) -> None:
        run = run_at_rest(screen, results)
        super().__init__(screen, "Change the measure" if old else "Add a measure", "Score the replies", self._score)
        self._screen = screen
        self._run = run
        self._show = show
        self._old = old
        self._plan = plan = _plan_now(screen, run)
        kept = [rated for rated in plan.rated_measures if rated.source != old]
        others = [name for rated in kept for name in (rated.name, rated.source.name)]
        equipment = equipment_of(plan, plan.variants, plan.source.roles)
        self._surroundings = Surroundings(
            plan.source.columns, plan.source.fields, others, equipment, is_an_audit(plan.variants)
        )
        self._editor = MeasureEditor(self._show_price)
        self._kind = Picker("Kind", self._start_afresh, [(kind, kind.title) for kind in offered_kinds()])
        self._kind.put(type(old))
        self._judge = ModelPicker("Judge", screen.workspace, self._show_price)
        self._judge.load(ChosenModel(model=plan.judge) if plan.judge else None)
        self._judge.setEnabled(plan.judge is None)
        self._form = form(("Of each reply, ask", self._kind), ("Judge", self._judge))
        self._price = label(look="strong")
        self.arrange(self._form, (scrolling(column(self._editor, STRETCH)), 1), self._price, size=(700, 640))
        self._load(old or new_measure(self._kind.value, self._surroundings))

    def _start_afresh(self) -> None:
        self.banner.hide()
        self._load(new_measure(self._kind.value, self._surroundings))

    def _load(self, measure: Measure) -> None:
        self._editor.load(measure, self._surroundings)
        self._form.setRowVisible(self._judge, measure.judge_calls > 0)
        self._show_price()

    def _changed_plan(self) -> Plan:
        judge = self._judge.value.model if self._judge.value else None
        if self._editor.measure.judge_calls and not judge:
            raise UserError("Choose the judge first.")
        return scoring_changes.with_measure(
            self._plan, self._editor.measure, self._old.name if self._old else None, judge
        )

    def _show_price(self) -> None:
        jobs = self._screen.desk.jobs
        jobs.cancel(self, "price")
        self._price.setText("The stored replies are scored. None is bought again.")
        if self._editor.measure.judge_calls:
            with contextlib.suppress(UserError):  # it is not complete yet
                work = partial(_price, self._screen.workspace, self._run, self._changed_plan())
                jobs.start(self, work, self._price.setText, replaces="price")

    def _score(self) -> None:
        changed = self._changed_plan()
        if self._editor.measure.judge_calls:
            _judge(self._screen, self, self._run, changed)
        else:
            _rescore(self._screen, self, self._run, changed, partial(self._show, self._editor.measure.parts[0].name))


def _remove(screen: Screen, results: Results, rated: RatedMeasure, show: Show) -> None:
    run = run_at_rest(screen, results)
    plan = _plan_now(screen, run)

    removed = RemovedScores.of(plan, rated)

    def remove(progress: Progress) -> int:
        with screen.workspace.connection.writing():
            scoring_changes.change_scoring(screen.workspace, run, scoring_changes.without(plan, rated))
            binned = removed.put_in_bin(screen.workspace, run)
        scoring_changes.score_stored(screen.workspace, run, progress)
        return binned

    def undo(binned: int) -> None:
        run_at_rest(screen, results)
        work = partial(restore_part, screen.workspace, binned, run)
        screen.desk.jobs.start(screen, work, lambda _: show(rated.name), bar=screen.bar)

    def tell(binned: int) -> None:
        show(None)
        screen.banner.note(f"Removed “{rated.name}”.", ("Undo", partial(undo, binned)))

    screen.desk.jobs.start(screen, remove, tell, bar=screen.bar)


def grade_by_todays_rules(screen: Screen, results: Results, then: Callable[[], object]) -> None:
    run = run_at_rest(screen, results)
    work = partial(scoring_changes.read_again, screen.workspace, run, _plan_now(screen, run))
    screen.desk.jobs.start(screen, work, lambda _: then(), bar=screen.bar, replaces="grade")


def _ask_to_grade_again(screen: Screen, results: Results, accuracy: Accuracy, show: Show) -> None:
    run = run_at_rest(screen, results)

    def grade() -> None:
        changed = _plan_now(screen, run).but(grading=grading.grading)
        _rescore(screen, dialog, run, changed, partial(show, accuracy.name), scoring_changes.read_again)

    dialog = Dialog(screen, "Grade again", "Grade", grade)
    grading = GradingForm()
    grading.load(accuracy)
    about = label(
        "The stored replies are read again, with no new calls. Your corrections stay, but a model's readings do not."
    )
    dialog.arrange(about, (scrolling(column(grading, STRETCH)), 1), size=(560, 360))
    dialog.open()


def _ask_to_judge_again(screen: Screen, results: Results) -> None:
    run = run_at_rest(screen, results)
    plan = _plan_now(screen, run)
    desk = screen.desk

    def changed_plan() -> Plan:
        if not judge.value:
            raise UserError("Choose the judge first.")
        return scoring_changes.with_other_judge(plan, judge.value.model, judging.judging)

    def show_price() -> None:
        if judge.value:
            desk.jobs.start(
                dialog, partial(_price, desk.workspace, run, changed_plan()), price.setText, replaces="price"
            )

    dialog = Dialog(screen, "Judge again", "Start judging", lambda: _judge(screen, dialog, run, changed_plan()))
    judge = ModelPicker("Judge", desk.workspace, show_price)
    judge.load(None)
    judging = JudgingForm()
    judging.load(plan.judging, results.groups if plan.source.roles.target else [])
    price = label(look="strong")
    about = label("Another judge scores the stored replies. Its scores stand beside the first judge's, which stay.")
    if not isinstance(plan.own_measure(), Rating):
        judging.hide()
    dialog.arrange(about, form(("Judge", judge)), judging, price, size=(620, 0))
    dialog.open()


def _price(workspace: Workspace, run: int, plan: Plan, _: Progress) -> str:
    said = f"Judging the stored replies takes {still_to_come(workspace, run, plan).in_words}"
    renewed = with_renewed_proposal(workspace, run, plan)
    if renewed.budget is not None and renewed.budget != plan.budget:
        return f"{said}. The run's budget becomes {money(renewed.budget)}."
    if renewed.max_calls is not None and renewed.max_calls != plan.max_calls:
        return f"{said}. The run's budget becomes {renewed.max_calls:,} calls."
    return f"{said}, within the run's budget."


def _judge(screen: Screen, dialog: Dialog, run: int, plan: Plan) -> None:
    desk = screen.desk
    if desk.consents(dialog, plan.called):

        def work(_: Progress) -> None:
            scoring_changes.change_scoring(desk.workspace, run, with_renewed_proposal(desk.workspace, run, plan))

        desk.jobs.start(dialog, work, dialog.closing(lambda _: desk.begin(run)), bar=dialog.bar, replaces="score")


def _rescore(
    screen: Screen, dialog: Dialog, run: int, plan: Plan, then: Callable[[], object], way: Way = scoring_changes.rescore
) -> None:
    """If the dialog is closed meanwhile, the run is left with the rest to do, and says so."""
    desk = screen.desk
    dialog.finished.connect(lambda: desk.board.changed.emit(run))
    work = partial(way, desk.workspace, run, plan)
    desk.jobs.start(dialog, work, dialog.closing(lambda _: then()), bar=dialog.bar, replaces="score")


def _plan_now(screen: Screen, run: int) -> Plan:
    """The one on screen may be from before a change of budget."""
    return plan_of(screen.workspace.runs.get(run))
