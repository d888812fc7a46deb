"""Large buttons, each with a name and a line about it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from ui.theme import theme
from ui.widgets.basics import STRETCH, button, column, label
from ui.widgets.icons import icon
from workbench.system import shorten


def tile(name: str, about: str, action: Callable[[], object], picture: str = "", height: int = 80) -> QPushButton:
    made = button("", action, "tile")
    made.setAccessibleName(name)
    made.setAccessibleDescription(about)
    lines = [label(shorten(name, 40), "heading"), label(about, "soft")]
    if picture:
        lines.insert(0, label(wrap=False))
        lines[0].setPixmap(icon(picture, theme.colours.series[0]).pixmap(30))
    layout = column(*lines, STRETCH, spacing=4)
    layout.setContentsMargins(14, 12, 14, 8)
    for line in lines:
        line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    made.setLayout(layout)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    made.setFixedHeight(height)
    return made
