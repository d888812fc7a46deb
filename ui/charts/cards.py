"""A chart or a table on a card, with the ways to take it away."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from ui.charts import pictures
from ui.charts.chart import Chart
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, Choice, card, column, label, menu_button, row
from ui.widgets.tables import TextTable
from workbench.reports.charts import Figure, Sheet, sheet_of
from workbench.reports.exports import write_table

_TABLE_SUFFIXES = (".csv", ".xlsx", ".tex")
_ROWS_SHOWN = 24
_ROWS_WRAPPED = 100  # measuring more would hold up the window
_NARROWEST_CUT = 140  # pixels


def figure_card(figure: Figure | Sheet, clicked: Callable[..., object] | None = None, room: float = math.inf) -> QFrame:
    choices: list[Choice] = [("Save the numbers…", lambda: _save_table(made, figure))]
    if isinstance(figure, Sheet):
        export = menu_button("Export", lambda: choices, "quiet")
        heading = row((label(figure.title, "heading"), 1), export)
        made = card(heading, _SheetTable(figure), label(figure.caption, "small"))
        return made
    chart = Chart(figure, room=room)
    if clicked:
        chart.clicked.connect(clicked)
    choices[:0] = [
        ("Copy the picture", lambda: QApplication.clipboard().setImage(pictures.image_of(figure))),
        ("Save the picture…", partial(_save_picture, chart, figure)),
    ]
    export = menu_button("Export", lambda: choices, "quiet")
    chart.setLayout(column(row(STRETCH, export), STRETCH))  # over the end of the title's line
    made = card(chart, margin=12)
    return made


class _SheetTable(TextTable):
    """Its widest columns give way and wrap, so that the last one stays in sight."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet.title)
        self.setWordWrap(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(self.verticalHeader().defaultSectionSize())
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.show_rows(sheet.columns, [list(map(_spelt, cells)) for cells in sheet.rows])
        if len(sheet.rows) <= _ROWS_SHOWN:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() == event.oldSize().width():
            return
        needed = self.needed_widths()
        widest = max(needed, default=0)
        while widest > _NARROWEST_CUT and sum(min(widest, width) for width in needed) > self.viewport().width():
            widest -= 1
        self.fit_columns(widest)
        for place in range(min(self.rows.size, _ROWS_WRAPPED)):
            self.resizeRowToContents(place)
        self._fit_height()

    def _fit_height(self) -> None:
        height = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth()
        height += sum(map(self.rowHeight, range(min(self.rows.size, _ROWS_SHOWN))))
        if self.horizontalHeader().length() > self.viewport().width():
            height += self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(height)


def _spelt(cell: object) -> str:
    if cell is None:
        return ""
    return f"{cell:,}" if isinstance(cell, int) else str(cell)


def _save_picture(parent: QWidget, figure: Figure) -> None:
    if path := dialogs.file_to_save(parent, "Save the picture", figure.title, pictures.SUFFIXES):
        pictures.save_picture(figure, path)


def _save_table(parent: QWidget, figure: Figure | Sheet) -> None:
    if path := dialogs.file_to_save(parent, "Save the numbers", figure.title, _TABLE_SUFFIXES):
        sheet = sheet_of(figure)
        write_table(path, sheet.columns, sheet.rows)
