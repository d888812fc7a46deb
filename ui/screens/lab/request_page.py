"""A typed request: its acts, their clusters, and what each feature adds to the prediction."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import column, label
from ui.widgets.inputs import typing_pause
from ui.widgets.notices import JobBar
from ui.widgets.tables import TextTable
from ui.widgets.texts.marked_text import MarkedText, Stretch
from workbench.store import Entry
from workbench.studies.aljanaideh import ACT, ClassifierScorer, Reason, Study, scorer_of


class TryingPage(QWidget):
    """Reads a request that the user types with the study's classifier."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._sides = ("", "")
        self._scorer: ClassifierScorer | None = None
        self.text = MarkedText("Request", editable=True)
        self._verdict = label(look="heading")
        self._about = label(look="small")
        self.text.setPlaceholderText("Type a request, to see its score and what each of its words adds")
        self._table = TextTable("Reasons", whole_rows=True)
        self._bar = JobBar()
        self._pause = typing_pause(self, 300, self._explain)
        self.text.textChanged.connect(self._pause.start)
        self.setLayout(column((self.text, 1), self._bar, self._verdict, (self._table, 3), self._about))

    def load(self, entry: Entry[Study]) -> None:
        self._scorer = scorer_of(self._desk.workspace, self._desk.services, entry)
        self._sides = entry.body.sides
        self._about.setText(f"By logistic regression on {entry.body.saved.lower()}. Acts here are rule-labelled.")
        self._explain()

    def _explain(self) -> None:
        text = self.text.text
        scorer = self._scorer
        self._desk.jobs.cancel(self, "explain")
        if scorer and text.strip():
            work = partial(scorer.reasons, text)
            self._desk.jobs.start(self, work, partial(self._show, text), bar=self._bar, replaces="explain")
        else:
            self._verdict.clear()
            self._table.show_rows((), [])

    def _show(self, text: str, reasons: list[Reason]) -> None:
        assert self._scorer
        score = self._scorer.classifier.score(reasons)
        self._verdict.setText(f"{self._sides[score > 0.5].capitalize()}: {score:.0%} likely to be {self._sides[1]}")
        distinct = list({reason.feature: reason for reason in reasons}.values())
        distinct.sort(key=lambda reason: (reason.feature.kind != ACT, -abs(reason.weight)))
        rows = [
            (reason.feature.kind.capitalize(), reason.name, f"{reason.weight:+.2f}", text[reason.start : reason.end])
            for reason in distinct
        ]
        self._table.show_rows(("Kind", "Feature", "Pushes the score by", "Where"), rows)
        if text == self.text.text:
            acts = (reason for reason in reasons if reason.feature.kind == ACT)
            self.text.mark(
                [
                    Stretch(reason.start, reason.end, "up" if reason.weight > 0 else "down", reason.name)
                    for reason in acts
                ]
            )
