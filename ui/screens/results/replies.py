"""The single trials: filtered, searched, and one item's variants side by side."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QSplitter, QWidget

from ui.desk import Desk
from ui.screens.results.reply_card import ReplyCard
from ui.widgets.basics import STRETCH, column, label, named, refill, row, scrolling
from ui.widgets.inputs import Picker, checkbox
from ui.widgets.notices import Banner
from ui.widgets.tables import ColouredText, TextTable
from workbench.experiments.plan import RatedMeasure
from workbench.grading import Check
from workbench.reports.trial_words import STATUS_WORDS, item_name, score_words
from workbench.runs.results import Results
from workbench.store.trial_reading import Trial, TrialFilter
from workbench.system.phrasing import count
from workbench.tasks import TASKS

_MODEL_COLUMN = 2
_SCORE_COLUMN = 3
_ANSWER_COLUMN = 4


class _Scored(NamedTuple):
    """A choice of trials by their score on the measure that is shown."""

    status: str | None = None
    scores: tuple[float, float] | None = None


class RepliesPage(QWidget):
    corrected = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._reading = desk.workspace.reading
        self._run = 0
        self._rated: RatedMeasure
        self._ids: list[int] = []
        self._wanted = TrialFilter()
        self._pickers = {name: Picker(name.capitalize(), self._filter) for name in ("variant", "model", "group")}
        self._scored = Picker("Score", self._choose_score)
        self._search = named(QLineEdit(placeholderText="Search prompts and replies", clearButtonEnabled=True), "Search")
        pause = QTimer(self, singleShot=True, interval=300)
        pause.timeout.connect(self._filter)
        self._search.textChanged.connect(lambda: pause.start())
        self._disagreeing = checkbox("Only items on which the variants disagree", self._filter)
        self._count = label(look="soft", wrap=False)
        self._narrowed = Banner(closable=False)
        self._table = TextTable("Trials", whole_rows=True)
        self._table.selectionModel().currentRowChanged.connect(self._show_item)
        self._sides = row(spacing=10)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(self._table)
        splitter.addWidget(scrolling(self._sides))
        splitter.setMinimumHeight(340)
        splitter.setSizes([170, 370])
        pickers = [*self._pickers.values(), self._scored]
        filters = row(*((picker, 2) for picker in pickers), (self._search, 3), spacing=6)
        self.setLayout(column(filters, row(self._disagreeing, STRETCH, self._count), self._narrowed, (splitter, 1)))

    def load(self, results: Results, wanted: TrialFilter | None = None) -> None:
        """With no filter given, the same run keeps the one that it had, as far as it fits the measure."""
        assert results.run and results.plan and results.shown.rated
        if self._run != results.run.id:
            self._wanted = TrialFilter()
        elif self._rated.key != results.shown.rated.key:
            self._wanted = replace(self._wanted, status=None, scores=None, parsed=None)
        self._run = results.run.id
        self._results = results
        self._task = TASKS[results.plan.task]
        self._has_answers = bool(results.plan.source.roles.target)
        self._rated = results.shown.rated
        self._wanted = wanted = wanted or self._wanted
        choices: dict[str, list[tuple[object, str]]] = {
            "variant": [(None, "All variants"), *enumerate(results.analysis.variants)],
            "model": [(None, "All models"), *enumerate(results.analysis.models)],
            "group": [(None, "All groups"), *((each, each) for each in results.groups[:200])],
        }
        for name, picker in self._pickers.items():
            picker.offer(choices[name])
            picker.put(getattr(wanted, name))
            picker.setVisible(picker.count() > 2)
        self._scored.offer(self._score_choices())
        self._scored.put(_Scored(wanted.status, wanted.scores))
        self._scored.setVisible(self._scored.count() > 1)
        with QSignalBlocker(self._search):
            self._search.setText(wanted.search)
        self._disagreeing.setChecked(wanted.disagreeing)
        self._filter()

    def _score_choices(self) -> list[tuple[_Scored, str]]:
        measure = self._rated.measure
        choices = [(_Scored(), "All scores")]
        if isinstance(measure, Check):
            choices += [(_Scored(scores=(value, value)), measure.spell(value).capitalize()) for value in (1, 0)]
        for status, words in STATUS_WORDS.items():
            if self._results.counts[status]:
                choices.append((_Scored(status), words.capitalize()))
        return choices

    def _choose_score(self) -> None:
        self._wanted = replace(self._wanted, **self._scored.value._asdict())
        self._filter()

    def _filter(self) -> None:
        """A mark on a chart may have narrowed the trials further than the controls can show."""
        chosen = {name: picker.value for name, picker in self._pickers.items()}
        chosen |= {"search": self._search.text().strip(), "disagreeing": self._disagreeing.isChecked()}
        by_controls = TrialFilter(**chosen, **self._scored.value._asdict())
        self._wanted = wanted = replace(self._wanted, **chosen)

        def widen() -> None:
            self._wanted = by_controls
            self._filter()

        narrowed = "These are only the trials behind the mark that you clicked." if wanted != by_controls else ""
        self._narrowed.note(narrowed, ("Show all", widen))
        run = self._run
        key = self._rated.key
        self._desk.jobs.start(self, lambda _: self._reading.matching(run, key, wanted), self._list, replaces="filter")

    def _list(self, ids: list[int]) -> None:
        def page(start: int, most: int) -> list[list[str]]:
            return [self._cells(trial) for trial in self._reading.get(ids[start : start + most])]

        self._ids = ids
        self._count.setText(count(len(ids), "trial"))
        table = self._table
        table.rows.load(("Item", "Variant", "Model", self._rated.name, "Right answer", "Reply"), len(ids), page)
        table.fit_columns(170)
        table.setColumnHidden(_MODEL_COLUMN, len(self._results.analysis.models) < 2)
        table.setColumnHidden(_ANSWER_COLUMN, not self._has_answers)
        table.setColumnWidth(_SCORE_COLUMN, max(110, table.columnWidth(_SCORE_COLUMN)))
        refill(self._sides, [] if ids else [label("No trial matches. Loosen the filters.", "soft")])
        table.selectRow(0)

    def _cells(self, trial: Trial) -> list[str]:
        analysis = self._results.analysis
        words = score_words(self._rated.measure, trial.score(self._rated.key))
        return [
            item_name(trial),
            analysis.variants[trial.variant],
            analysis.models[trial.model],
            ColouredText(words.text, words.look),
            self._task.answer_for(trial.target, trial.turn),
            (trial.response or trial.failure or "")[:1200],
        ]

    def _show_item(self) -> None:
        line = self._table.currentIndex().row()
        if line < 0:
            return
        for chosen in self._reading.get([self._ids[line]]):
            same = TrialFilter(model=chosen.model, position=chosen.position, turn=chosen.turn)
            cards = []
            for trial in self._reading.get(self._reading.matching(self._run, self._rated.key, same)):
                if trial.repeat == chosen.repeat:
                    cards.append(ReplyCard(self._desk.workspace, self._results, trial, trial.id == chosen.id))
                    cards[-1].corrected.connect(self._show_correction)
            refill(self._sides, cards)

    def _show_correction(self) -> None:
        self._table.rows.reread()
        self._show_item()
        self.corrected.emit()
