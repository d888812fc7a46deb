"""Asks what stands for each placeholder that no column fills."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.screens.experiments.draft import Draft
from ui.widgets.basics import STRETCH, column, form, holding, label, named, row, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import checkbox
from workbench.prompts import Placeholder
from workbench.system import UserError, shorten

_ABOUT = (
    "No column of your data has these names. Give each a value, which every prompt then gets. "
    "If one is meant to be sent as it is written, tick it."
)


class PlaceholdersDialog(Dialog):
    """Takes a value for each placeholder that would otherwise be sent as it is."""

    def __init__(
        self, parent: QWidget, draft: Draft, placeholders: Sequence[Placeholder], then: Callable[[], object]
    ) -> None:
        super().__init__(parent, "Fill in the placeholders", "Use these", self._use)
        self._draft = draft
        self._placeholders = placeholders
        self._values = [named(QLineEdit(), f"Value of {placeholder.text}") for placeholder in placeholders]
        self._as_text = [checkbox("It is just text", self._show) for _ in placeholders]
        self.finished.connect(lambda: then())
        fields = []
        for placeholder, value, as_text in zip(placeholders, self._values, self._as_text, strict=True):
            as_text.setAccessibleName(f"{placeholder.text} is just text")
            fields.append((shorten(placeholder.text, 30), holding(row((value, 1), as_text))))
        height = min(520, 190 + 42 * len(placeholders))
        self.arrange(label(_ABOUT, "soft"), (scrolling(column(form(*fields), STRETCH)), 1), size=(600, height))

    def _show(self) -> None:
        for value, as_text in zip(self._values, self._as_text, strict=True):
            value.setEnabled(not as_text.isChecked())

    def _use(self) -> None:
        values = dict(self._draft.design.values)
        as_text = list(self._draft.design.as_text)
        for placeholder, value, is_text in zip(self._placeholders, self._values, self._as_text, strict=True):
            if is_text.isChecked():
                as_text.append(placeholder.text)
            elif value.text().strip():
                values[placeholder.name] = value.text().strip()
            else:
                raise UserError(f"Give {placeholder.text} a value, or tick that it is just text.")
        self._draft.change(values=values, as_text=as_text)
        self.accept()
