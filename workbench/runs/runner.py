"""Works through a run's pending trials: it feeds the pipeline from the store, and the session from the pipeline."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from workbench.chat import Reply
from workbench.experiments.plan import Plan, plan_of
from workbench.providers import Ledger, Model, Outcome, Request, Session, price_of
from workbench.providers.cache_keys import CacheKeys
from workbench.providers.notes import CallNote
from workbench.providers.scheduling.traffic import Call
from workbench.providers.session import Ending
from workbench.runs.earlier_replies import EarlierReplies
from workbench.runs.item_reader import item_reader
from workbench.runs.money.price_watch import PriceWatch
from workbench.runs.pipeline import Pipeline, name_of
from workbench.runs.reuse import Reuse
from workbench.runs.services import Services
from workbench.runs.stages import Stages
from workbench.store import StoreError, Workspace
from workbench.store.runs.notes import Note
from workbench.store.runs.trials import Changes, Place
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import duration, money

_PACE_SECONDS = 30  # time left is judged from this much of the recent past
_JUDGED_AT_ONCE = 32  # calls or trials taken in one go where there is a judge or a partner, so that it keeps up
_BACKLOG = 128  # no more rounds are admitted while so many calls wait for a judge, or for a slower model of the group


@dataclass(frozen=True, slots=True)
class RunStatus:
    """Where a run stands at one moment."""

    done: int = 0
    total: int = 0
    failed: int = 0
    awaiting_scores: int = 0  # they have their reply, and are not among those that are done
    spent: float = 0
    seconds_left: float | None = None
    waiting: str = ""
    notes: tuple[Note, ...] = ()
    paused_models: bool = False
    has_batches: bool = False  # that can be cancelled
    unconfirmed: float = 0
    is_held_up: bool = False  # by a provider, with its limit or its batches


class Runner:
    """The `Work` and the `BatchWork` of a session. `status` may be read from any thread."""

    def __init__(
        self,
        workspace: Workspace,
        services: Services,
        id: int,
        patience: float | None = None,
        watch: Callable[[RunStatus], None] | None = None,
    ) -> None:
        """`watch` is given each new status, in the run's thread."""
        self._workspace = workspace
        self._services = services
        self._id = id
        self._patience = patience
        self._watch = watch
        self.book = workspace.batches(id)
        self.status = RunStatus()
        self.quitting = False  # if so, a cancelled run stays marked as running, to go on at the next start
        self._reached: dict[int, Place] = {}  # by a group's first model, the last round that was admitted
        self._pace = deque[tuple[float, int]]()
        self._paced = 0  # trials that were settled by a call, and not from the cache
        self._has_called = False  # since the last save
        self._has_admitted = False  # rounds with calls for other lanes, which keep the session from ending
        self._shown = 0.0

    def run(self, progress: Progress) -> Ending:
        runs = self._workspace.runs
        run = runs.get(self._id)
        self._plan = plan = plan_of(run)
        self._progress = progress
        if plan.late_measures:
            self._workspace.trials.reopen_partly_scored(self._id, len(plan.rated_measures))
        self._states = self._workspace.trials.states(self._id)
        self._awaiting_scores = self._workspace.trials.awaiting_scores(self._id)
        has_batches = bool(self.book.open())
        if not self._states["pending"] and not has_batches:
            if run.state != "done":
                runs.set_state(self._id, "done")
            return Ending("done")
        self._has_helpers = bool(plan.judges or plan.partner)
        self._priced = all(map(price_of, plan.called))
        self._read_item = item_reader(self._workspace, plan)
        self._earlier = EarlierReplies(self._workspace, self._id, plan)
        self._groups = {model: group for group in plan.model_groups for model in group}
        self._pipeline = Pipeline(plan)
        self._notes = run.notes
        self._stages = Stages(self._workspace, self._id, plan)
        self._ledger = Ledger(plan.budget, plan.max_calls, run.spent, run.unconfirmed, 0, run.calls)
        runs.set_state(self._id, "running")
        try:
            plan.check_limits()
            self._reuse = Reuse(self._workspace, self._services.gateway, plan, progress, self._id)
            self._price_watch = PriceWatch(self._workspace, run, plan)
            self._is_batched = plan.is_batched or has_batches or bool(self.book.results_held())
            batch_work = self if self._is_batched else None
            self._session = Session(self._services.gateway, plan.called, self, self._ledger, self._patience, batch_work)
            self._session.shows_pictures_to(_scoring_lanes(plan))
            ending = self._session.run(progress)
        except Exception as error:
            with contextlib.suppress(StoreError):
                runs.set_state(self._id, "paused", str(error) if isinstance(error, UserError) else "")
            raise
        if not self._states["pending"] and not self.book.open():
            ending = Ending("done")
            self.book.forget_failures()
        goes_on_later = self.quitting and ending.reason == "paused"
        runs.set_state(self._id, "running" if goes_on_later else ending.reason, ending.text)
        return ending

    def keys_for(self, model: Model) -> CacheKeys:
        return self._workspace.replies.keys_for(model)

    def take(self, lane: int, most: int) -> list[Request]:
        if self._has_helpers:
            most = min(most, _JUDGED_AT_ONCE)
        waiting = self._pipeline.waiting[lane]
        if lane in self._groups and not waiting:
            group = self._groups[lane]
            lanes = [*group, *range(len(self._plan.models), len(self._pipeline.waiting))]
            if sum(len(self._pipeline.waiting[other_lane]) for other_lane in lanes) < _BACKLOG:
                self._admit(group, max(1, most // len(self._plan.variants)))
        return [waiting.popleft() for _ in range(min(most, len(waiting)))]

    def name_of(self, request: Request) -> str:
        return name_of(request)

    def rewind(self) -> None:
        self._pipeline = Pipeline(self._plan)
        self._reached = {}

    def recall(self, lane: int, calls: Sequence[Call]) -> list[Reply | None]:
        return self._reuse.recall(lane, [call.request for call in calls], [call.cache_key for call in calls])

    def receive(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            self._pipeline.receive(outcome)
            self._has_called |= not outcome.reused

    @property
    def has_unsaved(self) -> bool:
        return bool(self._pipeline.changes) or self._has_admitted or bool(self.book.handed)

    def save(self, ledger: Ledger, notes: Sequence[CallNote]) -> None:
        changes = self._pipeline.changes
        self._notes = list(dict.fromkeys([*self._notes, *notes]))
        with self._workspace.connection.writing():
            self._workspace.trials.save(self._id, changes)
            self._workspace.runs.set_books(self._id, ledger, self._notes)
            self.book.forget_handed()
        self.book.handed.clear()
        self._pipeline.changes = Changes()
        self._awaiting_scores.update(changes.answers)
        for new in changes.states:
            self._awaiting_scores.discard(new.trial)
            self._states[new.state] += 1
            self._states["pending"] -= 1
        if self._has_called:
            self._paced += len(changes.states)
        self._has_called = False
        self._has_admitted = False
        raised = self._price_watch.surprise(ledger)
        if raised and self._plan.budget is None:  # a user who set one has said how much the run may cost
            self._session.hold(Ending("price", f"{raised.text} Resume it to go on at that price, or set a budget."))
        elif raised:
            self._notes.append(raised)

    def show(self, state: str) -> None:
        now = time.monotonic()
        if now - self._shown < 0.1 and state == self.status.waiting:
            return
        self._shown = now
        total = self._states.total()
        done = total - self._states["pending"]
        spent = self._ledger.spent
        left = None if self._plan.is_batched else self._seconds_left(now)
        paused = self._session.has_paused_models
        has_batches = self._is_batched and any(not batch.is_stopping for batch in self.book.open())
        failed = self._states["failed"]
        notes = tuple(self._notes)
        is_held_up = bool(state) and (has_batches or self._session.is_rate_limited)
        self.status = RunStatus(
            done=done,
            total=total,
            failed=failed,
            awaiting_scores=len(self._awaiting_scores),
            spent=spent,
            seconds_left=left,
            waiting=state,
            notes=notes,
            paused_models=paused,
            has_batches=has_batches,
            unconfirmed=self._ledger.unconfirmed,
            is_held_up=is_held_up,
        )
        if self._watch:
            self._watch(self.status)
        facts = ["Asking"]
        if spent or self._priced:
            facts.append(money(spent))
        if left:
            facts.append(f"about {duration(left)} left")
        self._progress.show(state or ", ".join(facts), done, total)

    def _admit(self, group: list[int], most: int) -> None:
        """Its next rounds. At the end of a stage a model, then alone in its group, goes on or stops early."""
        model = group[0]
        trials = self._workspace.trials
        places = trials.pending_places(self._id, group, self._reached.get(model), most)
        while places and places[0].position >= self._stages.horizon(model):
            if self._pipeline.open[model]:
                return
            note = self._stages.advance(model)
            if note:
                self._states["pending"] -= trials.drop_unasked(self._id, model)
                self._notes = [*self._notes, note]
                places = trials.pending_places(self._id, group, self._reached.get(model), most)
        places = [place for place in places if place.position < self._stages.horizon(model)]
        if places:
            self._reached[model] = places[-1]
            self._has_admitted = len(group) > 1 or self._is_batched or bool(self._plan.partner)
            rounds = trials.rounds(self._id, group, places, self._read_item)
            self._reuse.choose(rounds)
            self._earlier.add_to(rounds)
            self._pipeline.admit(rounds)

    def _seconds_left(self, now: float) -> float | None:
        pace = self._pace
        if self._paced:
            pace.append((now, self._paced))
        while pace and now - pace[0][0] > _PACE_SECONDS:
            pace.popleft()
        if not pace:
            return None
        since, paced_then = pace[0]
        if now - since <= 2 or self._paced == paced_then:
            return None
        return self._states["pending"] * (now - since) / (self._paced - paced_then)


def _scoring_lanes(plan: Plan) -> list[int]:
    """Those of the judges that score replies. One that a rule only consults is not shown the item."""
    scoring = {rated.asked for rated in plan.rated_measures if rated.judge}
    return [lane for lane, rater in enumerate(plan.judges, len(plan.models)) if rater in scoring]
