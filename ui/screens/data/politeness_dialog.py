"""The politeness of a dataset's column."""

from PySide6.QtWidgets import QWidget

from ui.charts.cards import figure_card
from ui.desk import Desk
from ui.widgets import dialogs
from ui.widgets.basics import column, form, refill
from ui.widgets.inputs import Picker
from ui.widgets.tables import TextTable
from workbench.datasets import question_text
from workbench.politeness import ToneReading
from workbench.reports.charts import histogram
from workbench.reports.exports import export_scores
from workbench.store import Dataset, Entry
from workbench.system import Progress


class ScoringDialog(dialogs.Dialog):
    """Scores the texts of one column for politeness."""

    def __init__(self, parent: QWidget, desk: Desk, entry: Entry[Dataset]) -> None:
        super().__init__(parent, f"{desk.services.scorer.measure}: {entry.name}", "Export the scores…", self._export)
        self._desk = desk
        self._entry = entry
        self._scorer = desk.services.scorer
        self._column = Picker("Column", self._score, ((name, name) for name in entry.body.columns))
        self._column.put(entry.body.roles.question)
        self._chart = column()
        self._table = TextTable("Scores")
        self.arrange(form(("Column", self._column)), self._chart, (self._table, 1), size=(860, 680))
        self._score()

    def _score(self) -> None:
        place = self._column.currentIndex()
        rows = self._desk.workspace.datasets.rows(self._entry.id)

        def work(progress: Progress) -> tuple[list[str], list[ToneReading]]:
            texts = [question_text(row[place]) for row in rows]
            return texts, self._scorer.read(texts, progress)

        self.ok.setEnabled(False)
        self._desk.jobs.start(self, work, lambda found: self._show(*found), bar=self.bar, replaces="score")

    def _show(self, texts: list[str], readings: list[ToneReading]) -> None:
        def page(start: int, most: int) -> list[tuple[str, str, str]]:
            pairs = zip(readings[start : start + most], texts[start : start + most], strict=True)
            return [
                ("" if reading.notice else f"{reading.score:.2f}", reading.level or "not scored", text)
                for reading, text in pairs
            ]

        self._texts = texts
        self._readings = readings
        refill(self._chart, [figure_card(histogram(self._column.value, readings, self._scorer))])
        self._table.rows.load(("Score", "Level", "Text"), len(texts), page)
        self.ok.setEnabled(True)

    def _export(self) -> None:
        path = dialogs.file_to_save(
            self, "Export the scores", f"{self._entry.name} politeness", (".csv", ".xlsx", ".jsonl")
        )
        if path:

            def work(_: Progress) -> None:
                export_scores(path, self._texts, self._readings, self._scorer.name)

            self._desk.jobs.start(self, work, lambda _: self.banner.note(f"Saved {path.name}."), bar=self.bar)
