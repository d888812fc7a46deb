"""The step for the inputs that both prompts get, and the columns that fill their placeholders."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ui.desk import Desk
from ui.screens.data.draft_dialog import DraftingDialog
from ui.screens.data.importer import DirectImporter, TakenFile, dropped_paths
from ui.screens.data.panel import DatasetPanel
from ui.screens.data.roles_form import text_columns
from ui.screens.experiments.draft import DesignStep, Draft
from ui.screens.experiments.equipment.fillings import TYPE_THE_VALUE, filling_fields
from ui.screens.experiments.steps.dataset_picker import offer_datasets
from ui.widgets.basics import STRETCH, button, card, column, holding, label, refill, row, scrolling
from ui.widgets.inputs import Picker, checkbox
from ui.widgets.notices import Banner, JobBar, empty_state
from ui.widgets.small_screens import Pages
from workbench.assistants import Drafted
from workbench.datasets import RECORDED_REPLY
from workbench.starters import right_answers_of, with_inputs, with_right_answers, without_right_answers
from workbench.store import Dataset, Entry
from workbench.system import UserError, count

_TO_COMPARE = (
    "Drop a spreadsheet or a chat log here. Both prompts get the same inputs. "
    "Real ones are best; 50 or more give a clear answer more often."
)
_AGAINST_LOG = "Each prompt is then compared with the replies in your log, which cost nothing."
_LONE_AGAINST_LOG = "You pasted one prompt, so it is compared with the replies in your log."
_TO_IMPROVE = "Half of them are kept back to test the winner, so a search needs 30, and does best with 200 or more."
_TO_TRIM = "Half of them are kept back to test a shorter prompt. That takes 90, and does best with 300 or more."


class InputsStep(DesignStep):
    """The data for pasted prompts, with only the roles that they need."""

    title = "Inputs"

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__(desk, draft)
        self.banner = Banner()
        self._about_file = Banner()
        bar = JobBar()
        added = partial(self._use, is_just_imported=True)
        self._importer = DirectImporter(self, desk, added=added, taken=self._use_unchecked, bar=bar)
        self._picker = Picker("Inputs", lambda: self._use(self._picker.value))
        self._picker.setMinimumWidth(340)
        self._panel = DatasetPanel(desk, with_roles=False)
        self._panel.changed.connect(self._show_columns)
        self._columns = column(spacing=4)
        self._invitation = column()
        side = card(scrolling(column(self._columns, STRETCH)))
        side.setFixedWidth(270)
        self._pages = Pages(holding(self._invitation), holding(row((self._panel, 1), side, spacing=14)))
        self._more = holding(row(*self._sources("")))
        self._top = holding(row(self._picker, self._more, STRETCH))
        self.setLayout(column(self._top, self._about_file, self.banner, bar, (self._pages, 1), spacing=10))
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self._importer.drop(event)

    def _sources(self, look: str) -> list[QWidget]:
        return [
            button("Import a file", self._importer.file, look),
            button("Paste them", self._importer.paste, about="From a spreadsheet, or one on each line"),
            button("Have a model draft them", self._draft_inputs),
        ]

    def adapt(self) -> None:
        self._importer.cancel()  # it was for another design
        advice = _TO_IMPROVE if self.draft.design.improve else _TO_COMPARE
        if self.draft.design.trim:
            advice = _TO_TRIM
        sources = self._sources("primary")
        refill(self._invitation, [empty_state("table-arrow-down", "What will people send?", advice, *sources)])

    def enter(self) -> None:
        datasets = self.workspace.datasets
        chosen = datasets.find(self.draft.design.dataset)
        offer_datasets(self._picker, self.workspace, self.draft.design.dataset, "Use inputs from before")
        self._top.setVisible(bool(datasets.all()))
        self._more.setVisible(chosen is not None)
        self._pages.setCurrentIndex(chosen is not None)
        self.banner.hide()
        self._about_file.hide()
        if chosen:
            self._panel.load(chosen.id)
            self._show_columns()

    def _use(self, id: int | None, *, is_just_imported: bool = False) -> None:
        if id:
            self.draft.replace(with_inputs(self.workspace, self.draft.design, id, is_just_imported=is_just_imported))
        self.enter()
        if is_just_imported:
            QTimer.singleShot(0, self, self._go_to_missing_value)

    def _use_unchecked(self, file: TakenFile) -> None:
        self._use(file.dataset)
        inputs = count(self.workspace.datasets.get(file.dataset).body.rows, "input")
        show = self._about_file.caution if file.warnings else self._about_file.note
        show(" ".join([f"Read {inputs}.", *file.warnings]), file.read_again)
        QTimer.singleShot(0, self, self._go_to_missing_value)

    def _go_to_missing_value(self) -> None:
        for field in self.findChildren(QLineEdit):
            if field.isVisible() and field.placeholderText() == TYPE_THE_VALUE and not field.text():
                field.setFocus()
                return

    def _grade_by(self, column: str | None) -> None:
        try:
            if column is None:
                self.draft.replace(without_right_answers(self.workspace, self.draft.design))
            else:
                self.draft.replace(with_right_answers(self.workspace, self.draft.design, column))
        finally:
            self.enter()

    def _draft_inputs(self) -> None:
        def use(drafted: Drafted) -> None:
            self._use(drafted.dataset)
            dropped = f", after {drafted.dropped:,} near copies were dropped" if drafted.dropped else ""
            self.banner.note(f"{count(drafted.inputs, 'model-written input')}{dropped}. Double-click one to change it.")

        pasted = self.draft.pasted
        if not any(map(str.strip, pasted.texts)):
            raise UserError("Inputs are drafted from your prompt, so paste that first, under Prompts.")
        details = list(dict.fromkeys(placeholder.name for placeholder in pasted.placeholders))
        DraftingDialog(self, self.desk, pasted.texts[0].strip() or pasted.texts[1], details, use).open()

    def _show_columns(self) -> None:
        entry = self.workspace.datasets.get(self.draft.design.dataset)
        self.draft.replace(self.draft.design)  # the variants follow the columns
        dataset = entry.body
        names = [(name, name) for name in text_columns(dataset.columns, dataset.roles)]
        asked = Picker(
            "The input is in", lambda: self._set_roles(entry, question=asked.value), [(None, "Choose a column"), *names]
        )
        asked.put(dataset.roles.question)
        parts: list[QWidget] = [label("The input is in the column", "strong"), asked]
        right = Picker("The right answer is in", lambda: self._grade_by(right.value), [(None, "There is none"), *names])
        right.put(right_answers_of(self.workspace, self.draft.design))
        answers = column(label("The right answer is in", "strong"), right, spacing=4)
        answers.setContentsMargins(0, 8, 0, 0)
        parts.append(holding(answers))
        if RECORDED_REPLY in dataset.columns and not self.draft.design.is_a_search:
            parts.insert(0, self._offer_of_the_log())
        filled = self.draft.pasted.columns_for(dataset.columns)
        refill(self._columns, [*parts, *filling_fields(self.draft, self._show_columns)])
        target = dataset.roles.target
        if target in filled.values():
            release = ("Make it a plain column", partial(self._set_roles, entry, target=None))
            self.banner.caution(f"“{target}” is marked as the right answer, so no prompt may use it.", release)

    def _offer_of_the_log(self) -> QWidget:
        def choose() -> None:
            self.draft.put(self.draft.sheet.but(pasted=self.draft.pasted.but(against_log=tick.isChecked())))

        is_lone = self.draft.pasted.is_lone
        tick = checkbox("Compare with what was sent", choose)
        tick.setChecked(is_lone or self.draft.pasted.against_log)
        tick.setEnabled(not is_lone)
        layout = column(tick, label(_LONE_AGAINST_LOG if is_lone else _AGAINST_LOG, "small"), spacing=2)
        layout.setContentsMargins(0, 0, 0, 8)
        return holding(layout)

    def _set_roles(self, entry: Entry[Dataset], **changes: str | None) -> None:
        was_graded = right_answers_of(self.workspace, self.draft.design)
        roles = entry.body.roles.model_copy(update=changes)
        self.workspace.datasets.set_roles(entry.id, roles, entry.body.task if roles.target else "open")
        if not roles.target and was_graded:
            self.draft.replace(with_right_answers(self.workspace, self.draft.design, None))
        self.enter()
