"""Opens another tool's table, and keeps how the user wants it read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.screens.results.tables.table_layout import TableLayoutDialog
from ui.screens.results.tables.table_question import TableQuestionDialog
from ui.screens.screen import Screen
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, button, row
from ui.widgets.inputs import Picker
from workbench.analysis import Scale
from workbench.datasets import RESULT_SUFFIXES, TrialLayout, UnclearTable
from workbench.runs.results import Results, TableQuestion, results_of_table
from workbench.system import Progress

_SCALE_ENDS = ((0, 1), (1, 5), (1, 7), (1, 10), (0, 10), (0, 100))
_SCALES = [(None, "Scale: guessed"), *((Scale(low, high), f"Scale: {low} to {high}") for low, high in _SCALE_ENDS)]


@dataclass(frozen=True, slots=True)
class OpenTable:
    """The files of another tool whose results are shown as one."""

    paths: tuple[Path, ...]
    name: str


class TableTools(QWidget):
    """The baseline, the scale and the question of the table that was opened last."""

    def __init__(self, screen: Screen, *, changed: Callable[[], object], asked_anew: Callable[[], object]) -> None:
        super().__init__()
        self.table: OpenTable | None = None
        self._screen = screen
        self._asked_anew = asked_anew
        self._layout = TrialLayout()
        self._question = TableQuestion()
        self._baseline = Picker("Baseline", changed)
        self._baseline.setMinimumWidth(260)
        self._scale = Picker("Scale", changed, _SCALES)
        self._scale.setMinimumWidth(150)
        question = button("Question…", self._ask_for_question, about="What you want to know of this table")
        self.setLayout(row(self._baseline, self._scale, question, STRETCH))
        self.hide()

    def ask_for_files(self, show: Callable[[OpenTable], object]) -> None:
        paths = dialogs.files_to_open(self._screen, "Analyse another tool's results", "Results", RESULT_SUFFIXES)
        if paths:
            self._open(tuple(paths), show, TrialLayout())

    def loader(self, table: OpenTable) -> Callable[[Progress], Results]:
        """With the choices as they stand now."""
        asked = replace(self._question, baseline=self._baseline.value, scale=self._scale.value)
        layout = self._layout
        return lambda progress: results_of_table(table.paths, progress, asked, layout)

    def offer_baselines(self, results: Results) -> None:
        self._baseline.offer((name, f"Against {name}") for name in results.analysis.variants)

    def _open(self, paths: tuple[Path, ...], show: Callable[[OpenTable], object], layout: TrialLayout) -> None:
        def work(progress: Progress) -> Results | UnclearTable:
            try:
                return results_of_table(paths, progress, layout=layout)
            except UnclearTable as problem:
                return problem

        def done(found: Results | UnclearTable) -> None:
            if isinstance(found, UnclearTable):
                TableLayoutDialog(self._screen, found, layout, partial(self._open, paths, show)).open()
                return
            self.table = OpenTable(paths, found.name)
            self._layout = layout
            self._question = TableQuestion()
            self._baseline.offer([])
            self._scale.put(None)
            show(self.table)

        self._screen.desk.jobs.start(self._screen, work, done, bar=self._screen.bar)

    def _ask_for_question(self) -> None:
        def use(asked: TableQuestion, layout: TrialLayout) -> None:
            self._question = asked
            self._layout = layout
            self._baseline.offer([])
            self._asked_anew()

        assert self.table
        TableQuestionDialog(self._screen, self.table.paths, self._question, self._layout, use).open()
