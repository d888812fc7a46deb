"""How strictly replies are read, for whichever task."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.problems import guarded
from ui.widgets.basics import column, form, holding, label, refill
from ui.widgets.inputs import Number, Picker
from workbench.datasets import Task
from workbench.experiments.settings import Grading
from workbench.system.phrasing import shorten

_READING = {
    "choice": "“B”, “b)”, “The answer is B” and the option's own text all count. Two answers, or none, is invalid.",
    "label": "A label counts in any letter case; “not positive” does not. You can add other words for each label.",
    "number": "The reply's final number is taken, whatever its currency, units or separators.",
    "text": "Capitals, accents and punctuation do not count. In your data, put | between answers that are all right.",
}
_MATCHES = [("contains", "Contain the right answer"), ("exact", "Be the right answer and nothing more")]
_MOST_LABELS = 30


class GradingForm(QWidget):
    def __init__(self, changed: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._changed, self._loaded = changed, Grading()
        self._about, self._labels = label(look="soft"), column()
        self.synonyms: dict[str, QLineEdit] = {}
        self._tolerance, self._match = Number(0, 10**9, changed, decimals=6), Picker("Match", changed, _MATCHES)
        self._form = form(("It may be off by", self._tolerance), ("A reply must", self._match))
        self.setLayout(column(self._about, self._form, self._labels))

    @property
    def grading(self) -> Grading:
        typed = {
            name: [word.strip() for word in field.text().split(",") if word.strip()]
            for name, field in self.synonyms.items()
        }
        shown = {name.casefold() for name in typed}
        synonyms = {name: words for name, words in self._loaded.synonyms.items() if name.casefold() not in shown}
        synonyms |= {name: words for name, words in typed.items() if words}
        return Grading(synonyms=synonyms, tolerance=self._tolerance.number, match=self._match.value)

    def load(self, task: Task, labels: Sequence[str], grading: Grading) -> None:
        self._loaded, known = grading, {name.casefold(): words for name, words in grading.synonyms.items()}
        self._about.setText(_READING.get(task, ""))
        self._tolerance.put(grading.tolerance)
        self._match.put(grading.match)
        self._form.setRowVisible(self._tolerance, task == "number")
        self._form.setRowVisible(self._match, task == "text")
        self.synonyms = {
            name: QLineEdit(
                ", ".join(known.get(name.casefold(), ())), placeholderText="Other words, with commas between"
            )
            for name in labels[:_MOST_LABELS]
        }
        for field in self.synonyms.values():
            field.textEdited.connect(guarded(self, self._changed))
        refill(self._labels, [holding(form(*((shorten(name, 30), field) for name, field in self.synonyms.items())))])
