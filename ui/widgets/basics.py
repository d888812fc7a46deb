"""Labels, buttons and layouts in the house style. Text is always shown as plain text."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ui.problems import clear_problem, guarded
from ui.widgets.icons import GREY, icon

Widget = TypeVar("Widget", bound=QWidget)
STRETCH = None
# A widget or a layout, either with its share of spare room, or a spring.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Choice = tuple[str, Callable[[], object]]


class Submenu(NamedTuple):
    """An entry of a menu that opens further ones."""

    title: str
    choices: Sequence[Choice]


def set_look(widget: QWidget, look: str) -> None:
    """The looks are in resources/style.qss."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def tip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so each is made markup on purpose."""
    return f"<p>{html.escape(text).replace(chr(10), '<br>')}</p>" if text else ""


def named(widget: Widget, name: str, about: str = "") -> Widget:
    """`name` is what a screen reader says, and `about` is the tooltip."""
    widget.setAccessibleName(name)
    widget.setToolTip(tip(about))
    return widget


def announce(widget: QWidget, text: str) -> None:
    """Has a screen reader say it."""
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def label(text: str = "", look: str = "", *, wrap: bool = True) -> QLabel:
    made = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    made.setProperty("look", look)
    if wrap:
        made.setMinimumWidth(40)  # a long word must not widen the window
    return made


def say(widget: QLabel, text: str, look: str | None = None) -> None:
    """A label with nothing to say takes no room."""
    widget.setText(text)
    widget.setHidden(not text)
    if look is not None:
        set_look(widget, look)


def button(
    text: str, action: Callable[[], object] | None, look: str = "", picture: str = "", about: str = ""
) -> QPushButton:
    """`about` is the tooltip, and names a button that has only a picture."""
    made = named(QPushButton(text.replace("&", "&&"), autoDefault=True), text or about, about)
    made.setProperty("look", look)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    if picture:
        made.setIcon(icon(picture, "white" if look == "primary" else GREY))
    if action:
        made.clicked.connect(lambda: clear_problem(made))
        made.clicked.connect(guarded(made, action))
    return made


def fill_menu(menu: QMenu, choices: Iterable[Choice | Submenu | None]) -> None:
    """None is a separator."""
    menu.clear()
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    for choice in choices:
        if isinstance(choice, Submenu):
            fill_menu(menu.addMenu(choice.title), choice.choices)
        elif choice:
            menu.addAction(choice[0].replace("&", "&&")).triggered.connect(guarded(menu, choice[1]))
        else:
            menu.addSeparator()


def menu_button(
    text: str, choices: Callable[[], Iterable[Choice | Submenu | None]], look: str = "", picture: str = ""
) -> QPushButton:
    made = button(text, None, look, picture)
    made.setProperty("dropdown", True)
    menu = QMenu(made)
    made.setMenu(menu)
    menu.aboutToShow.connect(lambda: fill_menu(menu, choices()))
    return made


def row(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _box(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _box(QVBoxLayout(), parts, spacing)


def form(*fields: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout(horizontalSpacing=12, verticalSpacing=7)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    for name, field in fields:
        field.setAccessibleName(name or field.accessibleName())
        layout.addRow(label(name, wrap=False), field)
    return layout


def grid(widgets: Iterable[QWidget], across: int) -> QGridLayout:
    layout = QGridLayout()
    layout.setSpacing(12)
    for index, widget in enumerate(widgets):
        layout.addWidget(widget, *divmod(index, across))
    for place in range(across):
        layout.setColumnStretch(place, 1)
        layout.setColumnMinimumWidth(place, 1)  # else an empty column gives up its spacing
    return layout


def holding(layout: QLayout, width: int = 0) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    if width:
        widget.setFixedWidth(width)
    return widget


def card(*parts: Part, look: str = "card", spacing: int = 8, margin: int = 14) -> QFrame:
    frame = QFrame()
    layout = column(*parts, spacing=spacing)
    frame.setProperty("look", look)
    layout.setContentsMargins(margin, margin - 2, margin, margin - 2)
    frame.setLayout(layout)
    return frame


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    page = holding(layout)
    page.setProperty("look", "page")
    area.setWidget(page)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def refill(layout: QLayout, widgets: Iterable[QWidget]) -> None:
    while item := layout.takeAt(0):
        if old := item.widget():
            old.hide()
            old.deleteLater()
    for widget in widgets:
        layout.addWidget(widget)


def _box(layout: QBoxLayout, parts: Sequence[Part], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for entry in parts:
        part, share = entry if isinstance(entry, tuple) else (entry, 0)
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, share)
        else:
            layout.addLayout(part, share)
    return layout
