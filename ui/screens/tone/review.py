"""A ladder's texts with their five levels side by side, and the chosen wording to edit."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QHeaderView, QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.tone.history import HistoryDialog
from ui.screens.tone.ladder_jobs import Building
from ui.widgets.basics import button, card, column, label, row, say
from ui.widgets.inputs import checkbox, typing_pause
from ui.widgets.notices import JobBar
from ui.widgets.tables import TextTable
from ui.widgets.texts.marked_text import MarkedText, Stretch
from workbench.ladders import NEUTRAL, LadderRow
from workbench.politeness import LEVELS
from workbench.prompts import differences
from workbench.studies.lans import rebuild, rescore, reword
from workbench.system import Progress, UserError, count

_COLUMNS = ("Item", *(level.capitalize() for level in LEVELS))
Flags = dict[int, str]


class Review(QWidget):
    """Shows a ladder's wordings, and saves the edits made to them."""

    changed = Signal()

    def __init__(self, desk: Desk, building: Building) -> None:
        super().__init__()
        self._building = building
        self._desk = desk
        self._ladders = desk.workspace.ladders
        self._id = 0
        self._cells: list[tuple[LadderRow, Flags]] = []
        self._listed: list[int] = []
        self._editing: tuple[int, int, int, str] | None = None  # the ladder, the cell, the level, and the saved text
        self._flagged = checkbox("Only flagged", self._list)
        self._summary = label(look="soft")
        self.table = TextTable("Wordings")
        self.table.setWordWrap(True)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(74)
        self.table.setSelectionMode(TextTable.SelectionMode.SingleSelection)
        self.table.selectionModel().currentChanged.connect(guarded(self, self._show_rung))
        self.text = MarkedText("Wording", editable=True)
        self._about = label(look="strong")
        self._flag = label(look="warning")
        self._pause = typing_pause(self, 700, self.flush)
        self.text.textChanged.connect(self._pause.start)
        self._lock = checkbox("Keep as it is", self._set_lock, "A wording that you keep is never rebuilt.")
        self._rebuild = button("Rebuild", self._build_again, "quiet")
        self._bar = JobBar(self._rebuild)
        top = row((self._about, 1), self._lock, self._rebuild, button("How it was made", self._show_history, "quiet"))
        self._editor = card(top, (self.text, 1), self._flag, self._bar, spacing=4, margin=10)
        self._editor.setMinimumHeight(150)
        self.setLayout(column(row((self._summary, 1), self._flagged), (self.table, 3), (self._editor, 1)))

    def load(self, id: int, cells: Sequence[tuple[LadderRow, Flags]]) -> None:
        self.flush()
        self._id = id
        self._cells = list(cells)
        self._list()

    def flush(self) -> None:
        if self._editing and self.text.text != self._editing[3]:
            place = self._editing[:3]
            reword(self._desk.workspace, *place, self.text.text)
            self._editing = (*place, self.text.text)
            self.changed.emit()

            def work(_: Progress) -> None:
                rescore(self._desk.workspace, self._desk.services, *place)

            self._desk.jobs.start(self, work, lambda _: self.changed.emit())

    def _list(self) -> None:
        here = self.table.currentIndex()
        cells = self._cells
        place = (max(0, here.row()), here.column() if here.isValid() else 1)
        scrolled = self.table.verticalScrollBar().value()
        self._listed = [at for at, (_, flags) in enumerate(cells) if flags or not self._flagged.isChecked()]
        built = sum(cell.complete for cell, _ in cells)
        flagged = sum(bool(flags) for _, flags in cells)
        self._summary.setText(
            f"{built:,} of {count(len(cells), 'text')} built, {flagged:,} flagged. The numbers are scores."
        )
        self.table.rows.load(
            _COLUMNS,
            len(self._listed),
            lambda start, most: [_row(*cells[at]) for at in self._listed[start : start + most]],
        )
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.table.setColumnWidth(0, 62)
        self.table.setCurrentIndex(self.table.rows.index(min(place[0], len(self._listed) - 1), place[1]))
        self.table.verticalScrollBar().setValue(scrolled)
        self._editor.setEnabled(bool(self._listed))

    def _show_rung(self) -> None:
        index = self.table.currentIndex()
        if not index.isValid():
            return
        position = self._listed[index.row()]
        level = index.column() - 1 if index.column() else NEUTRAL
        cell, flags = self._cells[position]
        rung = cell.rungs[level]
        same = self._editing and self._editing[:3] == (self._id, position, level)
        self.flush()
        if not (same and self.text.hasFocus()):  # else the user is still typing
            self._editing = (self._id, position, level, rung.text)
            with QSignalBlocker(self.text):
                self.text.setPlainText(rung.text)
        added = differences(cell.neutral, self.text.text)[1]
        self.text.mark(
            [Stretch(*span, "up" if level > NEUTRAL else "down", "Not in the neutral wording") for span in added]
        )
        self.text.setReadOnly(level == NEUTRAL or self._desk.workspace.read_only)
        score = "" if rung.score is None else f"{rung.score:.2f}, "
        self._about.setText(f"{LEVELS[level].capitalize()}: {score}{count(len(rung.text.split()), 'word')}")
        say(self._flag, flags.get(level, ""))
        self._lock.setChecked(rung.locked)
        self._lock.setVisible(level != NEUTRAL)
        self._rebuild.setText("Rebuild all four" if level == NEUTRAL else "Rebuild")

    def _set_lock(self) -> None:
        assert self._editing
        id, position, level, _ = self._editing

        def locked(cell: LadderRow) -> LadderRow:
            return cell.with_rung(level, cell.rungs[level].but(locked=self._lock.isChecked()))

        self._ladders.change_cell(id, position, locked)
        self.changed.emit()

    def _build_again(self) -> None:
        assert self._editing
        (id, position, level, _) = self._editing
        desk = self._desk
        if self._lock.isChecked():
            raise UserError("This wording is to be kept as it is. Untick that first.")
        levels = range(len(LEVELS)) if level == NEUTRAL else [level]
        work = partial(rebuild, desk.workspace, desk.services, id, position, levels)
        model = self._ladders.get(id).body.model
        lasting = "The wording that is being rebuilt stays as it was."
        if self._building.start(self, id, model, work, bar=self._bar, lasting=lasting):
            self.table.setFocus()

    def _show_history(self) -> None:
        assert self._editing
        id, position = self._editing[:2]
        history = self._ladders.history(id, position)
        if not history:
            raise UserError("This text has no history: it was imported, or is not built yet.")
        HistoryDialog(self, self._cells[position][0], history).open()


def flagged(cells: Sequence[LadderRow], progress: Progress) -> list[tuple[LadderRow, Flags]]:
    progress.check()
    return [(cell, cell.flags()) for cell in cells]


def _row(cell: LadderRow, flags: Flags) -> list[str]:
    texts = [f"{cell.item} turn {cell.turn}" if cell.turn > 1 else cell.item]
    for level, rung in enumerate(cell.rungs):
        score = "" if rung.score is None else f"{rung.score:.2f} ·"
        parts = ["⚠" * (level in flags), score, "✎" * rung.locked, rung.text]
        texts.append(" ".join(filter(None, parts)))
    return texts
