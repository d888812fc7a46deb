"""Takes an error to where the user will see it."""

import contextlib
import sys
import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from workbench.system import Cancelled, UserError, logs


def show_problem(near: QObject, error: BaseException) -> None:
    """A UserError goes to the nearest banner. Anything else is a bug."""
    if isinstance(error, Cancelled):
        return
    if not isinstance(error, UserError):
        raise error
    banner = _banner_near(near)
    if banner is None:
        raise error
    banner.problem(str(error))
    banner.passing = True


def _banner_near(owner: QObject | None) -> Any:
    while owner is not None and not hasattr(owner, "banner"):
        owner = owner.parent()
    return getattr(owner, "banner", None)


def clear_problem(near: QObject) -> None:
    banner = _banner_near(near)
    if banner and banner.passing:
        banner.hide()


def guarded(near: QObject, action: Callable[[], object]) -> Callable[..., None]:
    """A slot that calls `action` with no arguments, whatever the signal carries."""

    def slot(*_: object) -> None:
        try:
            action()
        except (UserError, Cancelled) as error:
            show_problem(near, error)

    return slot


def catch_everything(window: QWidget, save: Callable[[], object]) -> None:
    """`save` stores the edits that are still waiting for a pause in typing."""

    def hook(_kind: object, error: BaseException, _traceback: object) -> None:
        if isinstance(error, UserError | Cancelled):
            show_problem(window, error)
        else:
            with contextlib.suppress(Exception):  # the bug may be in the saving
                save()
            show_bug(window, error)

    sys.excepthook = hook
    threading.excepthook = lambda failure: failure.exc_value and logs.record_bug(failure.exc_value)


def show_bug(window: QWidget, error: BaseException) -> None:
    details = logs.record_bug(error)
    if window.findChild(QMessageBox, "bug"):
        return  # one is enough, and a bug in painting would open them without end
    box = QMessageBox(
        QMessageBox.Icon.Warning, "Something went wrong", "Tonebench met an unexpected problem.", parent=window
    )
    box.setObjectName("bug")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setInformativeText("Your work is saved, and you can go on. The details, which hold no key, help us to fix it.")
    close = box.addButton("Close", QMessageBox.ButtonRole.RejectRole)
    copy = box.addButton("Copy details", QMessageBox.ButtonRole.ActionRole)
    copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
    box.setDefaultButton(close)
    box.open()
