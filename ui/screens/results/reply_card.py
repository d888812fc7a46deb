"""One trial on a card: its prompt, its reply, and how it did on every measure."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from ui.widgets.basics import Part, button, column, holding, label, row
from ui.widgets.marked_text import MarkedText
from workbench.experiments.plan import RatedMeasure
from workbench.grading import Check
from workbench.reports.trial_words import score_words
from workbench.runs.rescoring import correct, undo_correction
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.store.trial_reading import Trial
from workbench.system.phrasing import shorten

_LONGEST = 30_000  # characters shown of one text; exports have the rest
_FINISHES = {"length": "cut off", "refused": "blocked by the provider"}


class ReplyCard(QFrame):
    corrected = Signal()

    def __init__(self, workspace: Workspace, results: Results, trial: Trial, is_chosen: bool) -> None:
        super().__init__()
        assert results.run and results.shown.rated
        self._workspace = workspace
        self._run = results.run.id
        self._trial = trial
        self._shown = results.shown.rated
        self.setProperty("look", "found" if is_chosen else "card")
        self.setMinimumWidth(280)
        heading = row(label(results.analysis.variants[trial.variant], "strong", wrap=False), (self._facts(), 1))
        texts = {"Prompt": trial.prompt, "Reply": trial.response or trial.failure or ""}
        if self._shown.judge:
            texts["The judge's reasons"] = "\n\n".join(trial.score(self._shown.key).judgments)
        boxes: list[Part] = []
        for name, text in texts.items():
            share = 1 if name == "Prompt" else 1 + min(2, text.count("\n") // 2 + len(text) // 120)
            boxes += [label(name, "small"), (MarkedText(name, text[:_LONGEST]), share)]
        scores = [self._score_line(each.rated) for each in results.measures if each.rated]
        layout = column(heading, *boxes, *scores, spacing=2)
        layout.setContentsMargins(10, 8, 10, 8)
        self.setLayout(layout)

    def _facts(self) -> QWidget:
        facts = ["reused from an earlier call"] if self._trial.reused else []
        if self._trial.finish in _FINISHES:
            facts.append(_FINISHES[self._trial.finish])
        return label(", ".join(facts), "small")

    def _score_line(self, rated: RatedMeasure) -> QWidget:
        words = score_words(rated.measure, self._trial.score(rated.key))
        detail = words.detail if self._trial.response is not None else ""
        about = f"{rated.name}: {shorten(detail, 70)}" if detail else rated.name
        line = row(label(words.text, words.look, wrap=False), (label(about, "small"), 1))
        if rated == self._shown and isinstance(rated.measure, Check) and not rated.is_second_opinion:
            line.addWidget(self._correcting(rated.measure))
        return holding(line)

    def _correcting(self, check: Check) -> QWidget:
        key = self._shown.key
        score = self._trial.score(key)
        if score.corrected:
            text = "Undo"
            change = partial(undo_correction, self._workspace, self._run, self._trial, key)
        else:
            holds = score.value != 1
            text = f"Mark as “{check.spell(holds)}”"
            change = partial(correct, self._workspace, self._trial, check, key, holds)

        def act() -> None:
            change()
            self.corrected.emit()

        made = button(text, act, "quiet")
        made.setEnabled(self._trial.response is not None)
        return made
