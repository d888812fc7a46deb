"""Works through a run's pending trials."""

import contextlib
import time
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.errors import UserError
from workbench.experiments.marking import verdict_of
from workbench.experiments.plan import plan_of
from workbench.experiments.stopping import Stages
from workbench.phrasing import duration, money
from workbench.progress import Progress
from workbench.providers import Ledger, Outcome, Reply, Request, Session, price_of
from workbench.providers.session import Ending
from workbench.services import Services
from workbench.store import StoreError, Workspace
from workbench.store.trials import Answered, Pending, Verdict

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
        self._taken: dict[int, tuple[int, Pending]] = {}
        self._open = Counter[int]()  # by model
        self._last = Counter[int]()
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
        self._grader, self._notes = plan.grader(plan.labels), run.notes
        self._stages = Stages(self._workspace, self._id, plan)
        self._ledger = Ledger(plan.budget, plan.max_calls, run.spent, run.unconfirmed, 0, run.calls)
        runs.set_state(self._id, "running")
        try:
            plan.check_limits()
            self._session = Session(self._services.gateway, plan.models, self, self._ledger, self._patience)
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
        trials, stages = self._workspace.trials, self._stages
        while not (found := trials.pending(self._id, model, self._last[model], most, stages.horizon(model))):
            if self._open[model] or not stages.has_more(model):
                return []
            if note := stages.advance(model):
                self._counts["pending"] -= trials.drop_pending(self._id, model)
                self._notes = [*self._notes, note]
        self._last[model] = found[-1].id
        self._open[model] += len(found)
        self._taken |= {trial.id: (model, trial) for trial in found}
        return [Request(trial.id, trial.prompt.messages(), trial.repeat) for trial in found]

    def recall(self, keys: Sequence[bytes]) -> Mapping[bytes, Reply]:
        return {} if self._plan.fresh else self._workspace.replies.recall(keys, self._id)

    def save(self, outcomes: Sequence[Outcome], ledger: Ledger, notes: Sequence[str]) -> None:
        self._notes = list(dict.fromkeys([*self._notes, *notes]))
        graded = [self._verdict(outcome) for outcome in outcomes]  # before the lock is taken
        with self._workspace.connection.writing():
            replies = self._workspace.replies.keep(outcomes, self._id)
            self._workspace.trials.record([each._replace(reply=id) for each, id in zip(graded, replies, strict=True)])
            self._workspace.runs.set_books(self._id, ledger, self._notes)
        for verdict in graded:
            self._open[self._taken.pop(verdict.id)[0]] -= 1
            self._counts[verdict.status] += 1
            self._asked += not verdict.reused
        self._counts["pending"] -= len(graded)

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
        facts = [money(spent)] if spent or all(map(price_of, self._plan.models)) else []
        facts += [f"about {duration(left)} left"] if left else []
        self._progress.show(state or ", ".join(["Asking", *facts]), total - pending, total)

    def _verdict(self, outcome: Outcome) -> Verdict:
        trial, reply = self._taken[outcome.request.id][1], outcome.reply
        if reply is None:
            return Verdict(trial.id, "failed", None, None, None, False, outcome.failure)
        reused = reply.cache_id is not None
        return verdict_of(
            self._grader, Answered(trial.id, 0, reused, reply.text, reply.finish, trial.target, trial.choices)
        )
