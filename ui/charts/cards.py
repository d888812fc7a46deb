"""A chart or a table on a card, with the ways to take it away."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from ui.charts import pictures
from ui.charts.chart import Chart
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, Choice, card, column, label, menu_button, row
from ui.widgets.tables import TextTable, WholeWords
from workbench.reports.charts import Figure, Sheet, sheet_of
from workbench.reports.exports import write_table

_TABLE_SUFFIXES = (".csv", ".xlsx", ".tex")
_ROWS_SHOWN = 24


def figure_card(figure: Figure | Sheet, clicked: Callable[..., object] | None = None, room: float = math.inf) -> QFrame:
    choices: list[Choice] = [("Save the numbers…", lambda: _save_table(made, figure))]
    if isinstance(figure, Sheet):
        export = menu_button("Export", lambda: choices, "quiet")
        made = card(row((label(figure.title, "heading"), 1), export), _table(figure), label(figure.caption, "small"))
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


def _table(sheet: Sheet) -> QWidget:
    rows = [list(map(_spelt, cells)) for cells in sheet.rows]
    table = TextTable(sheet.title)
    table.setItemDelegate(WholeWords(table))
    table.verticalHeader().hide()
    table.show_rows(sheet.columns, rows)
    table.fit_columns(330 if len(sheet.columns) < 7 else 190)
    table.setFixedHeight(26 * min(len(rows), _ROWS_SHOWN) + 44)
    if len(rows) <= _ROWS_SHOWN:
        table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return table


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
