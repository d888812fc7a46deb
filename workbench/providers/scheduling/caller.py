"""One model's part in a session: its connection, the money for its calls, and their way out and back."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from workbench.chat import Reply
from workbench.providers.cache_keys import CacheKeys
from workbench.providers.calls import Request
from workbench.providers.catalog.model import Model, Price
from workbench.providers.gateway import Gateway
from workbench.providers.protocols.failures import Action, CallFailure
from workbench.providers.scheduling.exposure import Exposure
from workbench.providers.scheduling.ledger import Ledger
from workbench.providers.scheduling.policy import Policy
from workbench.providers.scheduling.sleep import SleepWatch
from workbench.providers.scheduling.traffic import Call, Lane, call_of
from workbench.system.errors import Cancelled, UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import duration

RECONNECT_SECONDS = 2.0
_BREAKS_BEFORE_CHECK = 3
_LONG_REPLY_SECONDS = 600
_TOKENS_A_SECOND = 10  # that the built-in engine reads, at its slowest


class Outage(NamedTuple):
    """A spell in which a model's address cannot be reached."""

    since: float
    why: str


class Caller:
    """Used by the session's thread alone. Other threads `post` what they have for it."""

    def __init__(
        self,
        model: Model,
        keys: CacheKeys,
        gateway: Gateway,
        ledger: Ledger,
        sleep: SleepWatch,
        post: Callable[[Callable[[], None]], None],
    ) -> None:
        self.model = model
        self._gateway = gateway
        self._ledger = ledger
        self._sleep = sleep
        self._post = post
        self.exposure = Exposure(model)
        self.lane = Lane(model, lambda call: post(partial(self._returned, call)))
        self.policy = Policy(model, self.lane)
        self.connecting = Progress()
        self.loaded: str | None = None  # known once connected
        self.fresh: deque[Request] = deque()  # taken, and not yet looked up in the cache
        self.out = 0
        self.last_afforded = 0  # the number, among the job's calls, of its latest
        self.is_broke = False  # the budget keeps its next call back
        self.offline: Outage | None = None
        self.keys = keys
        self._checking = False
        self._next_check: float | None = 0
        self._breaks = 0
        self._room = 0  # tokens of context that its calls need of the built-in engine
        gateway.open(self.lane)

    @property
    def holding(self) -> int:
        return len(self.fresh) + self.policy.holding + self.out

    @property
    def connected(self) -> bool:
        return self._next_check is None

    def state(self) -> str:
        """Why nothing is moving, if it is not."""
        if self.offline:
            return f"{self.offline.why} Waiting for the connection to come back."
        if self.loaded is None:
            return self.connecting.step.text
        held = self._gateway.held_for(self.model)
        return f"Waiting {duration(held)} for the provider's rate limit." if held > 1 else ""

    def connect(self) -> None:
        if self._room and self.out:
            return  # the engine may start anew, which would break those calls off
        if not self._checking and self._next_check is not None and time.monotonic() >= self._next_check:
            self._checking = True
            threading.Thread(target=self._connect, args=(self.loaded is not None,), daemon=True).start()

    def call_for(self, request: Request) -> Call:
        self.policy.dialect.note_request(request)
        return call_of(request, self.keys.of(request, self.loaded))

    def word(self, call: Call, limit: int, price: Price | None) -> None:
        """Give the call its body, and its worst case."""
        dialect = self.policy.dialect
        limit = max(limit, call.least_limit, self.policy.needed_limit)
        call.limit = limit
        call.dialect = dialect.changes
        call.protocol = dialect.protocol
        conversation = dialect.conversation(call.request, in_turns=call.tries_strict_turns)
        call.body = call.protocol.body(self.model, conversation, dialect.settings(call.request, limit))
        call.result = None
        call.reserved = self.exposure.worst_case(call, price)

    def afford(self) -> list[Call]:
        """The calls to send now, with their worst case reserved. Of a batched model, only a probe is sent so."""
        policy = self.policy
        policy.wake()
        limit = self.model.token_limit
        self.lane.timeout = self._seconds_for_a_reply()
        inquiry = policy.inquiry
        if inquiry:
            if inquiry.due is None or inquiry.due > time.monotonic() or not self._reserve(inquiry.probe, limit):
                return []
            inquiry.due = None
            return [inquiry.probe]
        calls: list[Call] = []
        most = min(2 * self.lane.share, self.exposure.calls_at_once)
        while policy.ready and not self.model.batch and self.out < most:
            if not self._reserve(policy.ready[0], limit):
                break
            calls.append(policy.ready.popleft())
        return calls

    def take_back(self, calls: list[Call]) -> None:
        """Calls that were afforded, and are not to be sent after all."""
        for call in calls:
            self._returned(call)

    def forget_calls(self) -> None:
        """Before the job offers its requests again."""
        self.fresh.clear()
        self.policy.drop_calls()
        self.is_broke = False

    def _seconds_for_a_reply(self) -> float:
        model = self.model
        if model.timeout:
            return model.timeout
        seconds = max(model.seconds, _LONG_REPLY_SECONDS) if self.policy.has_raised_limit else model.seconds
        return seconds + self._room / _TOKENS_A_SECOND

    def _reserve(self, call: Call, limit: int) -> bool:
        self.word(call, limit, self.exposure.price)
        call.margin = self.exposure.margin
        is_covered = self._ledger.reserve(call.reserved, call.margin)
        self.is_broke = not is_covered
        if is_covered:
            self.out += 1
            self.last_afforded = self._ledger.calls
        return is_covered

    def _connect(self, probe: bool) -> None:
        result: str | CallFailure | Exception
        try:
            result = self._gateway.connect(self.lane, self.connecting, probe, self._room)
        except Exception as error:
            result = error
        self._post(partial(self._connected, result))

    def _connected(self, result: str | CallFailure | Exception) -> None:
        self._checking = False
        policy = self.policy
        if isinstance(result, str):
            if self.loaded is None:  # a local server may have told only now that the model is in a cloud
                self.exposure = Exposure(self.model)
            self.loaded = self.loaded or result
            self.offline = None
            self._next_check = None
            self._breaks = 0
        elif isinstance(result, UserError):
            self._cannot_connect(str(result))
        elif isinstance(result, CallFailure) and result.at_proxy and not policy.has_replied:
            self._cannot_connect(result.text)
        elif isinstance(result, CallFailure):
            self.offline = Outage(self.offline.since if self.offline else time.monotonic(), result.text)
            self._next_check = time.monotonic() + RECONNECT_SECONDS
            for call in (*policy.ready, *(call for _, call in policy.resting)):
                call.strikes = 0  # the calls were not to blame
        elif not isinstance(result, Cancelled):
            raise result

    def _cannot_connect(self, reason: str) -> None:
        self.policy.paused = reason
        self._next_check = math.inf

    def _returned(self, call: Call) -> None:
        self.out -= 1
        result = call.result
        self._ledger.release(call.reserved, call.margin)
        at_worst = call.reserved + self.exposure.proven_margin
        if self.model.builtin and _room_needed(call) > call.room:
            self._make_room(call)
        elif isinstance(result, Reply):
            self._ledger.book(result.cost, at_worst)
            self.exposure.note_reply(call, result)
            self._breaks = 0
            self.policy.answered(call, result)
        elif isinstance(result, CallFailure):
            if result.reached_the_server:
                self._ledger.book(None if result.maybe_billed else 0, at_worst)
            self._failed(call, result)
        elif result is None:
            self.policy.withdrawn(call)
        else:
            raise result

    def _make_room(self, call: Call) -> None:
        """The call is sent again once the engine's context has grown as far as it can."""
        call.room = _room_needed(call)
        self._room = max(self._room, call.room)
        self._next_check = 0
        self._gateway.withdraw(self.lane)
        self.policy.withdrawn(call)

    def _failed(self, call: Call, failure: CallFailure) -> None:
        if failure.action is Action.CHECK_CONNECTION:
            self._breaks += 1
            if self.connected and (self._breaks >= _BREAKS_BEFORE_CHECK or not failure.maybe_billed):
                self._next_check = 0
                self._gateway.withdraw(self.lane)
        self.policy.failed(call, failure, is_excused=bool(self.offline) or call.sent <= self._sleep.woke())
        self.lane.barred = False


def _room_needed(call: Call) -> int:
    """The tokens of its prompt and its longest reply, if the server's context was too small for it. Else 0."""
    result = call.result
    if isinstance(result, CallFailure) and result.prompt_tokens:
        return result.prompt_tokens + call.limit
    if isinstance(result, Reply) and result.is_cut_off and (result.output_tokens or 0) < call.limit:
        return (result.input_tokens or 0) + call.limit
    return 0
