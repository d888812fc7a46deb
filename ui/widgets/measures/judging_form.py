"""Who judges, by what rubric, and on what scale."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ui.problems import guarded
from ui.widgets.basics import column, form, label, tip
from ui.widgets.inputs import Changed, Checklist
from ui.widgets.measures.scale_input import ScaleInput
from workbench.grading import Judging

_HINT = "The judge sees only the first wording, and no name of a variant or model. Choose a strong model."


class JudgingForm(QWidget):
    """Edits the settings of a judged measure."""

    def __init__(self, changed: Changed = lambda: None) -> None:
        super().__init__()
        self._loaded = Judging()
        self._groups: list[str] = []
        self._rubric = QPlainTextEdit(tabChangesFocus=True)
        self._rubric.setFixedHeight(84)
        self._rubric.textChanged.connect(guarded(self, changed))
        self._scale = ScaleInput(changed)
        self._references = Checklist("Groups", changed)
        self._references.setFixedHeight(110)
        self._references.setToolTip(tip("The judge is shown the reference answers of the ticked groups."))
        self._form = form(("Rubric", self._rubric), ("Scale", self._scale), ("Show references for", self._references))
        self.setLayout(column(label(_HINT, "soft"), self._form))

    @property
    def judging(self) -> Judging:
        ticked = self._references.ticked
        groups = self._loaded.reference_groups
        if ticked != list(filter(self._loaded.uses_reference, self._groups)):
            groups = None if ticked == self._groups else ticked
        return Judging(rubric=self._rubric.toPlainText(), scale=self._scale.ends, reference_groups=groups)

    def load(self, judging: Judging, groups: list[str]) -> None:
        """`groups` are those of a dataset that has reference answers."""
        self._loaded = judging
        self._groups = groups
        with QSignalBlocker(self._rubric):
            self._rubric.setPlainText(judging.rubric)
        self._references.offer(zip(groups, groups, strict=True), filter(judging.uses_reference, groups))
        self._form.setRowVisible(self._references, bool(groups))
        self._scale.put(judging.scale)
