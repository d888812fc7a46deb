"""Messages, progress and empty states."""

import time
from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QWidget

from ui.widgets.basics import STRETCH, Choice, Part, announce, button, column, label, named, refill, row, set_look
from ui.widgets.tiles import badge
from workbench.system import Progress


class Banner(QFrame):
    """Whatever has an attribute `banner` shows the problems of everything inside it."""

    def __init__(self, *, closable: bool = True) -> None:
        super().__init__()
        self._text = label()
        self._actions = row()
        self.undo_button: QPushButton | None = None
        self.shown_at = 0.0
        self.passing = False  # it tells of one refused step, and goes at the next press of a button
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = row((self._text, 1), self._actions)
        if closable:
            layout.addWidget(button("", self.hide, "quiet", "close", "Dismiss"))
        layout.setContentsMargins(12, 4 if closable else 8, 6, 4 if closable else 8)
        self.setLayout(layout)
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._text.text()

    def note(self, text: str, *actions: Choice) -> None:
        self._show("note", text, actions)

    def caution(self, text: str, *actions: Choice) -> None:
        self._show("caution", text, actions)

    def problem(self, text: str, *actions: Choice) -> None:
        self._show("problem", text, actions)

    def _show(self, look: str, text: str, actions: Sequence[Choice]) -> None:
        def offered(choice: Choice) -> QPushButton:
            def act() -> None:
                self.hide()
                choice[1]()

            return button(choice[0], act)

        self.passing = False
        set_look(self, look)
        if text != self.text:
            announce(self, text)
        self._text.setText(text)
        buttons = {choice[0]: offered(choice) for choice in actions}
        refill(self._actions, buttons.values())
        self.undo_button = buttons.get("Undo")
        self.shown_at = time.monotonic()
        self.setVisible(bool(text))


class JobBar(QWidget):
    """A job's progress. It appears only if the job takes a noticeable time."""

    def __init__(self, *busy: QWidget, stop: str = "Cancel") -> None:
        """The `busy` widgets are disabled meanwhile."""
        super().__init__()
        self._busy = busy
        self._progress = list[Progress]()
        self._text = label(look="soft")
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self.setLayout(row((column(self._text, self._bar, spacing=4), 1), button(stop, self.cancel)))
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._show_step)
        self.hide()

    def watch(self, progress: Progress) -> None:
        self._progress.append(progress)
        self._timer.start()
        for widget in self._busy:
            widget.setEnabled(False)

    def leave(self, progress: Progress) -> None:
        self._progress = [watched for watched in self._progress if watched is not progress]
        if not self._progress:
            self._timer.stop()
            self.hide()
            for widget in self._busy:
                widget.setEnabled(True)

    def cancel(self) -> None:
        for progress in self._progress:
            progress.cancel()

    def _show_step(self) -> None:
        progress = self._progress[-1]
        self._text.setText("Stopping…" if progress.cancelled else f"{progress.step.text or 'Working'}…")
        show_share(self._bar, progress.step.done, progress.step.total)
        self.show()


def show_share(bar: QProgressBar, done: float, total: float) -> None:
    bar.setMaximum(1000 if total else 0)
    bar.setValue(round(1000 * done / total) if total else 0)


def empty_state(picture: str, heading: str, text: str, *actions: QWidget) -> QWidget:
    image = badge(picture, 72)
    title = label(heading, "title")
    body = label(text, "soft")
    for part in (title, body):
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)
    body.setFixedWidth(480)
    body.setMinimumHeight(body.heightForWidth(480))
    widget = QWidget()
    widget.setLayout(column(STRETCH, _centred(image), title, _centred(body), _centred(*actions), STRETCH, spacing=14))
    return widget


def _centred(*widgets: QWidget) -> Part:
    return row(STRETCH, *widgets, STRETCH)
