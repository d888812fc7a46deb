"""How strictly a right answer is read."""

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.problems import guarded
from ui.widgets.basics import column, form, holding, label, refill
from ui.widgets.inputs import Changed, Number, Picker
from workbench.grading import Accuracy, ChoiceAccuracy, Grading, LabelAccuracy, NumberAccuracy, TextAccuracy
from workbench.system import shorten

_HINTS: dict[type[Accuracy], str] = {
    ChoiceAccuracy: "“B”, “b)”, “The answer is B” and the option's own text all count. "
    "Two answers, or none, is invalid.",
    LabelAccuracy: "A label counts in any letter case; “not positive” does not. You can add other words for each.",
    NumberAccuracy: "The reply's final number is taken, whatever its currency, units or separators.",
    TextAccuracy: "Capitals, accents and punctuation do not count. "
    "In your data, put | between answers that are all right.",
}
_MATCHES = [("contains", "Contain the right answer"), ("exact", "Be the right answer and nothing more")]
_MOST_LABELS = 30


class GradingForm(QWidget):
    """Edits the rules by which answers are graded."""

    def __init__(self, changed: Changed = lambda: None) -> None:
        super().__init__()
        self._changed = changed
        self._loaded = Grading()
        self._hint = label(look="soft")
        self._labels = column()
        self._synonyms: dict[str, QLineEdit] = {}
        self._tolerance = Number(0, 10**9, changed, decimals=6)
        self._match = Picker("Match", changed, _MATCHES)
        self._form = form(("It may be off by", self._tolerance), ("A reply must", self._match))
        self.setLayout(column(self._hint, self._form, self._labels))

    @property
    def grading(self) -> Grading:
        shown = {name.casefold() for name in self._synonyms}
        synonyms = {name: words for name, words in self._loaded.synonyms.items() if name.casefold() not in shown}
        for name, field in self._synonyms.items():
            words = [word.strip() for word in field.text().split(",") if word.strip()]
            if words:
                synonyms[name] = words
        return Grading(synonyms=synonyms, tolerance=self._tolerance.number, match=self._match.value)

    def load(self, accuracy: Accuracy) -> None:
        self._loaded = grading = accuracy.grading
        self._hint.setText(_HINTS[type(accuracy)])
        self._tolerance.put(grading.tolerance)
        self._match.put(grading.match)
        self._form.setRowVisible(self._tolerance, isinstance(accuracy, NumberAccuracy))
        self._form.setRowVisible(self._match, isinstance(accuracy, TextAccuracy))
        known = {name.casefold(): words for name, words in grading.synonyms.items()}
        self._synonyms = {}
        for name in accuracy.labels[:_MOST_LABELS]:
            words = ", ".join(known.get(name.casefold(), ()))
            self._synonyms[name] = field = QLineEdit(words, placeholderText="Other words, with commas between")
            field.textEdited.connect(guarded(self, self._changed))
        refill(self._labels, [holding(form(*((shorten(name, 30), field) for name, field in self._synonyms.items())))])
