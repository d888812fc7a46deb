"""The way between screens, and what is going on behind them."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QButtonGroup, QFrame, QPushButton, QSizePolicy

from ui.widgets.basics import STRETCH, button, column, holding, label, named, row, tip
from ui.widgets.icons import icon

_WIDE = 172
_NARROW = 62


class Sidebar(QFrame):
    """Lists the screens, and shows the work in progress beneath them."""

    def __init__(self, screens: Mapping[str, str], go: Callable[[str], object], help: Callable[[], object]) -> None:
        """`screens` has each one's picture. The last stands at the foot."""
        super().__init__()
        self.setProperty("look", "sidebar")
        self.activity = label(look="small")
        self.file = label(look="small")
        self._places = {name: _place(name, picture, partial(go, name)) for name, picture in screens.items()}
        group = QButtonGroup(self)
        for place in self._places.values():
            place.setCheckable(True)
            group.addButton(place)
        logo = label(wrap=False)
        self._name = label("Tonebench", wrap=False)
        logo.setPixmap(QApplication.windowIcon().pixmap(28))
        brand = row(logo, self._name, STRETCH, spacing=8)
        footer = column(self.activity, self.file)
        brand.setContentsMargins(6, 8, 0, 14)
        footer.setContentsMargins(8, 0, 0, 6)
        self._footer = holding(footer)
        helping = _place("Help", "help-circle-outline", help)
        *main, last = self._places.values()
        layout = column(brand, *main, STRETCH, self._footer, last, helping, spacing=2)
        layout.setContentsMargins(10, 8, 10, 8)
        self.setLayout(layout)
        self.set_narrow(False)

    @property
    def chosen(self) -> str:
        return next((name for name, place in self._places.items() if place.isChecked()), "")

    @property
    def is_steering(self) -> bool:
        """Whether the keyboard is moving through it."""
        return any(place.isChecked() and place.hasFocus() for place in self._places.values())

    def choose(self, name: str) -> None:
        """Tab stops at the chosen one, and the arrow keys lead to the others."""
        self._places[name].setChecked(True)
        for place in self._places.values():
            place.setFocusPolicy(Qt.FocusPolicy.TabFocus if place.isChecked() else Qt.FocusPolicy.NoFocus)

    def set_narrow(self, narrow: bool) -> None:
        """Pictures alone, to leave a small window's room to the work."""
        width = _NARROW if narrow else _WIDE
        if width == self.maximumWidth():
            return
        self.setFixedWidth(width)
        self._name.setHidden(narrow)
        self._footer.setHidden(narrow)
        for place in self.findChildren(QPushButton):
            place.setText("" if narrow else f" {place.accessibleName()}")
            place.setToolTip(tip(place.accessibleName() * narrow))


def _place(name: str, picture: str, action: Callable[[], object]) -> QPushButton:
    place = named(button(name, action, "place"), name)
    place.setIcon(icon(picture, "#dfe4f3"))
    place.setIconSize(QSize(20, 20))
    place.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    place.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return place
