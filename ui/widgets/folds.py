"""A line that unfolds what stands behind it."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from ui.widgets.basics import STRETCH, button, column, holding, row
from ui.widgets.icons import GREY, icon


def fold(line: str, contents: Callable[[], QLayout]) -> QWidget:
    """The contents are made when they are first asked for."""
    inside = QWidget()
    inside.hide()

    def toggle() -> None:
        if inside.layout() is None:
            inside.setLayout(contents())
        inside.setHidden(not inside.isHidden())
        switch.setIcon(icon("chevron-right" if inside.isHidden() else "chevron-down", GREY))

    switch = button(line, toggle, "quiet", "chevron-right")
    return holding(column(row(switch, STRETCH), inside, spacing=2))
