"""Gets a job's calls answered: from the cache where it can, within the budget, and saved before more are sent."""

import contextlib
import queue
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from workbench.chat import Reply
from workbench.providers.batches.dispatch import Batching, BatchWork, what_waits
from workbench.providers.cache_keys import CacheKeys
from workbench.providers.calls import Outcome, Request
from workbench.providers.catalog.model import Model
from workbench.providers.gateway import Gateway
from workbench.providers.notes import CallNote, Slept
from workbench.providers.protocols.reasoning import is_reusable
from workbench.providers.scheduling.caller import Caller
from workbench.providers.scheduling.ledger import Ledger
from workbench.providers.scheduling.sleep import SleepWatch
from workbench.providers.scheduling.traffic import Call
from workbench.system.awake import staying_awake
from workbench.system.errors import UserError
from workbench.system.progress import Progress

Reason = Literal["done", "paused", "budget", "model", "offline", "price"]
_CACHE_BATCH = 256
_STOPPED = "The batches were cancelled, and what they had finished is kept. Resume sends the rest again."


class Work(Protocol):
    """The calls that a job wants made, and the place where their outcomes go."""

    def keys_for(self, model: Model) -> CacheKeys: ...

    def take(self, lane: int, most: int) -> list[Request]:
        """New requests for the model at that place in the list. More may follow once outcomes are saved."""

    def recall(self, lane: int, calls: Sequence[Call]) -> Sequence[Reply | None]:
        """For each call, an earlier reply that may answer it."""

    def receive(self, outcomes: Sequence[Outcome]) -> None:
        """Each comes once. Nothing more is sent until they are saved."""

    @property
    def has_unsaved(self) -> bool: ...

    def save(self, ledger: Ledger, notes: Sequence[CallNote]) -> None:
        """All or nothing. After a UserError, such as a full disk, it is called again."""

    def show(self, state: str) -> None:
        """Called often, with what the session is waiting for, if anything."""


@dataclass(frozen=True, slots=True)
class Ending:
    """Why a session stopped, with a sentence unless all is done."""

    reason: Reason
    text: str = ""


class Session:
    """One job's use of its models, from its first call to its ending."""

    def __init__(
        self,
        gateway: Gateway,
        models: Sequence[Model],
        work: Work,
        ledger: Ledger,
        patience: float | None = None,
        batch_work: BatchWork | None = None,
    ) -> None:
        """`patience` is how many seconds to wait for a lost connection or a full disk; None waits until cancelled.

        Without `batch_work`, every call is sent by itself.
        """
        self._gateway = gateway
        self._work = work
        self._ledger = ledger
        self._patience = patience
        self._batch_work = batch_work
        self._inbox = queue.SimpleQueue[Callable[[], None]]()
        self._sleep = SleepWatch()
        models = models if batch_work else [model.batched(False) for model in models]
        self._callers = [
            Caller(model, work.keys_for(model), gateway, ledger, self._sleep, self._inbox.put) for model in models
        ]
        self._batching: Batching | None = None
        self._arrived: list[Outcome] = []  # and not yet given to the work
        self._has_moved = False  # some calls went into a batch or were let go, so there may be more to take
        self._saved_spent = ledger.spent  # a probe costs money too, and has no outcome to be saved with
        self._held: Ending | None = None
        self._viewers: list[Caller] = []  # the judges that get the pictures of the other models' calls

    @property
    def has_paused_models(self) -> bool:
        return any(caller.policy.paused for caller in self._callers)

    @property
    def is_rate_limited(self) -> bool:
        return any(caller.lane.limited.rounds for caller in self._callers)

    def hold(self, ending: Ending) -> None:
        """Send nothing more, and end so once the replies that are paid for are in."""
        self._held = ending

    def shows_pictures_to(self, lanes: Iterable[int]) -> None:
        """These judges get the pictures of the other models' calls. If one cannot see, no such call is sent."""
        self._viewers = [self._callers[lane] for lane in lanes]

    def run(self, progress: Progress) -> Ending:
        """Cancelling sends nothing more, but waits for the replies that are already paid for. Batches go on."""
        try:
            with self._sleep:
                if self._batch_work:
                    return self._run_with_batches(self._batch_work, progress)
                return self._walk(progress)
        finally:
            for caller in self._callers:
                caller.connecting.cancel()
                self._gateway.release(caller.lane)

    def _run_with_batches(self, work: BatchWork, progress: Progress) -> Ending:
        batching = Batching(self._gateway, self._callers, work, self._ledger, progress)
        self._batching = batching
        batching.tend()
        while True:
            with batching.walk():
                ending = self._walk(progress)
                if not progress.cancelled and not self._held:
                    batching.hand_in()
            if self._held or not batching.wait(lambda since: not self._out_of_patience(since)):
                break
            for caller in self._callers:
                caller.forget_calls()
            work.rewind()
        if self._held:
            return self._held
        if progress.cancelled:
            return Ending("paused", what_waits(work.book.all()))
        if batching.poller.stuck:
            return Ending("model", " ".join(dict.fromkeys(batching.poller.stuck.values())))
        if any(batch.stage != "closed" for batch in work.book.all()):
            return Ending("offline", f"{batching.poller.troubles[-1][1]} {what_waits(work.book.all())}")
        return Ending("paused", _STOPPED) if batching.is_stopping else ending

    def _walk(self, progress: Progress) -> Ending:
        """Through all the calls that can be made now."""
        is_busy = True
        with staying_awake():
            while True:
                self._receive(0 if is_busy and not any(caller.out for caller in self._callers) else 0.05)
                self._has_moved = False
                sending = [(caller, self._next_calls(lane, caller, progress)) for lane, caller in self._in_turn()]
                self._gather()
                has_news = bool(self._arrived) or self._work.has_unsaved or self._ledger.spent != self._saved_spent
                is_at_stake = self._ledger.capped or self._ledger.reserved > 0
                if has_news or (is_at_stake and any(calls for _, calls in sending)):
                    self._save(progress)  # first, so that a crash cannot forget money that is on its way
                for caller, calls in sending:
                    if self._held:
                        caller.take_back(calls)
                    elif calls:
                        self._gateway.send(caller.lane, calls)
                is_busy = has_news or self._has_moved
                if not is_busy and (ending := self._ending(progress)):
                    self._save(progress)
                    return ending
                self._work.show("Pausing: waiting for the last replies" if progress.cancelled else self._state())

    def _in_turn(self) -> list[tuple[int, Caller]]:
        """With their lanes. The one that has waited longest comes first, so that a tight budget is shared."""
        return sorted(enumerate(self._callers), key=lambda placed: placed[1].last_afforded)

    def _receive(self, seconds: float) -> None:
        with contextlib.suppress(queue.Empty):
            self._inbox.get(timeout=seconds)()
            time.sleep(0.005)  # replies come in bursts, and one write can hold them all
            while True:
                self._inbox.get_nowait()()
        self._gather()

    def _gather(self) -> None:
        for caller in self._callers:
            self._arrived += caller.policy.outcomes
            caller.policy.outcomes.clear()

    def _next_calls(self, lane: int, caller: Caller, progress: Progress) -> list[Call]:
        policy = caller.policy
        batching = self._batching
        is_shut = bool(policy.paused or (batching and (batching.is_stopping or batching.is_full(caller))))
        is_halted = progress.cancelled or self._held is not None
        if (is_halted or is_shut) and caller.out:
            self._gateway.withdraw(caller.lane)
        if is_shut:
            policy.drop_calls(but_suspects=not policy.paused)
        if is_halted:
            return []
        # Calls that rest before a retry may take up some room, but not without end.
        wanted = 2 * caller.lane.share
        is_crowded = len(policy.resting) >= 4 * wanted + 32
        has_room = len(caller.fresh) + len(policy.ready) < wanted and not is_crowded and not policy.inquiry
        if has_room and (not is_shut or (batching and batching.results_held > 0)):
            caller.fresh += self._work.take(lane, max(wanted, _CACHE_BATCH))
        if caller.holding and (not policy.paused or caller.fresh):
            caller.connect()
        if not caller.connected:
            return []
        if caller.fresh:
            self._look_up(lane, caller)
        if policy.paused or is_shut:
            policy.drop_calls(but_suspects=not policy.paused)
        elif self._viewers and caller not in self._viewers and self._waits_for_viewers():
            return []
        elif batching:
            was_ready = len(policy.ready) + len(policy.resting)
            batching.fill(caller)
            self._has_moved |= len(policy.ready) < was_ready and caller.model.batch
        if is_crowded and policy.resting and min(due for due, _ in policy.resting) > time.monotonic():
            return []
        return caller.afford()

    def _waits_for_viewers(self) -> bool:
        for judge in self._viewers:
            if judge.policy.lack:
                self.hold(Ending("model", f"{judge.model.label}: {judge.policy.lack}"))
                return True
            if judge.policy.is_probing_ahead and not (judge.is_broke or judge.offline):
                return True
        return False

    def _look_up(self, lane: int, caller: Caller) -> None:
        """Of the fresh requests, only those are made ready that no batch has and the cache cannot answer."""
        calls = [caller.call_for(request) for request in caller.fresh]
        caller.fresh.clear()
        if self._batching:
            calls = self._batching.claim(caller, calls)
            self._has_moved = True
        for call, reply in zip(calls, self._work.recall(lane, calls), strict=True):
            if reply and is_reusable(caller.model, reply):
                caller.policy.dialect.note_reuse()
                self._arrived.append(Outcome(call.request, call.cache_key, reply))
            else:
                caller.policy.admit(call)
                if call.tiles:
                    for judge in self._viewers:
                        judge.policy.expect_pictures()

    def _save(self, progress: Progress) -> None:
        """Paid replies are kept in memory for as long as there is hope of storing them."""
        since = time.monotonic()
        paid = False
        while True:
            paid |= any(outcome.reply and outcome.reply.cache_id is None for outcome in self._arrived)
            self._work.receive(self._arrived)
            self._arrived = []
            notes: list[CallNote] = [Slept()] if self._sleep.woke() else []
            notes += (note for caller in self._callers for note in caller.policy.notes())
            notes += self._batching.poller.notes if self._batching else []
            try:
                self._work.save(self._ledger, notes)
                self._saved_spent = self._ledger.spent
            except UserError as error:
                if (progress.cancelled and not paid) or self._out_of_patience(since):
                    raise
                for caller in self._callers:
                    self._gateway.withdraw(caller.lane)
                then = "pauses, with its last replies saved," if progress.cancelled else "goes on by itself"
                self._work.show(f"{error} The run {then} once that is put right.")
                self._receive(1)
            else:
                return

    def _ending(self, progress: Progress) -> Ending | None:
        if any(caller.out for caller in self._callers):
            return None
        if progress.cancelled:
            return Ending("paused")
        if self._held:
            return self._held
        unfinished = [caller for caller in self._callers if caller.holding and not caller.policy.paused]
        lost = {}  # with why each cannot be reached
        for caller in unfinished:
            if caller.offline and self._out_of_patience(caller.offline.since):
                lost[caller] = caller.offline.why
            elif not (caller.is_broke and caller.connected):
                return None
        paused = {caller: caller.policy.paused for caller in self._callers if caller.policy.paused}
        problems = [f"{caller.model.label}: {why}" for caller, why in (paused | lost).items()]
        if any(caller.is_broke and caller not in paused for caller in self._callers):
            return Ending("budget", " ".join([self._ledger.why_it_stops, *problems]))
        if lost:
            return Ending("offline", " ".join(problems))
        return Ending("model" if problems else "done", " ".join(problems))

    def _out_of_patience(self, since: float) -> bool:
        return self._patience is not None and time.monotonic() - max(since, self._sleep.woke()) > self._patience

    def _state(self) -> str:
        states = []
        for caller in self._callers:
            state = caller.policy.paused or (caller.state() if caller.holding else "")
            if state:
                states.append(f"{caller.model.label}: {state}" if len(self._callers) > 1 else state)
        return " ".join(states)
