"""Sets Qt up, and runs the window."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from ui.theme import theme
from workbench import __version__
from workbench.system import UserError, paths, preferences


class Application(QApplication):
    """The Qt application, which also passes on the files that the system asks it to open."""

    file_opened = Signal(object)  # macOS passes a double-clicked file as an event, not as an argument

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def application(*, offscreen: bool = False) -> Application:
    if isinstance(running := QApplication.instance(), Application):
        return running
    if sys.platform == "linux":  # elsewhere there is always a display, and only its platform finds the fonts
        if offscreen:
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        elif not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
            raise UserError("There is no display for the window. For the commands that need none, give --help.")
    made = Application(sys.argv[:1])
    made.setApplicationName("Tonebench")
    made.setApplicationVersion(__version__)
    made.setDesktopFileName("tonebench")
    made.setWindowIcon(QIcon(str(paths.resource("icons/tonebench.svg"))))
    made.setStyle("Fusion")
    theme.apply(preferences.load().theme)
    made.styleHints().colorSchemeChanged.connect(lambda: theme.apply(theme.choice))
    _collect_garbage_here(made)
    return made


def open_window(workspace: Path | None) -> int:
    running = application()
    from ui.problems import catch_everything
    from ui.window import Window

    gc.freeze()  # what the libraries made as they loaded lasts, so it need never be searched
    window = Window()
    catch_everything(window, window.flush)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    running.file_opened.connect(window.workspaces.open)
    window.show()
    window.workspaces.open_first(workspace)
    return running.exec()


def _collect_garbage_here(owner: QApplication) -> None:
    """Python collects on whichever thread allocates, and a widget that is freed on a job's thread can crash Qt."""

    def collect() -> None:
        counts = zip(gc.get_count(), (700, 10, 30), strict=True)
        if due := [generation for generation, (count, most) in enumerate(counts) if count > most]:
            gc.collect(max(due))

    gc.disable()
    timer = QTimer(owner, interval=100)
    timer.timeout.connect(collect)
    timer.start()
