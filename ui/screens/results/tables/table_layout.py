"""Asks which columns of another tool's table hold what, where the table does not say."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.widgets import dialogs
from ui.widgets.basics import form, label
from ui.widgets.inputs import Picker
from workbench.datasets import NEEDED, TrialLayout, UnclearTable

_MARKS = [(None, "Automatic"), ("point", "A point: 1,200.5"), ("comma", "A comma: 1.200,5")]


class TableLayoutDialog(dialogs.Dialog):
    """Lets the user give each column of a table its role."""

    def __init__(
        self, parent: QWidget, problem: UnclearTable, tried: TrialLayout, use: Callable[[TrialLayout], object]
    ) -> None:
        super().__init__(parent, "What is in this table?", "Analyse", self._analyze)
        self._use = use
        choices = [(column, column) for column in problem.columns]
        spelt = {column.casefold(): column for column in problem.columns}
        self._pickers: dict[str, Picker] = {}
        for name in NEEDED:
            unchosen = "None: each file is one variant" if name == "variant" else "Choose a column"
            self._pickers[name] = Picker(name.capitalize(), self._check, [(None, unchosen), *choices])
        for name, picker in self._pickers.items():
            picker.put(tried.columns.get(name, spelt.get(name)))
        self._decimal = Picker("Decimal mark", self._check, _MARKS)
        self._decimal.put(tried.decimal)
        fields = [(name.capitalize(), picker) for name, picker in self._pickers.items()]
        self.arrange(label(str(problem)), form(*fields, ("Decimal mark", self._decimal)))
        self._check()

    def _check(self) -> None:
        self.ok.setEnabled(bool(self._pickers["item"].value and self._pickers["score"].value))

    def _analyze(self) -> None:
        columns = {name: picker.value for name, picker in self._pickers.items() if picker.value}
        self.closing(self._use)(TrialLayout(columns, self._decimal.value))
