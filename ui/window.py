"""The one window: a sidebar, and the screens of the open workspace."""

import importlib
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QButtonGroup, QMainWindow, QPushButton, QSizePolicy, QStackedWidget, QWidget

from ui.desk import Desk
from ui.menus import add_menus
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, button, card, column, holding, icon, label, named, row, say, tip
from ui.widgets.fitting import fit_to_screen, scrolling_if_cramped
from ui.widgets.notices import Banner, JobBar
from ui.widgets.tab_order import follow_layout
from ui.workspaces import Workspaces
from workbench.phrasing import count, shorten
from workbench.services import Services

# A screen's name, and its picture. Each is the class <Name>Screen in ui.screens.<name>, loaded when first shown.
SCREENS = {
    "Home": "home-outline",
    "Prompts": "text-box-edit-outline",
    "Data": "table",
    "Models": "chip",
    "Experiments": "flask-outline",
    "Results": "chart-bar",
    "Tone": "ladder",
    "Lab": "microscope",
}


class Window(QMainWindow):
    def __init__(self, services: Services | None = None) -> None:
        super().__init__()
        self.services = services or Services()
        self.desk: Desk | None = None
        self.banner, self.bar = Banner(), JobBar()
        self._screens: dict[str, Screen] = {}
        self._stack, self._places = QStackedWidget(), QButtonGroup(self)
        self._activity, self._file = label(look="small"), label(look="small")
        self.workspaces = Workspaces(self)
        notices = column(self.banner, self.bar)
        notices.setContentsMargins(22, 0, 22, 0)
        self.setCentralWidget(
            holding(
                row(self._sidebar(), (column((scrolling_if_cramped(self._stack), 1), notices, spacing=0), 1), spacing=0)
            )
        )
        add_menus(self, list(SCREENS))
        self.setWindowTitle("Tonebench")
        fit_to_screen(self, QSize(1280, 800))

    @property
    def current(self) -> Screen | None:
        shown = self._stack.currentWidget()
        return shown if isinstance(shown, Screen) else None

    def set_desk(self, desk: Desk | None, placeholder: QWidget | None = None) -> None:
        while old := self._stack.widget(0):
            self._stack.removeWidget(old)
            old.deleteLater()
        self.desk, self._screens = desk, {}
        if placeholder:
            self._stack.addWidget(placeholder)
        path = desk.workspace.path if desk else None
        self.setWindowTitle(f"{path.stem} – Tonebench" if path else "Tonebench")
        self._file.setText(shorten(path.stem, 40) if path else "")
        self._file.setToolTip(tip(str(path or "")))
        self._show_activity()
        if desk:
            desk.go.connect(self.go)
            desk.board.changed.connect(self._show_activity)
            self.go("Home")

    def go(self, name: str, id: int = 0) -> None:
        if self.desk is None:
            return
        self.flush()
        if name not in self._screens:
            self._screens[name] = getattr(importlib.import_module(f"ui.screens.{name.lower()}"), f"{name}Screen")(
                self.desk
            )
            self._stack.addWidget(self._screens[name])
        self._places.button(list(SCREENS).index(name)).setChecked(True)
        self._stack.setCurrentWidget(self._screens[name])
        for screen in self._screens.values():  # a stack is as large as its largest page, unless that is ignored
            policy = QSizePolicy.Policy.Preferred if screen is self.current else QSizePolicy.Policy.Ignored
            screen.setSizePolicy(policy, policy)
        self._screens[name].enter(id)

    def flush(self) -> None:
        if self.current:
            self.current.flush()

    def show_help(self, page: str = "") -> None:
        """By default, the page for the screen in front."""
        from ui.help import HelpWindow

        name = list(SCREENS)[self._places.checkedId()].lower() if self.current else "workspaces"
        (self.findChild(HelpWindow) or HelpWindow(self)).go(page or ("first-steps" if name == "home" else name))

    def focusNextPrevChild(self, next: bool) -> bool:
        follow_layout(self.centralWidget())
        return super().focusNextPrevChild(next)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.desk:
            event.ignore()
            self.workspaces.close_then(lambda: QTimer.singleShot(0, self, self.close))
        else:
            self.workspaces.jobs.cancel_all()
            for other in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
                if other.isWindow():
                    other.close()
            self.services.close()

    def _sidebar(self) -> QWidget:
        logo = label(wrap=False)
        logo.setPixmap(QApplication.windowIcon().pixmap(28))
        brand = row(logo, label("Tonebench", wrap=False), STRETCH)
        brand.setContentsMargins(6, 8, 0, 14)
        for index, (name, picture) in enumerate(SCREENS.items()):
            place = _place(name, picture, partial(self.go, name))
            place.setCheckable(True)
            self._places.addButton(place, index)
        help = _place("Help", "help-circle-outline", self.show_help)
        footer = column(self._activity, self._file)
        footer.setContentsMargins(8, 0, 0, 6)
        sidebar = card(brand, *self._places.buttons(), STRETCH, footer, help, look="sidebar", spacing=3, margin=10)
        sidebar.setFixedWidth(172)
        return sidebar

    def _show_activity(self) -> None:
        active = len(self.desk.board.active) if self.desk else 0
        say(self._activity, f"● {count(active, 'run')} going" if active else "")


def _place(name: str, picture: str, action: Callable[[], object]) -> QPushButton:
    place = named(button(f" {name}", action, "place"), name)
    place.setIcon(icon(picture, "#dfe4f3"))
    place.setIconSize(QSize(20, 20))
    place.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return place
