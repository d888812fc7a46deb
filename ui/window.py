"""The one window: a sidebar, and the screens of the open workspace."""

import importlib

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from ui.desk import Desk
from ui.frame import menus
from ui.frame.notifier import Notifier
from ui.frame.sidebar import Sidebar
from ui.frame.undo_key import UndoKey
from ui.frame.workspaces import Workspaces
from ui.problems import guarded, show_problem
from ui.screens.screen import Screen
from ui.widgets.basics import column, holding, row, say, tip
from ui.widgets.notices import Banner, JobBar
from ui.widgets.small_screens import Pages, fit_to_screen, scrolling_if_cramped
from ui.widgets.tab_order import steer_focus
from workbench.runs import Services
from workbench.system import UserError, count, shorten

# The sidebar's screens, and their pictures. Each is <Name>Screen in ui.screens.<name>, loaded when first shown.
PLACES = {
    "Home": "home-outline",
    "Prompts": "text-box-edit-outline",
    "Data": "table",
    "Models": "chip",
    "Experiments": "flask-outline",
    "Results": "chart-bar",
    "Studies": "school-outline",
    "Bin": "trash-can-outline",
}
SCREENS = (*PLACES, "Tone", "Lab")  # those that can be opened with nothing to show
_BEHIND = {"Improving": "Experiments", "Tone": "Studies", "Lab": "Studies"}  # the place that leads to each other screen
# The other screens have a page of their own name.
_HELP_PAGES = {
    "Home": "first-steps",
    "Experiments": "studies",
    "Improving": "upkeep#improve-it",
    "Bin": "workspaces#the-bin",
}
_ROOMY = 1150


class Window(QMainWindow):
    """Holds the sidebar and the screens, and saves their edits before it closes."""

    def __init__(self, services: Services | None = None) -> None:
        super().__init__()
        self.services = services or Services()
        self.desk: Desk | None = None
        self.banner = Banner()
        self.notifier = Notifier(self)
        self._screens: dict[str, Screen] = {}
        self._stack = Pages()
        self._sidebar = Sidebar(PLACES, self.go, self.show_help)
        bar = JobBar()
        closing_bar = JobBar(self._stack, self.menuBar(), stop="Close now")
        self.workspaces = Workspaces(
            self,
            self.services,
            banner=self.banner,
            bar=bar,
            closing_bar=closing_bar,
            save_edits=self.flush,
            show=self.set_desk,
        )
        self._arrange(bar, closing_bar)
        UndoKey(self)
        menus.add_file_menu(self.menuBar(), self.workspaces, self._ask_screen, self.close)
        menus.add_edit_menu(self.menuBar(), lambda: self.current)
        menus.add_view_menu(self.menuBar(), PLACES, self.go)
        menus.add_help_menu(self.menuBar(), self.show_help, self._show_about)
        self.setWindowTitle("Tonebench")
        fit_to_screen(self, QSize(1280, 800))

    @property
    def current(self) -> Screen | None:
        shown = self._stack.currentWidget()
        return shown if isinstance(shown, Screen) else None

    @property
    def _in_front(self) -> str:
        return next(name for name, screen in self._screens.items() if screen is self.current)

    def set_desk(self, desk: Desk | None, placeholder: QWidget | None = None) -> None:
        """Drops the screens, and shows those of this desk or the placeholder. It opens and closes no workspace."""
        while old := self._stack.widget(0):
            self._stack.removeWidget(old)
            old.deleteLater()
        self.desk = desk
        self.notifier.follow(desk)
        self._screens = {}
        if placeholder:
            self._stack.addWidget(placeholder)
        path = desk.workspace.path if desk else None
        self.setWindowTitle(f"{path.stem} – Tonebench" if path else "Tonebench")
        self._sidebar.file.setText(shorten(path.stem, 40) if path else "")
        self._sidebar.file.setToolTip(tip(str(path or "")))
        self._show_activity()
        if desk:
            desk.go.connect(self.go)
            desk.board.changed.connect(self._show_activity)
            desk.searches.changed.connect(self._show_activity)
            self.go("Home")

    def go(self, name: str, id: int = 0) -> None:
        if self.desk is None:
            return
        try:
            self.flush()
        except UserError as error:  # the screen stays, with the edit that could not be saved
            self._sidebar.choose(_BEHIND.get(self._in_front, self._in_front))
            show_problem(self.current or self, error)
            return
        if name not in self._screens:
            module = importlib.import_module(f"ui.screens.{name.lower()}")
            self._screens[name] = getattr(module, f"{name}Screen")(self.desk)
            self._stack.addWidget(self._screens[name])
        self._sidebar.choose(_BEHIND.get(name, name))
        self._stack.setCurrentWidget(self._screens[name])
        if not (self._sidebar.is_steering and len(self._screens) > 1):
            self._screens[name].setFocus()
        self._screens[name].enter(id)

    def flush(self) -> None:
        if self.current:
            self.current.flush()

    def show_help(self, page: str = "") -> None:
        """By default, the page for the screen in front."""
        from ui.frame.help import HelpWindow

        of_screen = _HELP_PAGES.get(self._in_front, self._in_front.lower()) if self.current else "workspaces"
        name, _, anchor = (page or of_screen).partition("#")
        (self.findChild(HelpWindow) or HelpWindow(self)).go(name, anchor)

    def focusNextPrevChild(self, next: bool) -> bool:
        return steer_focus(self) or super().focusNextPrevChild(next)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.notifier.tray.hide()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sidebar.set_narrow(self.width() < _ROOMY)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.desk:
            self.workspaces.close_then(lambda: QTimer.singleShot(0, self, self.close))
        if self.desk:
            event.ignore()  # only while something goes on, since on macOS this also cancels a log-out
        else:
            self.workspaces.jobs.cancel_all()
            for other in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
                if other.isWindow():
                    other.close()
            self.services.close()

    def _arrange(self, *bars: JobBar) -> None:
        for bar in bars:
            bar.setContentsMargins(0, 0, 0, 12)
        notices = column(self.banner, *bars)
        notices.setContentsMargins(22, 0, 22, 0)
        work = column((scrolling_if_cramped(self._stack), 1), notices, spacing=0)
        self.setCentralWidget(holding(row(self._sidebar, (work, 1), spacing=0)))

    def _ask_screen(self, name: str, method: str) -> None:
        """Goes to a screen and calls its method, unless an edit that cannot be saved keeps another in front."""
        self.go(name)
        screen = self._screens.get(name)
        if screen is not None and screen is self.current:
            guarded(screen, getattr(screen, method))()

    def _show_about(self) -> None:
        from ui.frame.about import AboutDialog

        AboutDialog(self, self.workspaces.jobs).open()

    def _show_activity(self) -> None:
        active = self.desk.board.active if self.desk else []
        runs = self.desk.workspace.runs.all() if self.desk else []
        paused = sum(run.state != "done" and run.id not in active for run in runs)
        lines = []
        if self.desk and self.desk.searches.active:
            lines.append(f"{count(len(self.desk.searches.active), 'search', 'searches')} going")
        if active:
            lines.append(f"● {count(len(active), 'run')} going")
        if paused:
            lines.append(f"{count(paused, 'run')} paused")
        say(self._sidebar.activity, "\n".join(lines))
