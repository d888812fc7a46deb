"""Gets a job's calls answered: from the cache where it can, within the budget, and saved before more are sent."""

import contextlib
import queue
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from workbench.providers.caller import Caller
from workbench.providers.calls import Outcome, Reply, Request
from workbench.providers.gateway import Gateway
from workbench.providers.ledger import Ledger
from workbench.providers.model import Model
from workbench.providers.notes import CallNote, Slept
from workbench.providers.sleep import SleepWatch
from workbench.providers.traffic import Call
from workbench.system.errors import UserError
from workbench.system.progress import Progress

Reason = Literal["done", "paused", "budget", "model", "offline"]
_CACHE_BATCH = 256
_BROKE = "The budget cannot cover another call, should its reply be as long as allowed. Raise it to go on."


class Work(Protocol):
    def take(self, lane: int, most: int) -> list[Request]:
        """New requests for the model at that place in the list. More may follow once outcomes are saved."""

    def recall(self, keys: Sequence[bytes]) -> Mapping[bytes, Reply]: ...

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
    reason: Reason
    text: str = ""


class Session:
    def __init__(
        self, gateway: Gateway, models: Sequence[Model], work: Work, ledger: Ledger, patience: float | None = None
    ) -> None:
        """`patience` is how many seconds to wait for a lost connection or a full disk; None waits until cancelled."""
        self._gateway, self._work, self._ledger, self._patience = gateway, work, ledger, patience
        self._inbox = queue.SimpleQueue[Callable[[], None]]()
        self._sleep = SleepWatch()
        self._callers = [Caller(model, gateway, ledger, self._sleep, self._inbox.put) for model in models]
        self._arrived: list[Outcome] = []  # and not yet given to the work
        self._broke = False

    @property
    def has_paused_models(self) -> bool:
        return any(caller.paused for caller in self._callers)

    def run(self, progress: Progress) -> Ending:
        """Cancelling sends nothing more, but waits for the replies that are already paid for."""
        try:
            with self._sleep:
                return self._run(progress)
        finally:
            for caller in self._callers:
                caller.connecting.cancel()
                self._gateway.release(caller.lane)

    def _run(self, progress: Progress) -> Ending:
        saved_something = True
        while True:
            self._receive(0 if saved_something and not any(each.out for each in self._callers) else 0.05)
            self._broke = False
            sending = [
                (caller, self._next_calls(index, caller, progress)) for index, caller in enumerate(self._callers)
            ]
            saved_something = bool(self._arrived) or self._work.has_unsaved
            if saved_something or (self._ledger.capped and any(calls for _, calls in sending)):
                self._save(progress)  # first, so that a crash cannot forget money that is on its way
            for caller, calls in sending:
                if calls:
                    self._gateway.send(caller.lane, calls)
            if not saved_something and (ending := self._ending(progress)):
                self._save(progress)
                return ending
            self._work.show("Pausing: waiting for the last replies" if progress.cancelled else self._state())

    def _receive(self, seconds: float) -> None:
        with contextlib.suppress(queue.Empty):
            self._inbox.get(timeout=seconds)()
            time.sleep(0.005)  # replies come in bursts, and one write can hold them all
            while True:
                self._inbox.get_nowait()()
        for caller in self._callers:
            self._arrived += caller.outcomes
            caller.outcomes.clear()

    def _next_calls(self, index: int, caller: Caller, progress: Progress) -> list[Call]:
        if progress.cancelled or caller.paused:
            if caller.out:
                self._gateway.withdraw(caller.lane)
            return []
        # Calls that rest before a retry may take up some room, but not without end.
        wanted = 2 * caller.lane.share
        if len(caller.fresh) + len(caller.ready) < wanted and len(caller.resting) < 4 * wanted + 32:
            caller.fresh += self._work.take(index, max(wanted, _CACHE_BATCH))
        if caller.holding:
            caller.connect()
        if not caller.connected:
            return []
        if caller.fresh:
            calls = [caller.call_for(request) for request in caller.fresh]
            known = self._work.recall([call.cache_key for call in calls])
            caller.fresh.clear()
            caller.ready += (call for call in calls if call.cache_key not in known)
            self._arrived += (
                Outcome(c.request, c.cache_key, known[c.cache_key]) for c in calls if c.cache_key in known
            )
        if len(caller.resting) >= 4 * wanted + 32 and min(due for due, _ in caller.resting) > time.monotonic():
            return []
        calls, broke = caller.afford()
        self._broke |= broke
        return calls

    def _save(self, progress: Progress) -> None:
        """Paid replies are kept in memory for as long as there is hope of storing them."""
        since = time.monotonic()
        paid = False
        while True:
            paid |= any(each.reply and each.reply.cache_id is None for each in self._arrived)
            self._work.receive(self._arrived)
            self._arrived = []
            notes: list[CallNote] = [Slept()] if self._sleep.woke() else []
            notes += (note for caller in self._callers for note in caller.notes())
            try:
                self._work.save(self._ledger, notes)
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
        unfinished = [caller for caller in self._callers if caller.holding and not caller.paused]
        if progress.cancelled:
            return Ending("paused")
        lost = [each for each in unfinished if each.offline and self._out_of_patience(each.offline[0])]
        if any(not (self._broke and each.connected and each.ready) for each in unfinished if each not in lost):
            return None
        problems = [f"{each.model.label}: {each.paused}" for each in self._callers if each.paused]
        problems += [f"{each.model.label}: {each.offline[1]}" for each in lost if each.offline]
        if self._broke:
            return Ending("budget", " ".join([_BROKE, *problems]))
        return Ending("offline" if lost else "model" if problems else "done", " ".join(problems))

    def _out_of_patience(self, since: float) -> bool:
        return self._patience is not None and time.monotonic() - max(since, self._sleep.woke()) > self._patience

    def _state(self) -> str:
        states = ((each, each.paused or (each.state() if each.holding else "")) for each in self._callers)
        named = len(self._callers) > 1
        return " ".join(f"{each.model.label}: {state}" if named else state for each, state in states if state)
