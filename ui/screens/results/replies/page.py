"""The single trials: a list to filter, and the chosen item's text with its replies side by side."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.screens.prompts.added_inputs import add_to_inputs
from ui.screens.results.replies.filters import ReplyFilters
from ui.widgets.basics import button, column
from ui.widgets.notices import Banner
from ui.widgets.replies.reply_card import ReplyCard
from ui.widgets.replies.side_by_side import SideBySide
from ui.widgets.tables import ColouredText, TextTable
from workbench.analysis import shown_variants
from workbench.experiments.plan import plan_of
from workbench.reports.text import (
    answer_in_words,
    asked_of,
    item_name,
    item_title,
    reply_in_a_line,
    score_words,
    side_name,
)
from workbench.runs import pasted_versions
from workbench.runs.results import Results, in_last_try
from workbench.starters import Cases
from workbench.store import Trial, TrialFilter
from workbench.tasks import TASKS

_VARIANT_COLUMN = 1
_MODEL_COLUMN = 2
_SCORE_COLUMN = 3
_ANSWER_COLUMN = 4
_ADD = "Keeps this input with the prompt, to be asked whenever it is checked"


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
        self._chats = SideBySide(self._table, desk.workspace.attachments.find)
        self._notice = Banner()
        self._prompt = 0
        self.setLayout(column(self.filters, self._notice, (self._chats, 1)))

    def load(self, results: Results, wanted: TrialFilter | None = None) -> None:
        assert results.run and results.plan and results.shown.rated
        self._run = results.run.id
        self._plan = results.plan
        self._rated = results.shown.rated
        self._order = shown_variants(results.analysis)
        prompts = [version.prompt for version in pasted_versions(self._desk.workspace, results.plan).values()]
        self._prompt = prompts[0] if prompts and results.plan.source.columns else 0
        self._notice.hide()
        self.filters.load(results, wanted)

    def _find(self, wanted: TrialFilter) -> None:
        if self._plan.has_long_conversations and wanted.turn is None and not wanted.search and not wanted.in_doubt:
            wanted = replace(wanted, last_turn_only=True)
        facts = self._run, self._rated.key, wanted, self._plan.compares_models
        self._desk.jobs.start(self, lambda _: self._reading.matching(*facts), self._list, replaces="filter")

    def _list(self, ids: list[int]) -> None:
        def page(start: int, most: int) -> list[list[str]]:
            return [self._cells(trial) for trial in self._reading.get(ids[start : start + most])]

        self._ids = ids
        self.filters.show_count(len(ids))
        table = self._table
        item = self._plan.setting(self._rated).item.capitalize()
        table.rows.load((item, "Prompt", "Model", self._rated.name, "Right answer", "Reply"), len(ids), page)
        table.fit_columns(170)
        table.setColumnHidden(_VARIANT_COLUMN, self._plan.compares_models and len(self._plan.variants) < 2)
        table.setColumnHidden(_MODEL_COLUMN, len(self._plan.models) < 2)
        table.setColumnHidden(
            _ANSWER_COLUMN, not (self._plan.source.roles.target and TASKS[self._plan.task].uses_target)
        )
        table.setColumnWidth(_SCORE_COLUMN, max(120, table.columnWidth(_SCORE_COLUMN)))
        if not ids:
            self._chats.show_nothing("No reply matches. Loosen the filters.")
        table.selectRow(0)

    def _cells(self, trial: Trial) -> list[str]:
        plan = self._plan
        words = score_words(plan, self._rated, trial)
        return [
            item_name(plan, trial),
            plan.variants[trial.variant].name,
            plan.models[trial.model].label,
            ColouredText(words.text, words.look),
            answer_in_words(plan, trial),
            reply_in_a_line(trial)[:1200],
        ]

    def _show_item(self) -> None:
        line = self._table.currentIndex().row()
        if line < 0:
            return
        for chosen in self._reading.get([self._ids[line]]):
            self._show_beside(chosen)

    def _show_beside(self, chosen: Trial) -> None:
        workspace = self._desk.workspace
        pictures = workspace.attachments.find
        plan = self._plan
        trials = self._reading.beside(self._run, chosen, plan.compares_models)
        trials.sort(key=lambda trial: self._order.index(side_name(plan, trial)))
        sides = [[trial] for trial in trials]
        if plan.last_turn_only:
            sides = [self._reading.conversation(self._run, trial)[: trial.turn] for trial in trials]
        asked = asked_of(plan, sides)
        cards = []
        for (*earlier, trial), own in zip(sides, asked.own, strict=True):
            look = "found" if trial.id == chosen.id else "card"
            made = ReplyCard(side_name(plan, trial), plan, trial, look, picture_bytes=pictures)
            if self._prompt and trial.id == chosen.id and trial.cells:
                made.offer(button("Add to inputs", partial(self._add_to_inputs, trial), "quiet", about=_ADD))
            made.corrected.connect(self._show_correction)
            cards.append(made.fill(made.correcting(workspace, self._run, self._rated), earlier, own))
        before = in_last_try(workspace, plan, chosen) if self.filters.is_about_last_try else None
        if before and plan.last_try:
            last_plan = plan_of(workspace.runs.get(plan.last_try))
            cards.append(ReplyCard("In the last try", last_plan, before, picture_bytes=pictures).fill())
        self._chats.show_item(item_title(plan, chosen), asked, cards)

    def _add_to_inputs(self, trial: Trial) -> None:
        source = self._plan.source
        add_to_inputs(self._desk, self._notice, self._prompt, Cases(source.columns, source.roles, [trial.cells]))

    def _show_correction(self) -> None:
        self._table.rows.reread()
        self._show_item()
        self.corrected.emit()
