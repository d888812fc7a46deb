"""One model's part in a session, with the one policy for what to do about each failure."""

import random
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from workbench.providers.cache_keys import cache_key, model_facts
from workbench.providers.calls import Outcome, Reply, Request
from workbench.providers.failures import Action, Failure
from workbench.providers.gateway import Gateway
from workbench.providers.ledger import Ledger
from workbench.providers.model import Model
from workbench.providers.notes import CallNote, PromptsCut, SpentOnReasoning
from workbench.providers.prices import price_of
from workbench.providers.sleep import SleepWatch
from workbench.providers.traffic import Call, Lane
from workbench.providers.wire import Dialect
from workbench.system.errors import Cancelled, UserError
from workbench.system.phrasing import duration
from workbench.system.progress import Progress

ATTEMPTS = 8
FIRST_BACKOFF, LONGEST_BACKOFF = 0.25, 8.0
RECONNECT_SECONDS = 2.0
_BREAKS_BEFORE_CHECK = 3
_FAILURES_BEFORE_PAUSE = 50
_TOKENS_ROUND_A_MESSAGE = 16  # what a chat format adds to each


class Caller:
    """Used by the session's thread alone. Other threads `post` what they have for it."""

    def __init__(
        self,
        model: Model,
        gateway: Gateway,
        ledger: Ledger,
        sleep: SleepWatch,
        post: Callable[[Callable[[], None]], None],
    ) -> None:
        self.model, self._gateway, self._ledger, self._sleep, self._post = model, gateway, ledger, sleep, post
        self.lane = Lane(model, price_of(model), lambda call: post(partial(self._returned, call)))
        self.dialect = Dialect(model)
        self.connecting = Progress()
        self.loaded: str | None = None  # known once connected
        self.fresh: deque[Request] = deque()  # taken, and not yet looked up in the cache
        self.ready: deque[Call] = deque()
        self.resting: list[tuple[float, Call]] = []
        self.outcomes: list[Outcome] = []
        self.out = 0
        self.paused: str | None = None
        self.offline: tuple[float, str] | None = None  # since when, and why
        self._checking = False
        self._next_check: float | None = 0
        self._breaks = self._failures = 0
        self._dearest = 0.0
        self._notes: dict[CallNote, None] = {}  # in the order in which they came up
        self._facts = model_facts(model)
        gateway.open(self.lane)

    @property
    def holding(self) -> int:
        return len(self.fresh) + len(self.ready) + len(self.resting) + self.out

    @property
    def connected(self) -> bool:
        return self._next_check is None

    def state(self) -> str:
        """Why nothing is moving, if it is not."""
        if self.offline:
            return f"{self.offline[1]} Waiting for the connection to come back."
        if self.loaded is None:
            return self.connecting.step.text
        held = self._gateway.held_for(self.model)
        return f"Waiting {duration(held)} for the provider's rate limit." if held > 3 else ""

    def notes(self) -> list[CallNote]:
        return [*self.dialect.notes(), *self._notes]

    def connect(self) -> None:
        if not self._checking and self._next_check is not None and time.monotonic() >= self._next_check:
            self._checking = True
            threading.Thread(target=self._connect, args=(self.loaded is not None,), daemon=True).start()

    def call_for(self, request: Request) -> Call:
        key = cache_key(self._facts, self.loaded, request)
        size = sum(len(each["content"].encode()) + _TOKENS_ROUND_A_MESSAGE for each in request.messages)
        return Call(request, key, size)

    def afford(self) -> tuple[list[Call], bool]:
        """The calls to send now, with their worst case reserved, and whether the budget kept one back."""
        now, calls = time.monotonic(), list[Call]()
        self.ready.extendleft(call for due, call in self.resting if due <= now)
        self.resting = [(due, call) for due, call in self.resting if due > now]
        while self.ready and self.out < 2 * self.lane.share:
            call, price = self.ready[0], self.lane.price
            # A server may add a prompt of its own or charge more than its list price; then the dearest call counts.
            call.reserved = max(price.of(call.size, self.model.token_limit) if price else 0, self._dearest)
            if not self._ledger.reserve(call.reserved):
                return calls, True
            call.body, call.result = self.dialect.body(call.request), None
            calls.append(self.ready.popleft())
            self.out += 1
        return calls, False

    def _connect(self, probe: bool) -> None:
        result: str | Failure | Exception
        try:
            result = self._gateway.connect(self.lane, self.connecting, probe)
        except Exception as error:
            result = error
        self._post(partial(self._connected, result))

    def _connected(self, result: str | Failure | Exception) -> None:
        self._checking = False
        if isinstance(result, str):
            self.loaded = self.loaded or result
            self.offline, self._next_check, self._breaks = None, None, 0
        elif isinstance(result, Failure):
            self.offline = (self.offline[0] if self.offline else time.monotonic(), result.text)
            self._next_check = time.monotonic() + RECONNECT_SECONDS
            for call in (*self.ready, *(call for _, call in self.resting)):
                call.strikes = 0  # the calls were not to blame
        elif isinstance(result, UserError):
            self.paused = str(result)
        elif not isinstance(result, Cancelled):
            raise result

    def _returned(self, call: Call) -> None:
        self.out -= 1
        result = call.result
        if isinstance(result, Reply):
            self._ledger.settle(call.reserved, result.cost)
            self._answered(call, result)
            return
        if isinstance(result, Failure) and result.maybe_billed:
            self._ledger.settle(call.reserved, None)
        else:
            self._ledger.release(call.reserved)
        if isinstance(result, BaseException):
            raise result
        if result is None:
            self.ready.append(call)
        else:
            self._failed(call, result)

    def _answered(self, call: Call, reply: Reply) -> None:
        self._breaks = self._failures = 0
        if reply.cost and reply.cost > call.reserved:
            self._dearest = max(self._dearest, reply.cost)
        thought_only = not reply.text.strip() or ("<think>" in reply.text and "</think>" not in reply.text)
        if reply.finish == "length" and thought_only:
            self._notes[SpentOnReasoning(model=self.model.label, limit=self.model.token_limit)] = None
        if self.model.preset.cuts_prompts and reply.input_tokens and 8 * reply.input_tokens + 2000 < call.size:
            self._notes[PromptsCut(model=self.model.label)] = None
        self.outcomes.append(Outcome(call.request, call.cache_key, reply))

    def _failed(self, call: Call, failure: Failure) -> None:
        action = failure.action
        if action is Action.DROP_SETTING and self.dialect.give_up(failure.setting):
            self.ready.appendleft(call)
            return
        if action in {Action.PAUSE_MODEL, Action.DROP_SETTING}:
            self.paused = failure.text
            return
        if action is Action.CHECK_CONNECTION:
            self._breaks += 1
            if self.connected and (self._breaks >= _BREAKS_BEFORE_CHECK or not failure.maybe_billed):
                self._next_check = 0
                self._gateway.withdraw(self.lane)
        if not self.offline and call.sent > self._sleep.woke():
            # Being told to slow down, or not getting through, says little about this call.
            mild = action is Action.SLOW_DOWN or (action is Action.CHECK_CONNECTION and not failure.maybe_billed)
            call.strikes += 0.25 if mild else 1
        if action is Action.FAIL_TRIAL or call.strikes >= ATTEMPTS:
            self.outcomes.append(Outcome(call.request, call.cache_key, None, failure.text))
            self._failures += 1
            if self._failures >= _FAILURES_BEFORE_PAUSE:
                self.paused = f"{self._failures} calls in a row failed. The last: {failure.text}"
        else:
            backoff = min(LONGEST_BACKOFF, FIRST_BACKOFF * 2 ** max(0, call.strikes - 1)) * random.uniform(0.5, 1)
            self.resting.append((time.monotonic() + max(backoff, failure.wait), call))
