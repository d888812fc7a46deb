"""Tells the user that a long run has ended or paused, while they are in another program."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QSystemTrayIcon, QWidget

from ui.desk import Desk

LONG_SECONDS = 30


class Notifier(QObject):
    """The icon in the tray is there only to carry a message, and goes when the user is back."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._desk: Desk | None = None
        self._run = 0
        self.tray = QSystemTrayIcon(QApplication.windowIcon(), self)
        self.tray.messageClicked.connect(self._show_run)
        self.tray.activated.connect(self._show_run)

    def follow(self, desk: Desk | None) -> None:
        self._desk = desk
        self.tray.hide()
        if desk:
            desk.board.rested.connect(self._tell)

    def _tell(self, id: int, seconds: float) -> None:
        run = self._desk.workspace.runs.find(id) if self._desk else None
        if run is None or self._window.isActiveWindow() or (seconds < LONG_SECONDS and run.state == "done"):
            return
        self._run = id
        title = "A run has finished" if run.state == "done" else "A run has paused"
        QApplication.alert(self._window)  # marks it in the taskbar or the Dock, also where there is no tray
        self.tray.setToolTip(title)
        self.tray.show()
        # Some desktops read markup in a message.
        self.tray.showMessage(title, f"{run.name}. {run.message}".replace("<", "‹").strip())

    def _show_run(self) -> None:
        self._window.setWindowState(self._window.windowState() & ~Qt.WindowState.WindowMinimized)
        self._window.raise_()
        self._window.activateWindow()
        if self._desk:
            self._desk.go.emit("Results", self._run)
