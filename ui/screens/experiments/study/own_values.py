"""Edits the values that one variant gives to its placeholders."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ui.widgets.basics import column, label, named, row, scrolling
from ui.widgets.dialogs import Dialog
from workbench.experiments.design import Variant
from workbench.system import UserError, limits, shorten

_ABOUT = (
    "Write one value, or a list with one on each line. A list is dealt out over the items at no more calls, so that "
    "the finding is about the whole list and not about one entry. Leave a box empty to use the experiment's value."
)
_SIDE_BY_SIDE = 3


class OwnValuesDialog(Dialog):
    """A box for each placeholder."""

    def __init__(
        self, parent: QWidget, variant: Variant, names: Sequence[str], use: Callable[[Variant], object]
    ) -> None:
        super().__init__(parent, f"Values of “{shorten(variant.name, 40)}”", "Use these values", self._accept)
        self._variant = variant
        self._use = use
        self._boxes = {}
        for name in names:
            value = variant.values.get(name, "")
            text = value if isinstance(value, str) else "\n".join(value)
            box = QPlainTextEdit(text, tabChangesFocus=True, placeholderText="One on each line")
            self._boxes[name] = named(box, f"Values of {name}")
        fields = [(column(label(shorten(name, 30), "strong"), box, spacing=4), 1) for name, box in self._boxes.items()]
        rows = [row(*fields[start : start + _SIDE_BY_SIDE]) for start in range(0, len(fields), _SIDE_BY_SIDE)]
        self.arrange(label(_ABOUT, "soft"), (scrolling(column(*rows)), 1), size=(600, 560))

    def _accept(self) -> None:
        values: dict[str, str | list[str]] = {}
        for name, box in self._boxes.items():
            text = box.toPlainText()
            lines = [line.strip() for line in text.splitlines() if line.strip()]
            if len(lines) > limits.WORDINGS:
                raise UserError(f"“{name}” has {len(lines):,} values, above the limit of {limits.WORDINGS}.")
            if text == self._variant.values.get(name):
                values[name] = text  # a file may have given one value of several lines
            elif lines:
                values[name] = lines if len(lines) > 1 else lines[0]
        self.accept()
        self._use(self._variant.but(values=values))
