"""The single trials: a list to filter, and the chosen item's text with its replies side by side."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QWidget

from ui.desk import Desk
from ui.screens.results.reply_filters import ReplyFilters
from ui.widgets.basics import STRETCH, card, column, holding, label, refill, row, scrolling
from ui.widgets.reply_card import ReplyCard, passage
from ui.widgets.tables import ColouredText, TextTable
from workbench.analysis import shown_variants
from workbench.experiments.plan import plan_of
from workbench.reports.text import answer_in_words, item_name, item_texts, score_words, side_name
from workbench.runs.results import Results, in_last_try
from workbench.store import Trial, TrialFilter
from workbench.tasks import TASKS

_VARIANT_COLUMN = 1
_MODEL_COLUMN = 2
_SCORE_COLUMN = 3
_ANSWER_COLUMN = 4
_LONGEST_ITEM = 900  # characters


class RepliesPage(QWidget):
    """Lists a run's trials, and shows the replies to the chosen item."""

    corrected = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._reading = desk.workspace.reading
        self._ids: list[int] = []
        self.filters = ReplyFilters(self._find)
        self._table = TextTable("List of replies", whole_rows=True)
        self._table.selectionModel().currentRowChanged.connect(self._show_item)
        self._item = column()
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(self._table)
        splitter.addWidget(scrolling(self._item))
        splitter.setMinimumHeight(340)
        splitter.setSizes([160, 390])
        self.setLayout(column(self.filters, (splitter, 1)))

    def load(self, results: Results, wanted: TrialFilter | None = None) -> None:
        assert results.run and results.plan and results.shown.rated
        self._run = results.run.id
        self._plan = results.plan
        self._rated = results.shown.rated
        self._order = shown_variants(results.analysis)
        self.filters.load(results, wanted)

    def _find(self, wanted: TrialFilter) -> None:
        facts = self._run, self._rated.key, wanted, self._plan.compares_models
        self._desk.jobs.start(self, lambda _: self._reading.matching(*facts), self._list, replaces="filter")

    def _list(self, ids: list[int]) -> None:
        def page(start: int, most: int) -> list[list[str]]:
            return [self._cells(trial) for trial in self._reading.get(ids[start : start + most])]

        self._ids = ids
        self.filters.show_count(len(ids))
        table = self._table
        table.rows.load(("Item", "Variant", "Model", self._rated.name, "Right answer", "Reply"), len(ids), page)
        table.fit_columns(170)
        table.setColumnHidden(_VARIANT_COLUMN, self._plan.compares_models and len(self._plan.variants) < 2)
        table.setColumnHidden(_MODEL_COLUMN, len(self._plan.models) < 2)
        table.setColumnHidden(
            _ANSWER_COLUMN, not (self._plan.source.roles.target and TASKS[self._plan.task].uses_target)
        )
        table.setColumnWidth(_SCORE_COLUMN, max(120, table.columnWidth(_SCORE_COLUMN)))
        refill(self._item, [] if ids else [label("No reply matches. Loosen the filters.", "soft")])
        table.selectRow(0)

    def _cells(self, trial: Trial) -> list[str]:
        plan = self._plan
        words = score_words(plan, self._rated, trial)
        return [
            item_name(trial),
            plan.variants[trial.variant].name,
            plan.models[trial.model].label,
            ColouredText(words.text, words.look),
            answer_in_words(plan, trial),
            (trial.response or trial.failure or "")[:1200],
        ]

    def _show_item(self) -> None:
        line = self._table.currentIndex().row()
        if line < 0:
            return
        for chosen in self._reading.get([self._ids[line]]):
            text = passage(item_texts(self._plan, chosen), _LONGEST_ITEM)
            asked = card(
                row(label(f"Item {item_name(chosen)[:30]}", "strong", wrap=False), (text, 1), spacing=12),
                look="note",
                margin=10,
            )
            sides = holding(row(*((made, 1) for made in self._cards(chosen)), spacing=10))
            refill(self._item, [holding(column(asked, sides, STRETCH))])

    def _cards(self, chosen: Trial) -> list[ReplyCard]:
        workspace = self._desk.workspace
        plan = self._plan
        cards = []
        sides = self._reading.beside(self._run, chosen, plan.compares_models)
        for trial in sorted(sides, key=lambda side: self._order.index(side_name(plan, side))):
            made = ReplyCard(side_name(plan, trial), plan, trial, "found" if trial.id == chosen.id else "card")
            made.corrected.connect(self._show_correction)
            earlier = self._reading.conversation(self._run, trial)[: trial.turn - 1] if plan.follow_ups else []
            cards.append(made.fill(made.correcting(workspace, self._run, self._rated), earlier))
        before = in_last_try(workspace, plan, chosen) if self.filters.is_about_last_try else None
        if before and plan.last_try:
            cards.append(ReplyCard("In the last try", plan_of(workspace.runs.get(plan.last_try)), before).fill())
        return cards

    def _show_correction(self) -> None:
        self._table.rows.reread()
        self._show_item()
        self.corrected.emit()
