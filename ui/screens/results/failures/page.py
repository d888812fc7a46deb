"""The kinds of failure: a chart of them, and a card for each with examples and the way to a check."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from ui.charts.cards import figure_card
from ui.desk import Desk
from ui.screens.results.actions import Actions
from ui.screens.results.failures import dialogs
from ui.screens.results.run_changes import confirm_on_fresh_items
from ui.widgets.basics import STRETCH, Part, button, card, column, label, refill, row, scrolling
from ui.widgets.notices import Banner, JobBar
from workbench.reports import FailuresView, KindView, failures_view_of
from workbench.store import FoundCheck
from workbench.studies import failures
from workbench.system import Progress

_CHART_ROOM = 250  # pixels
_ADDED = "It was added to the experiment. On these inputs, where it was found, it has no say in which prompt wins."


class FailuresPage(QWidget):
    """Shows why a run's replies fail."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._run = 0
        self.banner = Banner()
        self._bar = JobBar()
        self._cards = column(spacing=10)
        self.setLayout(column(self.banner, self._bar, (scrolling(column(self._cards, STRETCH)), 1)))

    def load(self, actions: Actions) -> None:
        results = actions.results
        workspace = self._desk.workspace
        assert results.run
        if results.run.id != self._run:
            refill(self._cards, [])
        self._run = results.run.id
        self._actions = actions

        def work(progress: Progress) -> tuple["failures.FailureKinds", FailuresView]:
            found = failures.kinds_of_failure(workspace, results, progress)
            return found, failures_view_of(workspace, results, found)

        self.banner.hide()
        self._desk.jobs.start(self, work, lambda made: self._show(*made), bar=self._bar, replaces="kinds")

    def _show(self, found: "failures.FailureKinds", view: FailuresView) -> None:
        self._found = found
        words = column(label(view.headline, "verdict"), spacing=4)
        if view.caution:
            words.addWidget(label(view.caution, "soft"))
        top = row((words, 1))
        if found.patterns:
            top.addWidget(button("Have a model name them…", self._ask_for_names))
        cards = [card(top)]
        if view.kinds:
            cards.append(figure_card(view.chart, lambda number: self._read(view.kinds[number]), _CHART_ROOM))
        refill(self._cards, [*cards, *map(self._card, view.kinds)])

    def _show_notes(self) -> None:
        self._show(self._found, failures_view_of(self._desk.workspace, self._actions.results, self._found))

    def _card(self, kind: KindView) -> QWidget:
        top = row((label(kind.name, "heading"), 1), button("Read them", partial(self._read, kind), "quiet"))
        parts: list[Part] = [top, label(kind.counts, "strong")]
        if kind.origin:
            parts.append(label(kind.origin, "small"))
        parts.append(_examples(kind))
        if kind.made_check:
            parts.append(self._check_card(kind.key, kind.made_check))
        elif kind.offered_check:
            top.addWidget(button("Make it a measure", partial(self._make_check, kind.key, kind.offered_check)))
        return card(*parts, spacing=5)

    def _check_card(self, key: str, check: FoundCheck) -> QWidget:
        edit = partial(dialogs.ask_for_wording, self, check, partial(self._make_check, key))
        test = button("Test it on other inputs", self._test, "primary")
        ways = row((label(_ADDED, "small"), 1), button("Edit…", edit), test)
        return card(label(check.name, "strong"), label(check.question), ways, look="note", spacing=4, margin=12)

    def _read(self, kind: KindView) -> None:
        self._actions.show_replies(kind.measure, kind.trials)

    def _make_check(self, key: str, check: FoundCheck) -> None:
        failures.make_check(self._desk.workspace, self._run, key, check)
        self._show_notes()

    def _test(self) -> None:
        desk = self._desk
        run = self._run
        checks = desk.workspace.failure_notes.of(run).checks.values()

        def add_checks(design: int) -> None:
            for check in checks:
                failures.add_check(desk.workspace, design, check, run=run)

        actions = self._actions
        confirm_on_fresh_items(actions.screen, actions.results, actions.open_ready, add_checks)

    def _ask_for_names(self) -> None:
        dialogs.ask_for_names(self._actions, self._found.patterns, self._show_notes)


def _examples(kind: KindView) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 4, 0, 0)
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(6)
    lines = [[label(heading, "small") for heading in ("Input", "Reply", "Why it failed")]]
    for example in kind.examples:
        lines.append([label(example.asked), label(f"{example.side}: {example.reply}"), label(example.reason)])
    columns = 3 if any(example.reason for example in kind.examples) else 2
    for line, cells in enumerate(lines):
        for place, cell in enumerate(cells[:columns]):
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(cell, line, place)
            grid.setColumnStretch(place, 1)
    return grid
