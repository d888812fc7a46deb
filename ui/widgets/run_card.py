"""Where a run stands, and what can be done about it."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, column, label, named, row, say
from ui.widgets.budget import ask_for_budget
from ui.widgets.notices import Banner, show_share
from workbench.experiments.plan import plan_of
from workbench.runs import adjusting
from workbench.runs.launching import launch
from workbench.runs.runner import Status
from workbench.system.phrasing import count, duration, moment, money

_STATES = {
    "done": "Finished",
    "budget": "Paused at the budget",
    "model": "A model is paused",
    "offline": "No connection",
}


class RunCard(QFrame):
    def __init__(self, desk: Desk, id: int, *extras: QWidget) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._desk, self.id, self._counts = desk, id, Counter[str]()
        self._run = desk.workspace.runs.get(id)
        self._name, self.state = label(look="heading"), label(look="soft", wrap=False)
        self._bar, self._facts = named(QProgressBar(textVisible=False), "Progress"), label(look="soft")
        self.message, self.banner = label(look="warning"), Banner()
        self._pause, self._resume = (
            button("Pause", partial(desk.board.pause, id)),
            button("Resume", self._go_on, "primary"),
        )
        self._budget, self._retry = button("Budget…", self._ask_budget), button("Retry failed", self._retry_failed)
        self._tokens = button("Start again with a higher limit", self._raise_limit)
        buttons = row(self._resume, self._pause, self._budget, self._retry, self._tokens, STRETCH, *extras, spacing=6)
        layout = column(
            row((self._name, 1), self.state), self._bar, self._facts, self.message, self.banner, buttons, spacing=7
        )
        layout.setContentsMargins(14, 12, 14, 12)
        self.setLayout(layout)
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._show)
        desk.board.changed.connect(self._hear)
        self._hear(id)

    def _hear(self, id: int) -> None:
        runs = self._desk.workspace.runs
        if id == self.id and (run := runs.find(id)):
            self._run, self._plan = run, plan_of(run)
            self._show()
            self._desk.jobs.start(self, lambda _: runs.counts(id), self._set_counts, replaces="counts")

    def _set_counts(self, counts: Counter[str]) -> None:
        self._counts = counts
        self._show()

    def _show(self) -> None:
        board, run, counts, plan = self._desk.board, self._run, self._counts, self._plan
        live, active = board.status(self.id), self.id in board.active
        (self._timer.start if active else self._timer.stop)()
        if active and not self.isVisible() and self._name.text():
            return
        stopped = "" if active else board.problems.get(self.id) or run.message
        resting = Status(
            counts.total() - counts["pending"],
            counts.total(),
            counts["failed"],
            run.spent,
            None,
            stopped,
            tuple(run.notes),
        )
        status = live if live and live.total else resting
        self._name.setText(run.name)
        self.state.setText("Running" if live else "Queued" if active else _STATES.get(run.state, "Paused"))
        show_share(self._bar, status.done, status.total or 1)
        self._bar.setVisible(run.state != "done")
        facts = [f"{status.done:,} of {count(status.total, 'trial')}"]
        facts += [f"{status.failed:,} failed"] * bool(status.failed)
        if status.spent or plan.budget is not None:
            facts.append(money(status.spent) + (f" of {money(plan.budget)}" if plan.budget is not None else ""))
        if run.unconfirmed and not active:
            facts.append(f"up to {money(run.unconfirmed)} more unconfirmed")
        facts.append(f"about {duration(status.seconds_left)} left" if status.seconds_left else moment(run.created))
        self._facts.setText("  ·  ".join(facts))
        say(self.message, "\n".join(filter(None, [status.waiting, *(status.notes if run.state != "done" else ())])))
        self._pause.setVisible(active)
        self._resume.setVisible(
            (not active and run.state not in {"done", "budget"}) or bool(live and live.paused_models)
        )
        self._budget.setText("Raise the budget…" if run.state == "budget" else "Budget…")
        self._budget.setVisible(run.state != "done" and (plan.budget, plan.max_calls) != (None, None))
        self._retry.setVisible(bool(status.failed) and not active)
        self._notes = list(status.notes)
        self._tokens.setVisible(any(map(adjusting.is_starved, self._notes)))

    def _go_on(self) -> None:
        if self._desk.consents(self, self._plan.called):
            self._desk.board.restart(self.id)

    def _retry_failed(self) -> None:
        trials = self._desk.workspace.trials
        self._desk.jobs.start(self, lambda _: trials.retry_failed(self.id), lambda _: self._go_on())

    def _ask_budget(self) -> None:
        def use(money: float | None, calls: int | None) -> None:
            adjusting.set_budget(self._desk.workspace, self.id, money, calls)
            self._go_on()

        run, pending = self._desk.workspace.runs.get(self.id), self._counts["pending"]
        cost, most = adjusting.still_needed(run, pending)
        about = (
            f"For the whole of “{run.name}”, which has used {money(run.spent + run.unconfirmed)} and "
            f"{count(run.calls, 'call')}. The rest takes {count(most, 'call')}{f', about {money(cost)}' * bool(cost)}."
        )
        stuck = run.state == "budget" and run.calls > 0
        limits = adjusting.ample_budget(run, pending) if stuck else (self._plan.budget, self._plan.max_calls)
        ask_for_budget(self, about + " What is filled in should be enough." * stuck, use, *limits)

    def _raise_limit(self) -> None:
        desk, design = self._desk, adjusting.with_more_tokens(self._plan, self._notes)
        desk.board.pause(self.id)
        work = partial(launch, desk.workspace, desk.services, self._run.name, design)
        desk.jobs.start(self, work, desk.begin, replaces="launch")
