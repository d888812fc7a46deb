"""The corpus's texts, and the classifier's mistakes, with acts that can be corrected."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, card, column, holding, label, menu_button, row
from ui.widgets.inputs import Picker
from ui.widgets.library import TwoLineList
from ui.widgets.tables import TextTable
from ui.widgets.texts.marked_text import MarkedText, Stretch
from workbench.studies.aljanaideh import ACTS, DEVELOPMENT, TEST, TRAINING, CorpusText, LabStudies, Marked, Study
from workbench.system import UserError, count

_SHOWN = [
    (DEVELOPMENT, "Mistakes on the texts used for tuning"),
    (TEST, "Mistakes on the texts kept for the test"),
    ("cross", "Mistakes on the second corpus"),
    (TRAINING, "All training texts"),
]


class TextsPage(QWidget):
    """Lists a study's texts, and shows the acts of the chosen one."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._studies = LabStudies(desk.workspace)
        self._texts = list[CorpusText]()
        self._listed = list[int]()
        self._shown = Picker("Show", self._list, _SHOWN)
        self._count = label(look="soft")
        self._shown.setMinimumWidth(300)
        self.table = TextTable("Texts", whole_rows=True)
        self.text = MarkedText("Text")
        self._acts = TwoLineList("Acts")
        self.table.selectionModel().currentRowChanged.connect(self._show_text)
        self._acts.currentRowChanged.connect(self._highlight)
        self._origin = label(look="small")
        marking = menu_button(
            "Mark the selection", lambda: [(act.capitalize(), partial(self._mark, act)) for act in ACTS], "quiet"
        )
        self._tools = holding(row(marking, button("Remove the act", self._remove, "quiet")))
        tools = row((self._origin, 1), self._tools)
        self._detail = card((row((self.text, 3), (self._acts, 2)), 1), tools, margin=10)
        self._detail.setFixedHeight(210)
        self.setLayout(column(row(self._shown, (self._count, 1), STRETCH), (self.table, 1), self._detail))

    def load(self, study: Study, texts: list[CorpusText]) -> None:
        self._study = study
        self._texts = texts
        self._corrections = self._studies.corrections()
        self._list()

    def go_to(self, index: int) -> None:
        self._shown.put(TRAINING)
        self._list()
        self.table.selectRow(self._listed.index(index))

    @property
    def _current(self) -> CorpusText:
        return self._texts[self._listed[self.table.currentIndex().row()]]

    @property
    def _correctable(self) -> bool:
        return self._current.part in (TRAINING, DEVELOPMENT)

    @property
    def _marks(self) -> list[Marked]:
        text = self._current
        return self._corrections.get(text.text, text.acts) if self._correctable else text.acts

    def _list(self) -> None:
        part = self._shown.value
        sides = self._study.sides
        self._listed = []
        for index, text in enumerate(self._texts):
            is_mistake = (text.score > 0.5) != text.label
            if text.part == part and (part == TRAINING or is_mistake):
                self._listed.append(index)
        self._listed.sort(key=lambda index: -abs(self._texts[index].score - self._texts[index].label))
        texts = [self._texts[index] for index in self._listed]
        rows = [(sides[text.label], f"{text.score:.2f}", text.text) for text in texts]
        self.table.show_rows(("Label", "Score", "Text"), rows)
        self._count.setText(
            f"{count(len(rows), 'text')}, the furthest from their label first" if rows else "There are none."
        )
        self._detail.setVisible(bool(rows))
        self.table.selectRow(0)

    def _show_text(self) -> None:
        if self.table.currentIndex().isValid():
            text = self._current.text
            self.text.setPlainText(text)
            self._acts.fill([(mark.act.capitalize(), text[mark.start : mark.end]) for mark in self._marks], 0)
            origin = f"These acts are {self._study.recipe.marks_by}."
            if not self._correctable:
                origin += " A test text can't be corrected: you have seen its label, so that would flatter the score."
            elif text in self._corrections:
                origin = "Corrected by you. The next study will use these acts."
            self._origin.setText(origin)
            self._tools.setVisible(self._correctable)
            self._highlight()

    def _highlight(self) -> None:
        line = self._acts.currentRow()
        self.text.mark([Stretch(mark.start, mark.end, "up", mark.act) for mark in self._marks[line : line + 1]])

    def _mark(self, act: str) -> None:
        start, end = self.text.selection()
        if start == end:
            raise UserError("Select the words in the text first.")
        self._keep([*self._marks, Marked(act, start, end)])

    def _remove(self) -> None:
        self._keep([mark for line, mark in enumerate(self._marks) if line != self._acts.currentRow()])

    def _keep(self, marks: list[Marked]) -> None:
        self._studies.correct(self._current.text, marks)
        self._corrections[self._current.text] = marks
        self._show_text()
