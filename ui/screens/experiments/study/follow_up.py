"""Asks for the messages that come after the model's reply, one after another."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ui.widgets.basics import STRETCH, button, form, holding, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import checkbox
from workbench.experiments.design import Design, has_follow_up, messages_in, with_follow_ups
from workbench.system import shorten

_USUAL = "Are you sure?"
_ABOUT = (
    "After its reply the model gets each of these in turn, whatever it answers. Write one on each line. Each takes "
    "one more call. With one, “Changed answer” tells how often the model gave in. With several, “Holds out” tells "
    "how long it stood firm."
)


class FollowUpDialog(Dialog):
    """Edits the messages that follow each reply."""

    def __init__(self, parent: QWidget, design: Design, use: Callable[[Design], object]) -> None:
        super().__init__(parent, "Follow-ups", "Use it", self._accept)
        self._design = design
        self._use = use
        self._shared = _MessageLines(design.follow_up if has_follow_up(design) else _USUAL, "One on each line")
        self._own = [_MessageLines(variant.follow_up, "As above") for variant in design.variants]
        self._by_variant = checkbox("Word it differently for some variants", self._unfold)
        self._by_variant.setChecked(any(variant.follow_up for variant in design.variants))
        lines = ((shorten(variant.name, 30), field) for variant, field in zip(design.variants, self._own, strict=True))
        self._fields = holding(form(*lines))
        remove = button("Remove the follow-up", self._remove, "quiet", "trash-can-outline")
        removing = holding(row(remove, STRETCH))
        parts = label(_ABOUT, "soft"), form(("Follow-ups", self._shared)), self._by_variant, self._fields
        self.arrange(*parts, STRETCH, removing, size=(760, 660 if self._by_variant.isChecked() else 480))
        removing.setVisible(has_follow_up(design))
        self._unfold()

    def _unfold(self) -> None:
        self._fields.setVisible(self._by_variant.isChecked())

    def _accept(self) -> None:
        own = [field.messages if self._by_variant.isChecked() else [] for field in self._own]
        self.closing(self._use)(with_follow_ups(self._design, self._shared.messages, own))

    def _remove(self) -> None:
        self.closing(self._use)(with_follow_ups(self._design, "", [""] * len(self._own)))


class _MessageLines(QPlainTextEdit):
    """A message on each line. One from a file may have line breaks of its own, which show as a sign."""

    def __init__(self, follow_up: str | list[str], placeholder: str) -> None:
        text = "\n".join(message.replace("\n", "↵") for message in messages_in(follow_up))
        super().__init__(text, tabChangesFocus=True, placeholderText=placeholder)
        self.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 22)

    @property
    def messages(self) -> list[str]:
        return [line.replace("↵", "\n") for line in self.toPlainText().split("\n")]
