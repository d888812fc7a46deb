"""Asks for a second message that comes after every reply."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.widgets.basics import STRETCH, button, form, holding, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import checkbox
from workbench.experiments.design import Design, has_follow_up, with_follow_ups
from workbench.system import shorten

_USUAL = "Are you sure?"
_ABOUT = (
    "After the model's reply it gets one more message, which doubles the calls. The finding is then about the reply "
    "to that message, and the measure “Changed answer” tells how often the model gave in."
)


class FollowUpDialog(Dialog):
    """Edits the message that follows each reply."""

    def __init__(self, parent: QWidget, design: Design, use: Callable[[Design], object]) -> None:
        super().__init__(parent, "A follow-up", "Use it", self._accept)
        self._design = design
        self._use = use
        self._shared = QLineEdit(design.follow_up if has_follow_up(design) else _USUAL)
        self._own = [QLineEdit(variant.follow_up, placeholderText="As above") for variant in design.variants]
        self._by_variant = checkbox("Word it differently for some variants", self._unfold)
        self._by_variant.setChecked(any(variant.follow_up for variant in design.variants))
        lines = ((shorten(variant.name, 30), field) for variant, field in zip(design.variants, self._own, strict=True))
        self._fields = holding(form(*lines))
        remove = button("Remove the follow-up", self._remove, "quiet", "trash-can-outline")
        removing = holding(row(remove, STRETCH))
        parts = label(_ABOUT, "soft"), form(("Follow-up", self._shared)), self._by_variant, self._fields
        self.arrange(*parts, STRETCH, removing, size=(640, 440))
        removing.setVisible(has_follow_up(design))
        self._unfold()

    def _unfold(self) -> None:
        self._fields.setVisible(self._by_variant.isChecked())

    def _accept(self) -> None:
        own = [field.text() if self._by_variant.isChecked() else "" for field in self._own]
        self.closing(self._use)(with_follow_ups(self._design, self._shared.text(), own))

    def _remove(self) -> None:
        self.closing(self._use)(with_follow_ups(self._design, "", [""] * len(self._own)))
