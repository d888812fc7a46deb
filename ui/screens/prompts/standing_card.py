"""How a prompt stands: its last check's headline, and the button that checks it again."""

from dataclasses import dataclass
from datetime import date
from functools import partial

from PySide6.QtWidgets import QFrame

from ui.desk import Desk
from ui.widgets.basics import button, column, label, named, row, say, set_look
from ui.widgets.notices import JobBar
from ui.widgets.work.recheck_dialog import check_again
from workbench.experiments.costs import Estimate
from workbench.reports.text import Account, accounts_of
from workbench.runs.results import History, results_of_run
from workbench.starters import comparison_from_prompt, goes_on_as_pasted, lone_test_of
from workbench.studies.rechecks import Recheck, last_check_of, price_of_recheck, rechecks_of_prompt, start_recheck
from workbench.system import Progress, UserError, day, listing


@dataclass(frozen=True, slots=True)
class _Standing:
    run: int | None  # of the last check
    account: Account | None
    rechecks: list[Recheck]


class StandingCard(QFrame):
    """The price stands beside the button, so that one click is enough. Where it is unknown, a dialog asks first."""

    def __init__(self, desk: Desk, bar: JobBar) -> None:
        super().__init__()
        self._desk = desk
        self._bar = bar
        self._prompt = 0
        self._tested = 0  # the version that was last run
        self._standing = _Standing(None, None, [])
        self._when = ""
        self._is_priced = False
        self._last_run = ""  # the headline, if there is no verdict
        self._headline = label(look="strong")
        self._detail = label(look="small")
        self._read = button("Read it", lambda: desk.go.emit("Results", self._standing.run), "quiet")
        self._check = button("Check again", self._check_again, "primary", "refresh")
        self._compare = button("Compare it", self._compare_with_tested, "primary")
        self._test = button("Test it", self._test_alone, "primary")
        words = column(self._headline, self._detail, spacing=2)
        layout = row((words, 1), self._read, self._test, self._compare, self._check)
        layout.setContentsMargins(12, 8, 12, 8)
        self.setLayout(layout)

    def show_prompt(self, prompt: int, history: History | None) -> None:
        """None while its runs are being read."""
        workspace = self._desk.workspace
        self._prompt = prompt
        self._desk.jobs.cancel(self, "standing")
        set_look(self, "card")
        say(self._detail, "")
        for control in (self._read, self._test, self._compare, self._check):
            control.hide()
        if history is None or not history.occasions:
            self._headline.setText("It has not been tested yet." if history else "Reading its runs…")
            self._test.setVisible(history is not None and goes_on_as_pasted(workspace, prompt))
            return
        in_use = workspace.templates.number_in_use(prompt)
        own_occasions = [occasion for occasion in history.occasions if occasion.version == in_use]
        if not own_occasions:
            self._tested = max(reversed(history.occasions), key=lambda occasion: occasion.was_taken).version
            self._headline.setText(f"Version {in_use} is in use, and has not been tested yet.")
            name = f"Compare it with version {self._tested}"
            named(self._compare, name).setText(name)
            self._compare.setVisible(goes_on_as_pasted(workspace, prompt))
            return
        last = own_occasions[-1]
        models = listing([occasion.model for occasion in own_occasions if occasion.run == last.run])
        self._last_run = f"Version {in_use} was last run on {_day_of(last.when)}, with {models}."
        self._headline.setText(f"Working out how version {in_use} is doing…")

        def work(_: Progress) -> _Standing:
            run = last_check_of(workspace, prompt)
            accounts = accounts_of(results_of_run(workspace, run)) if run else []
            return _Standing(run, next(iter(accounts), None), rechecks_of_prompt(workspace, prompt))

        self._desk.jobs.start(self, work, self._show_standing, replaces="standing")

    def _show_standing(self, standing: _Standing) -> None:
        desk = self._desk
        self._standing = standing
        self._when = ""
        if standing.run and standing.account:
            self._when = f"Checked on {_day_of(desk.workspace.runs.get(standing.run).created)}. "
            self._headline.setText(standing.account.headline)
            set_look(self, "caution" if standing.account.is_an_alarm else "card")
            self._read.show()
        else:
            self._headline.setText(self._last_run)
        self._say("" if standing.rechecks else "Its inputs were deleted, so it cannot be checked again.")
        self._check.setVisible(bool(standing.rechecks))
        self._check.setEnabled(len(standing.rechecks) > 1)
        if len(standing.rechecks) == 1:
            pricing = partial(price_of_recheck, desk.workspace, desk.services, standing.rechecks[0])
            desk.jobs.start(self, pricing, self._show_price, on_error=self._show_problem, replaces="standing")

    def _show_price(self, estimate: Estimate) -> None:
        self._is_priced = not estimate.unpriced
        self._say(f"A check takes {estimate.in_words}. {self._standing.rechecks[0].notes}")
        self._check.setEnabled(True)

    def _show_problem(self, error: UserError) -> None:
        self._say(str(error))

    def _say(self, text: str) -> None:
        say(self._detail, f"{self._when}{text}".strip())

    def _check_again(self) -> None:
        desk = self._desk
        rechecks = self._standing.rechecks
        if len(rechecks) > 1 or not self._is_priced:
            check_again(self, desk, rechecks)
        elif desk.consents(self, rechecks[0].design.called):
            work = partial(start_recheck, desk.workspace, desk.services, rechecks[0])
            desk.jobs.start(self, work, desk.begin, bar=self._bar, replaces="launch")

    def _test_alone(self) -> None:
        self._desk.go.emit("Experiments", lone_test_of(self._desk.workspace, self._prompt))

    def _compare_with_tested(self) -> None:
        self._desk.go.emit("Experiments", comparison_from_prompt(self._desk.workspace, self._prompt, self._tested))


def _day_of(moment: float) -> str:
    return day(date.fromtimestamp(moment))
