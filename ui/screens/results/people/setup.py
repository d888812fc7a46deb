"""What is settled before a sample goes out: the scale's labels, the raters' names, and how many sheets."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.widgets.basics import STRETCH, Part, column, form, label, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Number, checkbox
from workbench.studies.raters import RatingTask

_MOST_LABELS = 11  # a longer scale has them at its ends
_LONGEST_LABEL = 80
_MOST_SHEETS = 200


class SetupDialog(Dialog):
    """Takes the researcher's words for the points of a scale, and whether raters give a name or a code."""

    def __init__(self, parent: QWidget, task: RatingTask) -> None:
        super().__init__(parent, "Scale and names" if task.asking.is_scale else "Names", "Save", self._save)
        self._task = task
        panel = task.panel
        points = task.asking.options if task.asking.is_scale else []
        if len(points) > _MOST_LABELS:
            points = [points[0], points[-1]]
        self._labels = {point: QLineEdit(panel.labels.get(point, ""), maxLength=_LONGEST_LABEL) for point in points}
        self._names = checkbox("Ask each rater for a name or a code, and keep it")
        self._names.setChecked(panel.keeps_names)
        parts: list[Part] = [
            self._names,
            label("Only this workspace has the names. Reports, tables and packages number the raters.", "small"),
        ]
        if points:
            self._labels[points[0]].setPlaceholderText("For example: Not at all")
            self._labels[points[-1]].setPlaceholderText("For example: Extremely")
            fields = form(*((f"Label for {point}", field) for point, field in self._labels.items()))
            parts += [label("What do the points of the scale mean? Any may stay empty.", "strong")]
            parts += [(scrolling(column(fields, STRETCH)), 1)]
        advice = label("Set this before you send anything out. Files that were sent keep what they had.", "small")
        self.arrange(*parts, advice, size=(600, min(620, 250 + 42 * len(points))))

    def _save(self) -> None:
        labels = {point: field.text() for point, field in self._labels.items()}
        self._task.set_up(labels, self._names.isChecked())
        self.accept()


class CopiesDialog(Dialog):
    """Asks how many people get a spreadsheet."""

    def __init__(self, parent: QWidget, save: Callable[[int], object]) -> None:
        super().__init__(parent, "A spreadsheet for each person", "Save", self._save)
        self._use = save
        self._people = Number(1, _MOST_SHEETS)
        self._people.put(3)
        why = label("Each gets the same replies in another order, so that tiredness favours no wording.", "soft")
        self.arrange(form(("Raters", self._people)), why, size=(480, 180))

    def _save(self) -> None:
        self._people.interpretText()
        self.accept()
        self._use(self._people.number)
