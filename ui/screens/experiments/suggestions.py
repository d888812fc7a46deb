"""The checks that a prompt's own rules suggest, for the user to confirm."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import STRETCH, column, holding, label, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import checkbox
from workbench.grading import Measure
from workbench.system.phrasing import count
from workbench.workflows.suggesting import Suggestion

_ABOUT = "These rules stand in your prompts. Tick those that every reply must keep; you can change them afterwards."


class SuggestedChecksDialog(Dialog):
    def __init__(
        self, parent: QWidget, suggestions: Sequence[Suggestion], add: Callable[[list[Measure]], object]
    ) -> None:
        super().__init__(parent, "Suggested checks", "Add", lambda: self.closing(add)(self._ticked))
        self._suggestions = suggestions
        self._boxes = [checkbox(each.measure.name, self._count) for each in suggestions]
        lines = []
        for box, suggestion in zip(self._boxes, suggestions, strict=True):
            box.setChecked(suggestion.ticked)
            how = "A judge reads each reply" if suggestion.measure.judge_calls else "Checked by a fixed rule, free"
            detail = label(f"{how}. From: “{suggestion.source}”", "small")
            detail.setContentsMargins(24, 0, 0, 0)
            lines.append(holding(column(box, detail, spacing=1)))
        self.arrange(label(_ABOUT, "soft"), (scrolling(column(*lines, STRETCH, spacing=10)), 1), size=(720, 520))
        self._count()

    @property
    def _ticked(self) -> list[Measure]:
        return [each.measure for each, box in zip(self._suggestions, self._boxes, strict=True) if box.isChecked()]

    def _count(self) -> None:
        self.ok.setText(f"Add {count(len(self._ticked), 'check')}")
        self.ok.setEnabled(bool(self._ticked))
