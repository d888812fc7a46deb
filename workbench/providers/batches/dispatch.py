"""A session's batches. The job's calls are walked through again after each batch, so none waits in memory."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from workbench.chat import Reply
from workbench.providers.batches.book import Batch, Book, line_id
from workbench.providers.batches.outbox import Outbox
from workbench.providers.batches.polling import Poller
from workbench.providers.calls import Request
from workbench.providers.gateway import Gateway
from workbench.providers.protocols.failures import Action, CallFailure
from workbench.providers.scheduling.caller import Caller
from workbench.providers.scheduling.ledger import Ledger
from workbench.providers.scheduling.traffic import Call
from workbench.system.errors import Cancelled, UserError, os_reason
from workbench.system.progress import Progress
from workbench.system.text.phrases import count, moment

FIRST_POLL_SECONDS = 2.0
_LONGEST_POLL_SECONDS = 300
_TROUBLES_BEFORE_GIVING_UP = 5


class BatchWork(Protocol):
    """What a job needs beyond `Work` to be sent as batches."""

    @property
    def book(self) -> Book: ...

    def name_of(self, request: Request) -> str:
        """The same in every walk, and different for each of the job's calls."""

    def rewind(self) -> None:
        """Offer again every request that has had no outcome."""

    def show(self, state: str) -> None: ...


class Batching:
    """Puts a session's calls into batches, and hands their results back to it."""

    def __init__(
        self, gateway: Gateway, callers: Sequence[Caller], work: BatchWork, ledger: Ledger, progress: Progress
    ) -> None:
        self._callers = callers
        self._work = work
        self._book = work.book
        self._ledger = ledger
        self._progress = progress
        self.poller = Poller(gateway, [caller.model for caller in callers], work.book, ledger, progress, work.show)
        self.is_stopping = any(batch.is_stopping for batch in self._open())
        self.results_held = 0  # in the book, and not yet met on this walk
        self._has_lines = False
        self._outboxes: dict[Caller, Outbox] = {}

    @contextlib.contextmanager
    def walk(self) -> Iterator[None]:
        """Round one walk through the job's calls. What is not handed in by its end is dropped."""
        book = self._book
        self._ledger.batched, self._ledger.batched_calls = book.waiting()
        self.results_held = book.results_held()
        self._has_lines = bool(self.results_held or self._ledger.batched_calls)
        answered = [batch for batch in book.all() if batch.has_replies]
        for caller in self._callers:
            caller.policy.has_replied |= any(batch.is_for(caller.model) for batch in answered)
        batched = [caller for caller in self._callers if caller.model.batch]
        if not batched:
            yield
            return
        with _explained(), tempfile.TemporaryDirectory(prefix="tonebench-", ignore_cleanup_errors=True) as folder:
            self._outboxes = {
                caller: Outbox(caller, book, self.poller, self._ledger, Path(folder)) for caller in batched
            }
            yield

    def is_full(self, caller: Caller) -> bool:
        return caller in self._outboxes and self._outboxes[caller].is_full

    def claim(self, caller: Caller, calls: list[Call]) -> list[Call]:
        """Gives the calls that are in no batch. Results go to the policy, and calls that still wait are let go."""
        if not self._has_lines:
            return calls
        ids = [self._id(caller, call.request) for call in calls]
        lines = self._book.lines(ids)
        handed = []
        for id, call in zip(ids, calls, strict=True):
            line = lines.get(id)
            if line and line.result:
                handed.append(id)
                call.strikes = line.strikes
                _hand_out(caller, call, line.result)
        self._book.handed_out(handed)
        self.results_held -= len(handed)
        return [call for id, call in zip(ids, calls, strict=True) if id not in lines]

    def fill(self, caller: Caller) -> None:
        """Put a batched model's ready calls into its outbox, once a probe has shown that they can work."""
        policy = caller.policy
        outbox = self._outboxes.get(caller)
        if outbox is None:
            return
        policy.ready += (call for _, call in policy.resting)  # a batch is rest enough
        policy.resting = []
        policy.vet()
        if not policy.ready or policy.inquiry:
            if outbox.is_idle:  # a slower model must not hold this one's batch back
                with contextlib.suppress(Cancelled):
                    outbox.hand_in()
            return
        place = (caller.model.address, caller.model.model)
        others = [box for other, box in self._outboxes.items() if (other.model.address, other.model.model) == place]
        with contextlib.suppress(Cancelled):
            outbox.fill(lambda request: self._id(caller, request), sum(box.size for box in others) - outbox.size)
        policy.ready.clear()

    def hand_in(self) -> None:
        with contextlib.suppress(Cancelled):
            for caller, outbox in self._outboxes.items():
                if not caller.policy.paused:
                    outbox.hand_in()

    def tend(self) -> bool:
        """Gives whether a batch has ended."""
        ended = False
        with _explained(), contextlib.suppress(Cancelled):
            for batch in self._followed():
                ended |= self.poller.tend(batch)
        return ended

    def wait(self, has_patience: Callable[[float], bool]) -> bool:
        """Until a batch ends. False if none can, or on a cancel. `has_patience` gets the time of the first trouble."""
        troubles = self.poller.troubles
        seconds = FIRST_POLL_SECONDS * 1.5 ** min(len(troubles), 20)
        while self._followed() and not self._progress.cancelled:
            if len(troubles) >= _TROUBLES_BEFORE_GIVING_UP and not has_patience(troubles[0][0]):
                return False
            self._work.show(self.state())
            self._progress.wait(min(seconds, _LONGEST_POLL_SECONDS))
            if not self._progress.cancelled and self.tend():
                return True
            seconds = min(1.5 * seconds, _LONGEST_POLL_SECONDS)
        return False

    def state(self) -> str:
        batches = self._open()
        trouble = [self.poller.troubles[-1][1]] if self.poller.troubles else []
        if self.is_stopping:
            return " ".join(["Cancelling the batches, which can take the provider ten minutes.", *trouble])
        if any(batch.stage != "waiting" for batch in batches):
            return " ".join(["Making sure of a batch with the provider. Keep Tonebench open.", *trouble])
        if any(outbox.is_full for outbox in self._outboxes.values()):
            advice = "The quota or the budget holds further calls back; they follow only while Tonebench is open."
        else:
            advice = "You can close Tonebench, and collect the replies when you open it again."
        paused = [f"{caller.model.label}: {caller.policy.paused}" for caller in self._callers if caller.policy.paused]
        return " ".join([what_waits(batches), advice, *trouble, *paused])

    def _open(self) -> list[Batch]:
        return [batch for batch in self._book.all() if batch.stage != "closed"]

    def _followed(self) -> list[Batch]:
        return [batch for batch in self._open() if batch.mark not in self.poller.stuck]

    def _id(self, caller: Caller, request: Request) -> bytes:
        return line_id(self._work.name_of(request), caller.keys.of(request, None))


def what_waits(batches: Sequence[Batch]) -> str:
    """A sentence, or nothing if none of them waits."""
    waiting = [batch for batch in batches if batch.stage in {"creating", "waiting"}]
    if not waiting:
        return ""
    calls = count(sum(batch.calls for batch in waiting), "call")
    since = moment(min(batch.created for batch in waiting))
    finished = sum(batch.finished for batch in waiting)
    so_far = f" It has done {finished:,} of them." if finished else ""
    return f"Waiting at the provider since {since}: {calls} in {count(len(waiting), 'batch', 'batches')}.{so_far}"


def _hand_out(caller: Caller, call: Call, result: Reply | CallFailure) -> None:
    policy = caller.policy
    if isinstance(result, Reply):
        policy.dialect.note_reuse()
        policy.keep(call, result, from_batch=True)
        return
    if result.action is Action.PROBE and not (policy.has_replied or result.setting or result.moderated):
        # A probe is no batch, so it cannot vouch for a model whose batches have never brought a reply.
        result = replace(result, action=Action.PAUSE_MODEL, summary="The provider turned down every call of a batch.")
    if result.action is Action.RETRY and 400 <= result.status < 500:
        policy.doubt_the_account()
    call.dialect = policy.dialect.changes
    policy.failed(call, result)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"A batch's file could not be written: {os_reason(error)}. Free some space, then resume."
        ) from error
