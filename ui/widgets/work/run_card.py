"""Where a run stands, and what can be done about it."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets import dialogs
from ui.widgets.basics import button, say
from ui.widgets.forms.budget import ask_for_budget
from ui.widgets.notices import show_share
from ui.widgets.work.card import WorkCard
from workbench.experiments.costs import Estimate
from workbench.experiments.plan import plan_of
from workbench.runs import RunStatus
from workbench.runs.money import (
    ample_budget,
    launch_with_proposal,
    set_budget,
    starved_models,
    still_to_come,
    with_more_tokens,
)
from workbench.store import State
from workbench.system import Progress, count, duration, moment, money

_STATES = {
    "done": "Finished",
    "budget": "Paused at the budget",
    "model": "A model is paused",
    "price": "Paused: dearer than forecast",
    "offline": "No connection",
}


class RunCard(WorkCard):
    """Of its buttons, it shows those that would help."""

    def __init__(self, desk: Desk, id: int, *extras: QWidget) -> None:
        self._budget = button("Budget…", self._price_the_rest)
        self._retry = button("Retry failed", self._retry_failed)
        self._tokens = button("Start again with a higher limit", self._raise_limit)
        self._cancel = button("Cancel the batches", self._cancel_batches)
        self._models = button("Open Models", partial(desk.go.emit, "Models", 0))
        actions = [self._models, self._cancel, self._budget, self._retry, self._tokens]
        super().__init__(desk, desk.board, id, actions, extras)
        self._trials = Counter[State]()
        self._awaiting_scores = 0
        self._run = desk.workspace.runs.get(id)
        self._hear(id)

    def _reload(self) -> None:
        workspace = self._desk.workspace
        run = workspace.runs.find(self.id)
        if run:
            self._run = run
            self._plan = plan_of(run)
            self._called = self._plan.called
            self._has_batches = bool(workspace.batches(run.id).open())
            self._show()
            self._desk.jobs.start(self, lambda _: workspace.trials.states(run.id), self._set_trials, replaces="count")
            self._desk.jobs.start(
                self, lambda _: workspace.trials.awaiting_scores(run.id), self._set_awaiting, replaces="awaiting"
            )

    def _set_awaiting(self, trials: set[int]) -> None:
        self._awaiting_scores = len(trials)
        self._show()

    def _set_trials(self, trials: Counter[State]) -> None:
        self._trials = trials
        self._show()

    def _show(self) -> None:
        board = self._desk.board
        run = self._run
        live = board.status(self.id)
        active = self.id in board.active
        if active and not self.isVisible() and self._name.text():
            return
        status = live if live and live.total else self._stored_status(active)
        self._notes = status.notes
        self._name.setText(run.name)
        if live:
            self.state.setText("At the provider" if live.has_batches else "Running")
        else:
            self.state.setText("Queued" if active else _STATES.get(run.state, "Paused"))
        show_share(self._bar, status.done + status.awaiting_scores / 2, status.total or 1)
        self._bar.setVisible(run.state != "done")
        self._facts.setText("  ·  ".join(self._facts_of(status)))
        notes = [note.text for note in status.notes if run.state != "done"]
        is_as_planned = status.has_batches and not status.paused_models
        say(self.message, "\n".join(filter(None, [status.waiting, *notes])), "" if is_as_planned else "warning")
        self._models.setVisible(status.paused_models if live else run.state == "model")
        self._cancel.setVisible(live.has_batches if live else self._has_batches)
        can_resume = not active and run.state not in {"done", "budget"}
        self._resume.setVisible(can_resume or bool(live and live.paused_models))
        self._budget.setText("Raise the budget…" if run.state == "budget" else "Budget…")
        has_budget = self._plan.budget is not None or self._plan.max_calls is not None
        self._budget.setVisible(run.state != "done" and (has_budget or run.state == "price"))
        self._retry.setVisible(bool(status.failed) and not active)
        self._tokens.setVisible(bool(starved_models(status.notes)))

    def _stored_status(self, active: bool) -> RunStatus:
        run = self._run
        total = self._trials.total()
        stopped = "" if active else self._desk.board.problems.get(self.id) or run.message
        done = total - self._trials["pending"]
        return RunStatus(
            done=done,
            total=total,
            failed=self._trials["failed"],
            awaiting_scores=min(self._awaiting_scores, self._trials["pending"]),
            spent=run.spent,
            waiting=stopped,
            notes=tuple(run.notes),
            unconfirmed=0 if active else run.unconfirmed,
        )

    def _facts_of(self, status: RunStatus) -> list[str]:
        facts = [f"{status.done + status.awaiting_scores:,} of {count(status.total, 'reply', 'replies')}"]
        if status.awaiting_scores:
            facts.append(f"{status.awaiting_scores:,} waiting for the judge")
        if status.failed:
            facts.append(f"{status.failed:,} failed")
        if self._plan.budget is not None:
            facts.append(f"{money(status.spent)} of {money(self._plan.budget)}")
        elif status.spent:
            facts.append(money(status.spent))
        if status.unconfirmed:
            facts.append(f"up to {money(status.unconfirmed)} more may have been billed")
        facts.append(
            f"about {duration(status.seconds_left)} left" if status.seconds_left else moment(self._run.created)
        )
        return facts

    def _cancel_batches(self) -> None:
        desk = self._desk

        def stop(id: int) -> None:
            desk.workspace.batches(id).stop()
            desk.board.start(id)

        detail = "What the provider has finished is paid for and kept. The run then pauses."
        if dialogs.confirm(self, "Cancel this run's batches?", detail, "Yes, stop them"):
            desk.board.pause(self.id, stop)

    def _retry_failed(self) -> None:
        trials = self._desk.workspace.trials
        self._desk.jobs.start(self, lambda _: trials.retry_failed(self.id), lambda _: self._go_on())

    def _price_the_rest(self) -> None:
        def work(_: Progress) -> Estimate:
            return still_to_come(self._desk.workspace, self.id, self._plan)

        self._desk.jobs.start(self, work, self._ask_budget, replaces="price")

    def _ask_budget(self, rest: Estimate) -> None:
        use = self._going_on_after(set_budget)
        run = self._desk.workspace.runs.get(self.id)
        about = f"For the whole of “{run.name}”, which has used {money(run.spent)} and {count(run.calls, 'call')}."
        if run.unconfirmed:
            about += f" Up to {money(run.unconfirmed)} more may have been billed, and counts too."
        about += f" The rest takes {rest.in_words}."
        if run.state == "budget" and run.calls:
            ask_for_budget(self, f"{about} What is filled in should be enough.", use, *ample_budget(run, rest))
        else:
            ask_for_budget(self, about, use, self._plan.budget, self._plan.max_calls)

    def _raise_limit(self) -> None:
        desk = self._desk
        design = with_more_tokens(self._plan, self._notes)
        desk.board.pause(self.id)
        work = partial(
            launch_with_proposal,
            desk.workspace,
            desk.services,
            design,
            name=self._run.name,
            takes_proposal=self._plan.proposal is not None,
        )
        desk.jobs.start(self, work, desk.begin, replaces="launch")
