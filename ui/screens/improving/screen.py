"""One search: its progress or its outcome above, and below its race, or the parts of the prompt that it trims."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from ui.desk import EXPERIMENT_LIST, Desk
from ui.screens.data.draft_dialog import DraftingDialog
from ui.screens.improving.parts import PartsView
from ui.screens.improving.race import RaceView
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, button, card, column, label, refill, row
from ui.widgets.small_screens import scrolling_if_cramped
from ui.widgets.work.run_card import RunCard
from ui.widgets.work.search_card import SearchCard
from workbench.assistants import Drafted
from workbench.reports.text import SearchOutcome, outcome_of, trim_outcome
from workbench.runs.results import results_of_run
from workbench.studies.search import Search, as_its_owner_writes, books_of, keep_winner, search_after_a_run, searches
from workbench.studies.trim import PartFindings, details_of, trim_like
from workbench.system import Progress, count, money

_MOST_CAUTIONS = 3  # Results has them all
_TO_DRAFT = 100  # inputs


class ImprovingScreen(Screen):
    """Shows one search while it runs and after it ends."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._id = 0
        self._status = column()
        self.race = RaceView()
        self.parts = PartsView(desk, self._draft_tempting)
        back = button("Experiments", partial(desk.go.emit, "Experiments", EXPERIMENT_LIST), "quiet", "arrow-left")
        self._title = label(look="title")
        page = QWidget()
        page.setLayout(column(self._status, (self.race, 1), (self.parts, 1), spacing=12))
        self.arrange(row(back, (self._title, 1)), self.banner, self.bar, (scrolling_if_cramped(page), 1))
        desk.searches.changed.connect(self._hear_search)
        desk.board.changed.connect(self._hear_run)

    @property
    def _search(self) -> Search:
        return searches(self.workspace).get(self._id).body

    def enter(self, id: int) -> None:
        self._id = id or self._id
        self.banner.hide()
        self._title.setText(searches(self.workspace).get(self._id).name)
        search = self._search
        self.race.setVisible(search.trim is None)
        self.parts.setVisible(search.trim is not None)
        if search.trim:
            self.parts.show_trim(search)
        else:
            self.race.show_search(search, is_new=True)
        self._show_status()

    def _hear_search(self, id: int) -> None:
        if id == self._id and self.isVisible():
            self._show_race()
            self._show_status()

    def _show_race(self) -> None:
        search = self._search
        if not search.trim:
            self.race.show_search(search)

    def _hear_run(self, id: int) -> None:
        if self.isVisible() and id == self._search.run:
            self._show_status()

    def _show_status(self) -> None:
        search = self._search
        test = self.workspace.runs.find(search.run) if search.run else None
        self.desk.jobs.cancel(self, "outcome")
        if not search.has_ended:
            going = SearchCard(self.desk, self._id, titled=False)
            going.moved_on.connect(self._show_race)
            refill(self._status, [going])
        elif search.run and not test:
            refill(self._status, [card(label("The run that tested the new prompt was deleted.", "soft"))])
            self._mark_parts(search)
        elif test and test.state != "done":
            items = count(len(search.sealed), "input")
            about = f"The race is over. Its winner now meets your prompt on {items} that the search never saw."
            if search.trim:
                about = f"A shorter prompt now meets yours on {items} that were kept back."
            refill(self._status, [label(about, "soft"), RunCard(self.desk, test.id)])
            self._mark_parts(search)
        else:
            refill(self._status, [])

            def work(_: Progress) -> tuple[SearchOutcome, PartFindings | None]:
                results = results_of_run(self.workspace, test.id) if test else None
                if not search.trim:
                    return outcome_of(search, results), None
                findings = PartFindings(self.workspace, search)
                return trim_outcome(search, findings, results), findings

            def show(found: tuple[SearchOutcome, PartFindings | None]) -> None:
                outcome, findings = found
                self._show_outcome(search, outcome)
                if search.trim:
                    self.parts.show_trim(search, findings, is_proposed=outcome.found)

            self.desk.jobs.start(self, work, show, bar=self.bar, replaces="outcome")

    def _mark_parts(self, search: Search) -> None:
        if search.trim:
            show = partial(self.parts.show_trim, search)
            self.desk.jobs.start(self, lambda _: PartFindings(self.workspace, search), show, replaces="outcome")

    def _show_outcome(self, search: Search, outcome: SearchOutcome) -> None:
        actions: list[QWidget] = []
        if outcome.is_worth_taking:
            actions.append(button("Keep it as a new version", self._keep, "primary" if outcome.found else ""))
            actions.append(button("Copy it", self._copy))
        if search.run:
            actions.append(button("See the test's results", partial(self.desk.go.emit, "Results", search.run)))
        if search.trim:
            actions.append(button("Change it and trim again", self._trim_again))
        elif outcome.found:
            actions.append(button("Improve it further", self._search_on))
        books = books_of(self.workspace, search)
        used = f"It took {count(books.calls, 'call')}{f' and {money(books.spent)}' if books.spent else ''}."
        sentences = [" ".join(outcome.sentences)] if search.trim else outcome.sentences  # the prompt needs the room
        lines = [label(outcome.headline, "verdict"), *map(label, sentences)]
        lines += [label(caution, "warning") for caution in outcome.cautions[:_MOST_CAUTIONS]]
        ending = row(*actions, STRETCH, label(used, "small", wrap=False))
        refill(self._status, [card(*lines, ending, look="found" if outcome.found else "card", spacing=6)])

    def _keep(self) -> None:
        prompt = keep_winner(self.workspace, self._id)
        said = f"It is now the text of “{self.workspace.templates.get(prompt).name}”. Your old text is under Versions."
        self.banner.note(said, ("Open it under Prompts", partial(self.desk.go.emit, "Prompts", prompt)))

    def _search_on(self) -> None:
        run = self._search.run
        assert run

        def work(_: Progress) -> int:
            return search_after_a_run(self.workspace, results_of_run(self.workspace, run))

        self.desk.jobs.start(self, work, partial(self.desk.go.emit, "Experiments"), bar=self.bar)

    def _trim_again(self, dataset: int | None = None) -> None:
        self.desk.go.emit("Experiments", trim_like(self.workspace, self._search, dataset))
        self.desk.step_wanted.emit(-1)

    def _draft_tempting(self, rules: list[str]) -> None:
        def use(drafted: Drafted) -> None:
            self._trim_again(drafted.dataset)

        search = self._search
        prompt = as_its_owner_writes(search, search.original.template)
        DraftingDialog(self, self.desk, prompt, details_of(search), use, _TO_DRAFT, to_tempt=rules).open()

    def _copy(self) -> None:
        search = self._search
        assert search.winner
        QApplication.clipboard().setText(as_its_owner_writes(search, search.winner.variant.template))
        self.banner.note("The new wording is on the clipboard.")
