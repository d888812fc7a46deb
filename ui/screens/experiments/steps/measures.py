"""The step for what is asked of every reply."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.experiments.steps.group_temperatures import GroupTemperatures
from ui.screens.experiments.steps.suggestions import SuggestedChecksDialog
from ui.widgets.basics import (
    STRETCH,
    Choice,
    Submenu,
    button,
    card,
    column,
    form,
    holding,
    label,
    menu_button,
    row,
    scrolling,
    tip,
)
from ui.widgets.forms.model_picker import ModelPicker
from ui.widgets.inputs import Number, Picker
from ui.widgets.library import TwoLineList
from ui.widgets.measures.editor import MeasureEditor, kinds_as_menu, new_measure
from ui.widgets.measures.grading_form import GradingForm
from ui.widgets.measures.judging_form import JudgingForm
from ui.widgets.measures.surroundings import Surroundings
from ui.widgets.notices import Banner, empty_state
from ui.widgets.small_screens import Pages
from workbench.bin import RemovedMeasure
from workbench.experiments.design import equipment_of, is_an_audit
from workbench.experiments.plan import groups_of, item_maker
from workbench.grading import Accuracy, Measure, Rating
from workbench.starters import unchecked_instructions, unchecked_rules, with_dataset, with_stated_rules
from workbench.system import Progress, UserError, limits
from workbench.tasks import TASKS, places_of_fields

_TOKENS = "A low limit is quicker and stretches a budget, but a reply that is cut off may lose its answer."
_INVITATION = "Each reply is checked for these. Remove any that does not matter, or add your own."
_WORDS = "A measure is one thing that is asked of every reply. A judge is a second model, which reads the replies."
_MAIN = "The main measure decides which wording wins. The others show what else changed."


class MeasuresStep(DesignStep):
    """For pasted prompts it checks their own rules, and leaves out the task, the token limit and the judge."""

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self._shown = 0
        self._labels: list[str] = []
        self._groups: list[str] = []
        self.banner = Banner()
        self._task = Picker("Task", self._set_task, [(name, task.title) for name, task in TASKS.items()])
        self._task.setMinimumWidth(330)
        self._tokens = Number(1, 10**6, self._set_tokens, blank="Automatic", unit="tokens")
        self._tokens.setToolTip(tip(_TOKENS))
        self._tokens.setMinimumWidth(150)
        self._list = TwoLineList("Measures")
        self._list.currentRowChanged.connect(guarded(self, lambda: self._show(self._list.currentRow())))
        self._title = label(look="heading")
        self._is_main = label("The main measure", "soft", wrap=False)
        self._is_main.setToolTip(tip(_MAIN))
        self._make_main = button("Make it the main measure", self._set_main, "quiet", about=_MAIN)
        self._remove = button("", self._delete, "quiet", "trash-can-outline", "Remove this measure")
        self._grading = GradingForm(lambda: draft.change(grading=self._grading.grading))
        self._judging = JudgingForm(lambda: draft.change(judging=self._judging.judging))
        self._editor = MeasureEditor(self._edit)
        self._judge = ModelPicker("Judge", self.workspace, lambda: draft.change(judge=self._judge.value))
        self._judge_line = holding(form(("Judge", self._judge)))
        self._temperatures = GroupTemperatures(draft, self.enter)
        self._pages = Pages()
        self._arrange()

    def _arrange(self) -> None:
        heading = row((self._title, 1), self._is_main, self._make_main, self._remove)
        detail = card(heading, self._judge_line, self._grading, self._judging, self._editor)
        later = label("Every reply is kept, so you can also add a measure after the run.", "small")
        adding = row(self._suggesting(""), menu_button("Add a measure", self._kinds), STRETCH)
        listed = holding(column(adding, (self._list, 1)), 380)
        right = scrolling(column(detail, self._temperatures, later, STRETCH, spacing=12))
        text = "A measure is one thing that is asked of every reply, such as whether it keeps to 80 words."
        first = self._suggesting("primary"), menu_button("Add a measure", self._kinds)
        self._pages.addWidget(empty_state("ruler", "What must a good reply do?", text, *first))
        self._pages.addWidget(holding(row(listed, (right, 1), spacing=16)))
        self._top = holding(
            row(form(("The model must", self._task)), STRETCH, form(("Cut replies off at", self._tokens)))
        )
        self._invitation = label(_INVITATION, "soft")
        self._unchecked = label(look="soft")
        self.setLayout(column(self._top, self._invitation, self.banner, (self._pages, 1), self._unchecked, spacing=12))

    def adapt(self) -> None:
        is_pasted = self.draft.is_pasted
        self.title = "A good reply" if is_pasted else "Measures"
        self.words = _WORDS if is_pasted else ""
        self._top.setHidden(is_pasted)
        self._invitation.setVisible(is_pasted)

    def _suggesting(self, look: str) -> QWidget:
        return button("Suggest rules", self._suggest, look, "auto-fix", "Reads the rules that your prompts state")

    @property
    def _measures(self) -> list[Measure]:
        measures = self.draft.design.all_measures(self._labels)
        if self.draft.sheet.is_alone:  # a pick between two replies stays in the design, for when there is a rewrite
            return [measure for measure in measures if not measure.against_baseline]
        return measures

    @property
    def _names(self) -> list[str]:
        return [measure.name for measure in self.draft.design.all_measures(self._labels)]

    def enter(self) -> None:
        self.draft.put(with_stated_rules(self.workspace, self.draft.sheet))
        design = self.draft.design
        entry = self.workspace.datasets.find(design.dataset)
        task = TASKS[design.task]
        self._labels = []
        self._groups = groups_of(self.workspace, entry.id) if entry and task.shows_neutral_wording else []
        self.banner.hide()
        self._task.put(design.task)
        self._tokens.put(design.max_tokens)
        self._judge.load(design.judge)
        self._temperatures.load(self._groups)
        self._show(0)
        self.desk.jobs.cancel(self, "labels")
        if entry and task.has_labels:

            def work(_: Progress) -> list[str]:
                return item_maker(self.workspace, entry, task.name)[1]

            self.desk.jobs.start(self, work, self._offer_labels, replaces="labels")
        self._list_unchecked()
        warning = unchecked_rules(self.workspace, design) if self.draft.is_pasted else ""
        if warning:
            self.banner.caution(warning, ("Check them", self._suggest))

    def _list_unchecked(self) -> None:
        text = unchecked_instructions(self.workspace, self.draft.design) if self.draft.is_pasted else ""
        self._unchecked.setText(text)
        self._unchecked.setVisible(bool(text))

    def _offer_labels(self, labels: list[str]) -> None:
        self._labels = labels
        if self._shown == 0:
            self._show(0)

    def _show(self, line: int) -> None:
        design = self.draft.design
        self._shown = line
        self._pages.setCurrentIndex(bool(self._measures))
        if not self._measures:
            return
        measure = self._measures[line]
        is_added = measure in design.measures
        self._grading.setVisible(isinstance(measure, Accuracy))
        self._judging.setVisible(isinstance(measure, Rating))
        self._editor.setVisible(is_added)
        self._remove.setVisible(is_added)
        self._judge_line.setVisible((measure.judge_calls > 0 or measure.consults_a_judge) and not self.draft.is_pasted)
        entry = self.workspace.datasets.find(design.dataset)
        if isinstance(measure, Accuracy):
            self._grading.load(measure)
        elif isinstance(measure, Rating):
            self._judging.load(measure.judging, self._groups if entry and entry.body.roles.target else [])
        else:
            self._editor.load(measure, self._surroundings([name for name in self._names if name != measure.name]))
        self._relist()

    def _surroundings(self, other_names: list[str]) -> Surroundings:
        design = self.draft.design
        dataset = self.draft.dataset
        if dataset is None:
            return Surroundings([], {}, other_names, equipment_of(design, design.variants, None))
        return Surroundings(
            columns=dataset.columns,
            fields=places_of_fields(dataset.columns, dataset.roles),
            other_names=other_names,
            equipment=equipment_of(design, design.variants, dataset.roles),
            is_an_audit=is_an_audit(design.variants),
        )

    def _relist(self) -> None:
        main = self.draft.design.main_name
        self._list.fill([(measure.name, _described(measure, main)) for measure in self._measures], self._shown)
        measure = self._measures[self._shown]
        self._title.setText(measure.title or measure.name)
        self._is_main.setVisible(measure.name == main)
        self._make_main.setVisible(measure.name != main and not self.draft.sheet.is_alone)

    def _kinds(self) -> list[Choice | Submenu | None]:
        return kinds_as_menu(self._add_new)

    def _add_new(self, kind: type[Measure]) -> None:
        measure = new_measure(kind, self._surroundings(self._names))
        if measure.against_baseline and self.draft.sheet.is_alone:
            raise UserError("That measure compares two replies. Paste a rewrite first.")
        self._add([measure])

    def _suggest(self) -> None:
        SuggestedChecksDialog(self, self.desk, self.draft.design, self._add).open()

    def _add(self, measures: list[Measure]) -> None:
        if len(self._names) + len(measures) > limits.MEASURES:
            raise UserError(f"An experiment can have at most {limits.MEASURES} measures. Remove one first.")
        self.draft.change(measures=[*self.draft.design.measures, *measures])
        self.banner.hide()
        self._list_unchecked()
        self._show(max(0, len(self._measures) - 1))

    def _edit(self) -> None:
        design = self.draft.design
        old = self._measures[self._shown]
        new = self._editor.measure
        main = new.name if design.main_measure == old.name else design.main_measure
        measures = [new if measure is old else measure for measure in design.measures]
        self.draft.change(measures=measures, main_measure=main)
        self._relist()

    def _delete(self) -> None:
        design = self.draft.design
        gone = self._measures[self._shown]
        main = None if design.main_measure == gone.name else design.main_measure
        self.draft.change(measures=[measure for measure in design.measures if measure is not gone], main_measure=main)
        self._show(0)
        removed = RemovedMeasure(measure=gone, was_main=design.main_measure == gone.name)
        undo = self.draft.put_in_bin(removed, partial(self._restore, gone, design.main_measure))
        self.banner.note(f"Removed “{gone.name}”.", undo)

    def _restore(self, measure: Measure, main: str | None) -> None:
        if main == measure.name:
            self.draft.change(main_measure=main)
        self._add([measure])

    def _set_main(self) -> None:
        self.draft.change(main_measure=self._measures[self._shown].name if self._shown else None)
        self._relist()

    def _set_tokens(self) -> None:
        self.draft.change(max_tokens=self._tokens.number)

    def _set_task(self) -> None:
        design = self.draft.design.but(task=self._task.value)
        if design.main_measure not in [measure.name for measure in design.measures]:
            design = design.but(main_measure=None)
        entry = self.workspace.datasets.find(design.dataset)
        self.draft.replace(with_dataset(self.workspace, design, entry.id, design.task) if entry else design)
        self.enter()


def _described(measure: Measure, main: str | None) -> str:
    roles = []
    if measure.name == main:
        roles.append("★ The main measure")
    if measure.must_pass:
        roles += ["Must pass", "A judge checks it"] if measure.judge_calls else ["Must pass"]
    return " · ".join(roles) or measure.meaning
