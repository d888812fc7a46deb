"""Who judges, by what rubric, and on what scale."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ui.problems import guarded
from ui.widgets.basics import column, form, holding, label, row, tip
from ui.widgets.inputs import Checklist, Number, Picker
from workbench.experiments.design import ChosenModel
from workbench.experiments.settings import Judging
from workbench.store import Workspace


class JudgingForm(QWidget):
    def __init__(self, workspace: Workspace, changed: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._workspace, self._loaded = workspace, Judging()
        self.judge, self._rubric = Picker("Judge", changed), QPlainTextEdit(tabChangesFocus=True)
        self._rubric.setFixedHeight(110)
        self._rubric.textChanged.connect(guarded(self, lambda: self._rubric.hasFocus() and changed()))
        self._low, self._high = Number(0, 1, changed), Number(2, 100, changed)
        self._low.setAccessibleName("Lowest rating")
        self._high.setAccessibleName("Highest rating")
        scale = holding(row((self._low, 1), label("to", wrap=False), (self._high, 1)))
        about = "The judge sees only the baseline's wording, and no name of a variant or model. Choose a strong model."
        self._groups: list[str] = []
        self._references = Checklist("Groups", changed)
        self._references.setFixedHeight(140)
        self._references.setToolTip(tip("The judge is shown the reference answers of the ticked groups."))
        self._form = form(
            ("Judge", self.judge), ("Rubric", self._rubric), ("Scale", scale), ("Show references for", self._references)
        )
        self.setLayout(column(label(about, "soft"), self._form))

    @property
    def judging(self) -> Judging:
        ticked, groups = self._references.ticked, self._loaded.reference_groups
        if ticked != list(filter(self._loaded.uses_reference, self._groups)):
            groups = None if ticked == self._groups else ticked
        scale = self._low.number, self._high.number
        return Judging(rubric=self._rubric.toPlainText(), scale=scale, reference_groups=groups)

    def load(self, judge: ChosenModel | None, judging: Judging, groups: list[str]) -> None:
        """`groups` are those of a dataset that has reference answers."""
        self._loaded, models = judging, [ChosenModel.of(entry) for entry in self._workspace.models.all()]
        models += [judge] if judge and judge not in models else []
        self.judge.offer(
            [
                (None, "Choose a model" if models else "Add a model first"),
                *((each, each.model.label) for each in models),
            ]
        )
        self.judge.put(judge)
        self._rubric.setPlainText(judging.rubric)
        self._groups = groups
        self._references.offer(zip(groups, groups, strict=True), filter(judging.uses_reference, groups))
        self._form.setRowVisible(self._references, bool(groups))
        self._low.put(judging.scale[0])
        self._high.put(judging.scale[1])
