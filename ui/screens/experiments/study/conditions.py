"""Turns a sheet of conditions that were written elsewhere into a dataset and its variants."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.screens.data.roles_form import headers
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, card, column, form, holding, label, row, say
from ui.widgets.inputs import Checklist, Picker, checkbox
from ui.widgets.notices import Banner
from ui.widgets.tables import TextTable
from workbench import datasets
from workbench.datasets import ConditionShape, InColumns, InRows, ReadOptions, Table, conditions_in, guess_shape
from workbench.experiments.design import Design
from workbench.starters import ConditionStudy, condition_study, with_conditions
from workbench.system import Progress, UserError, count, listing, shorten

_SHAPES = [(InColumns, "A column for each condition"), (InRows, "A row for each item and condition")]
_INSTRUCTION = "Such as “Reply with its letter.” Leave it out if each of your texts is a whole prompt."
_NAMED = 8


def ask_for_conditions(parent: QWidget, desk: Desk, design: Design, use: Callable[[Design], object]) -> None:
    if path := dialogs.file_to_open(parent, "Open a sheet of conditions", "Tables", datasets.SUFFIXES):
        ConditionsDialog(parent, desk, path, design, use).open()


class ConditionsDialog(dialogs.Dialog):
    """Asks which columns of a sheet hold the conditions."""

    def __init__(
        self, parent: QWidget, desk: Desk, path: Path, design: Design, use: Callable[[Design], object]
    ) -> None:
        super().__init__(parent, "Conditions from a sheet", "Make the data and variants", self._accept)
        self._desk = desk
        self._path = path
        self._design = design
        self._use = use
        self._table = Table([], [])
        self._study: ConditionStudy | None = None
        self._sheet = Picker("Sheet", self._read)
        self._shape = Picker("The sheet has", self._make, _SHAPES)
        self._columns = Checklist("Columns that hold the conditions", self._make)
        self._item, self._condition, self._text = (Picker(name, self._make) for name in ("Item", "Condition", "Text"))
        self._in_rows = holding(form(("Item", self._item), ("Condition", self._condition), ("Text", self._text)))
        self._in_columns = holding(column(label("Tick the conditions.", "small"), (self._columns, 1), spacing=4))
        self._instruction = checkbox("Add the task's usual instruction", self._make, _INSTRUCTION)
        self._instruction.setChecked(True)
        self._preview = TextTable("Preview")
        self._warnings = Banner(closable=False)
        self._summary = label(look="soft")
        choices = label("The sheet has", "strong"), self._shape, self._in_rows, (self._in_columns, 100)
        side = card(self._sheet, *choices, self._instruction, STRETCH)
        side.setFixedWidth(320)
        left = column(self._warnings, (self._preview, 1), self._summary)
        self.arrange((row((left, 1), side, spacing=14), 1), size=(1080, 600))
        self._sheet.hide()
        self._in_rows.hide()
        self._read()

    def _read(self) -> None:
        options = ReadOptions(sheet=self._sheet.value)

        def work(progress: Progress) -> tuple[Table, ConditionShape]:
            table = datasets.read_file(self._path, options, progress)
            return table, guess_shape(table)

        self.ok.setEnabled(False)
        self._desk.jobs.start(self, work, lambda found: self._offer(*found), bar=self.bar, replaces="make")

    def _offer(self, table: Table, shape: ConditionShape) -> None:
        self._table = table
        self._sheet.offer((name, name) for name in table.sheets)
        self._sheet.put(table.used.sheet)
        self._sheet.setVisible(len(table.sheets) > 1)
        columns = [(name, name) for name in table.columns]
        self._shape.put(type(shape))
        self._columns.offer(columns, shape.conditions if isinstance(shape, InColumns) else ())
        self._item.offer([(None, "None: the order is the same"), *columns])
        for picker in (self._condition, self._text):
            picker.offer([(None, "Choose a column"), *columns])
        if isinstance(shape, InRows):
            self._item.put(shape.item)
            self._condition.put(shape.condition)
            self._text.put(shape.text)
        self._make()

    def _make(self) -> None:
        is_in_rows = self._shape.value is InRows
        self._in_rows.setVisible(is_in_rows)
        self._in_columns.setHidden(is_in_rows)
        self.ok.setEnabled(False)
        self._desk.jobs.cancel(self, "make")
        if is_in_rows and not (self._condition.value and self._text.value):
            self._refuse(UserError("Choose the columns that hold the condition's name and its text."))
            return
        shape: ConditionShape = InColumns(self._columns.ticked)
        if is_in_rows:
            shape = InRows(self._item.value, self._condition.value, self._text.value)
        table = self._table
        with_instruction = self._instruction.isChecked()

        def work(_: Progress) -> ConditionStudy:
            return condition_study(conditions_in(table, shape), with_instruction)

        self._desk.jobs.start(self, work, self._show, on_error=self._refuse, bar=self.bar, replaces="make")

    def _refuse(self, error: UserError) -> None:
        self._warnings.caution(str(error))
        self._preview.show_rows(self._table.columns, self._table.rows)
        say(self._summary, "")

    def _show(self, study: ConditionStudy) -> None:
        self._study = study
        table = study.conditions.table
        titles = headers(table.columns, study.roles)
        for name in study.conditions.columns.values():
            titles[table.columns.index(name)] = f"{shorten(name, 40)}\n▸ Condition"
        self._preview.show_rows(titles, table.rows)
        self._preview.fit_columns(190)
        self._warnings.caution("\n".join(table.warnings))
        baseline, *others = (shorten(variant.name, 30) for variant in study.variants)
        named = listing([f"{baseline} (the baseline)", *others[:_NAMED], "others"][: len(study.variants)])
        made = f"{count(len(table.rows), 'item')} in {count(len(study.variants), 'variant')}: {named}."
        say(self._summary, f"{made} They take the place of this experiment's data and variants.")
        self.ok.setEnabled(True)

    def _accept(self) -> None:
        assert self._study
        work = partial(with_conditions, self._desk.workspace, self._design, self._path.stem, self._study)
        self._desk.jobs.start(self, work, self.closing(self._use), bar=self.bar, replaces="make")
