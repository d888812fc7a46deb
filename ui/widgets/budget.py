"""Asking for a budget."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import form, label
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Changed, Number


def dollars(changed: Changed | None = None) -> Number:
    return Number(0, 10**6, changed, decimals=4, blank="No limit", unit="US dollars")


def calls(changed: Changed | None = None) -> Number:
    return Number(0, 10**8, changed, blank="No limit", unit="calls")


def ask_for_budget(
    parent: QWidget, about: str, use: Callable[..., object], money: float | None, *most_calls: int | None
) -> None:
    """`use` gets the new limit in money, and that in calls if one was given. The dialog stays if it refuses."""

    def save() -> None:
        use(*(field.number for _, field in fields))
        dialog.accept()

    fields = [("In money", dollars()), ("In calls", calls())][: 1 + len(most_calls)]
    for (_, field), limit in zip(fields, (money, *most_calls), strict=True):
        field.put(limit)
    dialog = Dialog(parent.window(), "Budget", "Save and go on", save)
    dialog.arrange(label(about, "soft"), form(*fields))
    dialog.open()
