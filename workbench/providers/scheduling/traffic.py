"""Decides which waiting call to an address goes next. Everything here runs on the gateway's event loop."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from workbench.chat import Image, Reply, ToolCall
from workbench.chat.conversation import BYTES_A_TOKEN
from workbench.providers.builtin.context import SLOTS
from workbench.providers.calls import Request
from workbench.providers.catalog.model import Model
from workbench.providers.protocols.failures import Action, CallFailure
from workbench.providers.protocols.interface import WireProtocol
from workbench.providers.scheduling.concurrency import Concurrency

if TYPE_CHECKING:
    from workbench.providers.protocols.endpoint import Endpoint

NO_KEY = b""  # a probe's, which is never cached
TILE_PIXELS = 512  # the side of the squares by which a picture's worst case is counted
FIRST_HOLD = 1.0
LONGEST_HOLD = 20.0
_TOKENS_ROUND_A_MESSAGE = 16  # what a chat format adds to each
_TOKENS_ROUND_A_CALL = 64  # of a tool, with the result that is filled in where a log has none
_TOKENS_ROUND_THE_TOOLS = 600  # a provider's own instructions on calling them
_IDLE_SECONDS = 1.0  # a lane that has been empty for this long gives up its share
# Calls that start together come back together, and then queue for the processor. But on Windows before Python 3.13
# the shortest wait is 16 ms, which would allow only 64 calls a second.
_STAGGER_SECONDS = 0.002 if time.get_clock_info("monotonic").resolution < 0.002 else 0


@dataclass(slots=True, eq=False)
class Call:
    """A request on its way to a model and back, through all its tries."""

    request: Request
    cache_key: bytes
    size: int  # bytes of text, which no tokenizer turns into more tokens
    tiles: int = 0  # of its pictures, with one more for each picture as a whole
    protocol: WireProtocol | None = None  # known, with the body, once it is worded
    body: dict[str, Any] = field(default_factory=dict)
    reserved: float = 0
    margin: float = 0
    strikes: float = 0
    limit: int = 0  # of tokens, as it was last sent
    least_limit: int = 0  # of tokens, once a lower one has cut its reply off
    cut_off: Reply | None = None  # that reply, to fall back on if the provider takes no higher limit
    dialect: int = 0  # the number of changes that the dialect had seen by then
    sent: float = 0
    limited_since: float | None = None  # when it was first sent and drew a 429
    is_cleared: bool = False  # a probe has shown that its 429 is not the account's
    tries_strict_turns: bool = False  # it was turned down in the order in which it was logged
    room: int = 0  # tokens of context that the built-in engine was asked to have for it
    result: Reply | CallFailure | BaseException | None = None  # None when it was withdrawn unsent


def call_of(request: Request, cache_key: bytes) -> Call:
    conversation = request.conversation
    size = _TOKENS_ROUND_A_MESSAGE * len(conversation.messages)
    tiles = 0
    for message in conversation.messages:
        for part in message.parts:
            size += len(part.text.encode())
            if isinstance(part, Image):
                size += BYTES_A_TOKEN * part.tokens
                tiles += 1 + math.ceil(part.width / TILE_PIXELS) * math.ceil(part.height / TILE_PIXELS)
            elif isinstance(part, ToolCall):
                size += len(part.id) + len(part.carried) + _TOKENS_ROUND_A_CALL
    if conversation.options:
        size += len(conversation.options.model_dump_json().encode()) + _TOKENS_ROUND_THE_TOOLS
    return Call(request, cache_key, size, tiles)


@dataclass(slots=True)
class Limited:
    """A spell in which the provider has answered nothing but 429."""

    rounds: int = 0
    since: float = 0
    last: float = 0

    def note(self, sent: float) -> None:
        if sent >= self.last:  # calls that were on their way together are one round
            self.rounds += 1
            self.last = time.monotonic()
            self.since = self.since or self.last

    @property
    def hold(self) -> float:
        """Seconds before the next try, where the provider states none."""
        return min(LONGEST_HOLD, FIRST_HOLD * 2 ** min(self.rounds - 2, 20)) if self.rounds > 1 else 0


class Lane:
    """One model's calls for one session. Each comes back through `deliver`, sent or not."""

    def __init__(self, model: Model, deliver: Callable[[Call], None]) -> None:
        self.model = model
        self.deliver = deliver
        self.timeout = model.seconds
        self.ceiling = model.concurrency or (SLOTS if model.builtin else model.preset.ceiling)
        self.endpoint: Endpoint | None = None
        self.waiting: deque[Call] = deque()
        self.flying: set[asyncio.Task[None]] = set()
        self.share = 1  # read by the session
        self.busy = time.monotonic()
        self.limited = Limited()
        self.barred = False  # until its caller has seen the failure that stopped it
        self.seconds = 0.0  # that the quickest reply took

    def withdraw(self) -> None:
        while self.waiting:
            self.deliver(self.waiting.popleft())


class Traffic:
    """The calls to one address, from all jobs."""

    def __init__(self, local: bool) -> None:
        self.lanes: deque[Lane] = deque()
        self._concurrency = Concurrency(local)
        self._ceiling = 1
        self._next_start: dict[str, float] = {}  # by model name, since providers limit each model apart
        self._timer: asyncio.TimerHandle | None = None

    def held_for(self, model: Model) -> float:
        return self._next_start.get(model.model, 0) - time.monotonic()

    def add(self, lane: Lane, calls: list[Call]) -> None:
        if lane.model.concurrency:
            self._concurrency.start_at(lane.model.concurrency)
        lane.waiting += calls
        if lane.barred:
            lane.withdraw()
        self.pump()

    def remove(self, lane: Lane) -> None:
        lane.withdraw()
        for task in lane.flying:
            task.cancel()
        self.lanes.remove(lane)
        self.pump()

    def pump(self) -> None:
        now = time.monotonic()
        active = [lane for lane in self.lanes if lane.waiting or lane.flying or now - lane.busy < _IDLE_SECONDS]
        if not active:
            return
        self._ceiling = max(lane.ceiling for lane in active)
        limit = self._concurrency.limit(self._ceiling)
        flying = sum(len(lane.flying) for lane in active)
        for lane in active:
            lane.share = 1 if lane.limited.rounds else min(lane.ceiling, max(1, limit // len(active)))
            # A lane's first call waits only for the ceiling, so that a slow model holds up no other.
            while lane.waiting and len(lane.flying) < lane.share and flying < (limit if lane.flying else self._ceiling):
                if (wait := self.held_for(lane.model)) > 0:
                    self._pump_in(wait)
                    break
                self._start(lane, lane.waiting.popleft(), now)
                flying += 1
        self.lanes.rotate()

    def _pump_in(self, seconds: float) -> None:
        def fire() -> None:
            self._timer = None  # the clock cannot tell that it has fired: where it ticks coarsely, timers fire early
            self.pump()

        loop = asyncio.get_running_loop()
        if self._timer and self._timer.when() <= loop.time() + seconds:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(seconds, fire)

    def _start(self, lane: Lane, call: Call, now: float) -> None:
        model = lane.model
        # Evenly spaced, since providers also enforce a minute's limit over fractions of it.
        gap = 60 / model.requests_per_minute if model.requests_per_minute else 0
        if lane.seconds / lane.share > _STAGGER_SECONDS * 1.4:
            gap = max(gap, _STAGGER_SECONDS)
        if model.tokens_per_minute:
            gap = max(gap, 60 * (call.size / BYTES_A_TOKEN + call.limit) / model.tokens_per_minute)
        self._next_start[model.model] = now + gap
        call.sent = now
        lane.flying.add(asyncio.create_task(self._send(lane, call)))

    async def _send(self, lane: Lane, call: Call) -> None:
        assert lane.endpoint and call.protocol
        try:
            call.result, wait = await lane.endpoint.send(call.protocol, call.body, lane.timeout)
        except Exception as bug:
            call.result, wait = bug, 0
        result = call.result
        name = lane.model.model
        lane.busy = time.monotonic()
        lane.flying.discard(asyncio.current_task())
        if isinstance(result, Reply):
            lane.seconds = min(lane.seconds or result.seconds, result.seconds)
            if lane.limited.rounds:
                lane.limited = Limited()
            self._concurrency.succeeded(call.sent, self._ceiling)
        elif isinstance(result, CallFailure) and result.action is Action.SLOW_DOWN:
            self._concurrency.throttled(call.sent, self._ceiling)
            lane.limited.note(call.sent)
            wait = wait or lane.limited.hold
        if wait:
            self._next_start[name] = max(self._next_start[name], lane.busy + wait)
        if isinstance(result, CallFailure) and result.action in {Action.PAUSE_MODEL, Action.PROBE}:
            lane.barred = True
            lane.withdraw()
        lane.deliver(call)
        self.pump()
