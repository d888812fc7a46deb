"""A prompt as its owner looks after it: how it has done, its versions, and what is kept with it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.screens.prompts.added_inputs import ask_for_a_conversation
from ui.screens.prompts.history_chart import HistoryChart
from ui.screens.prompts.standing_card import StandingCard
from ui.widgets.basics import STRETCH, button, card, column, label, row, say
from ui.widgets.inputs import Picker
from ui.widgets.notices import Banner, JobBar
from ui.widgets.texts.marked_text import MarkedText, Stretch
from workbench.experiments.design import Design, pasted_text
from workbench.prompts import Span, differences
from workbench.reports.text import belongings_in_words, chart_key, events_of
from workbench.runs.results import History, history_of
from workbench.starters import design_with_belongings
from workbench.store import Version
from workbench.system import Progress, count, day

_FEW_CHECKS = 5  # up to here, none is folded away
_ONLY_PREFERENCES = "Its runs only asked which of two replies is better. Add a measure, to follow it over time."


@dataclass(frozen=True, slots=True)
class _Facts:
    history: History
    design: Design | None


class HistoryPage(QWidget):
    """The last word on the prompt, its chart, and the text of any version."""

    def __init__(self, desk: Desk, banner: Banner, bar: JobBar, text_changed: Callable[[], object]) -> None:
        super().__init__()
        self._desk = desk
        self._banner = banner
        self._bar = bar
        self._text_changed = text_changed
        self._id = 0
        self._versions: list[Version] = []
        self._in_use = 0
        self._facts: _Facts | None = None
        self._is_unfolded = False
        self._standing = StandingCard(desk, bar)
        self._events = label()
        self._account = card(self._events, margin=10)
        self._account.hide()
        self.chart = HistoryChart()
        self.chart.run_chosen.connect(partial(desk.go.emit, "Results"))
        self.chart.resized.connect(self._offer_pages)
        self._no_chart = label(look="soft")
        self._no_chart.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._key = label(look="small")
        self._folded = button("Other measures", self._unfold, "quiet")
        self._earlier = button("", partial(self._turn, -1), "quiet", "chevron-left", "Earlier runs")
        self._later = button("", partial(self._turn, 1), "quiet", "chevron-right", "Later runs")
        self._version = Picker("Version", self._show_version)
        self._version.setMinimumWidth(230)
        self._use = button("Use this version", self._take)
        self.text = MarkedText("Prompt's text")
        self.text.setMinimumHeight(48)
        self._inputs = label(look="strong")
        self._belongings = label(look="small")
        self._open = button("See them", self._open_inputs, "quiet")
        adding = button("Add one that went wrong", self._add_input, picture="plus")
        kept = card(row((self._inputs, 1), self._open), self._belongings, STRETCH, adding, spacing=4, margin=12)
        kept.setFixedWidth(250)
        foot = row(self._folded, (self._key, 1), self._earlier, self._later, spacing=4)
        self._scores = card((self.chart, 1), (self._no_chart, 1), foot, spacing=2, margin=10)
        wording = column(row(self._version, self._use, STRETCH), (self.text, 1), spacing=4)
        self._layout = column(self._standing, self._account, self._scores, (row((wording, 1), kept), 4))
        self.setLayout(self._layout)
        desk.board.changed.connect(self._hear)

    def load(self, id: int) -> None:
        workspace = self._desk.workspace
        if id != self._id:
            self._is_unfolded = False
            self._show_facts(None)
        self._id = id
        self._versions = workspace.templates.versions_with_draft(id)
        self._in_use = workspace.templates.number_in_use(id)
        self._version.offer([(version.number, self._name_of(version)) for version in reversed(self._versions)])
        self._version.put(self._in_use)
        self._show_version()

        def work(progress: Progress) -> _Facts:
            return _Facts(history_of(workspace, id, progress), design_with_belongings(workspace, id))

        self._desk.jobs.start(self, work, self._show_facts, bar=self._bar, replaces="history")

    def _hear(self, run: int) -> None:
        if self.isVisible() and self._desk.workspace.templates.find(self._id):
            self.load(self._id)

    def _name_of(self, version: Version) -> str:
        about = "in use" if version.number == self._in_use else day(date.fromtimestamp(version.created))
        return f"Version {version.number}, {about}"

    def _show_facts(self, facts: _Facts | None) -> None:
        """None while they are being read."""
        is_news = facts is None or self._facts is None or facts.history != self._facts.history
        self._facts = facts
        design = facts.design if facts else None
        data = self._desk.workspace.datasets.find(design.dataset) if design else None
        inputs = min(data.body.rows, design.sample.size or data.body.rows) if data and design else 0
        self._inputs.setText(count(inputs, "input") if inputs else "No inputs yet" * bool(facts))
        self._open.setVisible(data is not None)
        say(self._belongings, belongings_in_words(design) if design else "")
        self._standing.show_prompt(self._id, facts.history if facts else None)
        self._show_chart()
        self._desk.jobs.cancel(self, "events")
        if facts is None or len(facts.history.occasions) < 2:  # of one, the card above says it all
            self._show_events([])
        else:
            if is_news:  # the account that is shown would lack the latest run
                self._show_events(["Working out what happened from run to run…"])
            work = partial(events_of, self._desk.workspace, self._id, facts.history)
            self._desk.jobs.start(self, work, self._show_events, replaces="events")

    def _show_events(self, events: list[str]) -> None:
        self._events.setText("\n".join(events))
        self._account.setVisible(bool(events))

    def _show_chart(self) -> None:
        history = self._facts.history if self._facts else History([], [], has_preferences=False)
        clean = [check for check in history.checks if check.never_failed]
        can_fold = len(history.checks) > _FEW_CHECKS and 1 < len(clean) < len(history.checks)
        shown = [check for check in history.checks if not check.never_failed]
        if self._is_unfolded or not can_fold:
            shown += clean
        self.chart.show_history(history, shown, self._in_use)
        self.chart.setVisible(bool(shown))
        self._layout.setStretchFactor(self._scores, min(max(len(shown) + 1, 3), 10))  # the text gets the rest
        empty = _ONLY_PREFERENCES if history.occasions else "Each measure will get a line here, from run to run."
        self._no_chart.setText(empty if self._facts else "")
        self._no_chart.setHidden(bool(shown))
        self._folded.setVisible(can_fold)
        self._folded.setText(f"{'Hide' if self._is_unfolded else 'Show'} {len(clean)} that never failed")
        self._key.setText(chart_key(history) if shown else "")
        self._offer_pages()

    def _offer_pages(self) -> None:
        places = self.chart.places
        occasions = len(self.chart.history.occasions)
        for own, has_more in ((self._earlier, places.start > 0), (self._later, places.stop < occasions)):
            own.setVisible(len(places) < occasions and bool(self.chart.checks))
            own.setEnabled(has_more)

    def _turn(self, pages: int) -> None:
        self.chart.move_by(pages)
        self._offer_pages()

    def _unfold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self._show_chart()

    def _show_version(self) -> None:
        """What the version in use lacks is marked. In that one, it is what the version before lacks."""
        number = self._version.value
        other = self._in_use if number != self._in_use else max(1, number - 1)
        text, other_text = (pasted_text(self._versions[version - 1].template) for version in (number, other))
        self._use.setVisible(number != self._in_use)
        self.text.setPlainText(text)
        self.text.mark([])

        def mark(spans: list[Span]) -> None:
            self.text.mark([Stretch(start, end, "later", f"Not in version {other}") for start, end in spans])

        self._desk.jobs.start(self, lambda _: differences(other_text, text)[1], mark, replaces="differences")

    def _take(self) -> None:
        self._desk.workspace.templates.use_version(self._id, self._version.value)
        self._text_changed()

    def _open_inputs(self) -> None:
        assert self._facts and self._facts.design
        self._desk.go.emit("Data", self._facts.design.dataset)

    def _add_input(self) -> None:
        ask_for_a_conversation(self._desk, self._banner, self._id, lambda: self.load(self._id))
