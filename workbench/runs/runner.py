"""Works through a run's pending trials."""

import contextlib
import time
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.experiments.plan import plan_of
from workbench.providers import Ledger, Outcome, Reply, Request, Session, price_of
from workbench.providers.session import Ending
from workbench.runs.pipeline import Flow, Grading, Judged
from workbench.runs.services import Services
from workbench.runs.stopping import Stages
from workbench.store import StoreError, Workspace
from workbench.store.trials import Verdict
from workbench.system.errors import UserError
from workbench.system.phrasing import duration, money
from workbench.system.progress import Progress

_PACE_SECONDS = 30  # time left is judged from this much of the recent past


@dataclass(frozen=True, slots=True)
class Status:
    done: int = 0
    total: int = 0
    failed: int = 0
    spent: float = 0
    seconds_left: float | None = None
    waiting: str = ""
    notes: tuple[str, ...] = ()
    paused_models: bool = False


class Runner:
    """The `Work` of a session. `status` may be read from any thread."""

    def __init__(self, workspace: Workspace, services: Services, id: int, patience: float | None = None) -> None:
        self._workspace, self._services, self._id, self._patience = workspace, services, id, patience
        self.status = Status()
        self.quitting = False  # if so, a cancelled run stays marked as running, to go on at the next start
        self._last = Counter[int]()  # by model, the last trial that was looked at
        self._pace = deque[tuple[float, int]]()
        self._asked = 0
        self._shown = 0.0

    def run(self, progress: Progress) -> Ending:
        runs = self._workspace.runs
        run, self._progress = runs.get(self._id), progress
        self._plan = plan = plan_of(run)
        self._counts = runs.counts(self._id)
        if not self._counts["pending"]:
            if run.state != "done":
                runs.set_state(self._id, "done")
            return Ending("done")
        self._flow: Flow = Judged(self._workspace, plan) if plan.judge else Grading(plan)
        self._notes = run.notes
        self._stages = Stages(self._workspace, self._id, plan)
        self._ledger = Ledger(plan.budget, plan.max_calls, run.spent, run.unconfirmed, 0, run.calls)
        runs.set_state(self._id, "running")
        try:
            plan.check_limits()
            self._session = Session(self._services.gateway, plan.called, self, self._ledger, self._patience)
            ending = self._session.run(progress)
        except Exception as error:
            with contextlib.suppress(StoreError):
                runs.set_state(self._id, "paused", str(error) if isinstance(error, UserError) else "")
            raise
        if not self._counts["pending"]:
            ending = Ending("done")
        runs.set_state(
            self._id, "running" if self.quitting and ending.reason == "paused" else ending.reason, ending.text
        )
        return ending

    def take(self, model: int, most: int) -> list[Request]:
        trials, stages, flow = self._workspace.trials, self._stages, self._flow
        while flow.wants_more(model):
            if found := trials.pending(self._id, model, self._last[model], most, stages.horizon(model)):
                self._last[model] = found[-1].id
                flow.admit(model, found)
            elif flow.open[model] or not stages.has_more(model):
                break
            elif note := stages.advance(model):
                self._counts["pending"] -= trials.drop_pending(self._id, model)
                self._notes = [*self._notes, note]
        return flow.requests(model, most)

    def recall(self, keys: Sequence[bytes]) -> Mapping[bytes, Reply]:
        return {} if self._plan.fresh else self._workspace.replies.recall(keys, self._id)

    def save(self, outcomes: Sequence[Outcome], ledger: Ledger, notes: Sequence[str]) -> None:
        self._notes = list(dict.fromkeys([*self._notes, *notes]))
        verdicts = [self._flow.verdicts(outcome) for outcome in outcomes]  # before the lock is taken
        with self._workspace.connection.writing():
            replies = zip(verdicts, self._workspace.replies.keep(outcomes, self._id), strict=True)
            self._workspace.trials.record([_with_reply(each, id) for own, id in replies for each in own])
            self._workspace.runs.set_books(self._id, ledger, self._notes)
        for outcome, own in zip(outcomes, verdicts, strict=True):
            self._flow.saved(outcome, own)
            for verdict in own:
                self._counts[verdict.status] += 1
                self._counts["pending"] -= 1
                self._asked += verdict.status != "pending" and not (outcome.reply and outcome.reply.cache_id)

    def show(self, state: str) -> None:
        now = time.monotonic()
        if now - self._shown < 0.1 and state == self.status.waiting:
            return
        self._shown, pace, total, pending = now, self._pace, self._counts.total(), self._counts["pending"]
        if self._asked:
            pace.append((now, self._asked))
        while pace and now - pace[0][0] > _PACE_SECONDS:
            pace.popleft()
        moving = pace and now - pace[0][0] > 2 and self._asked > pace[0][1]
        left = pending * (now - pace[0][0]) / (self._asked - pace[0][1]) if moving else None
        spent = self._ledger.spent
        failed, paused = self._counts["failed"], self._session.has_paused_models
        self.status = Status(total - pending, total, failed, spent, left, state, tuple(self._notes), paused)
        facts = [money(spent)] if spent or all(map(price_of, self._plan.called)) else []
        facts += [f"about {duration(left)} left"] if left else []
        self._progress.show(state or ", ".join(["Asking", *facts]), total - pending, total)


def _with_reply(verdict: Verdict, id: int | None) -> Verdict:
    return (
        verdict._replace(reply=id)
        if verdict.reply == 0
        else verdict._replace(judgment=id)
        if verdict.judgment == 0
        else verdict
    )
