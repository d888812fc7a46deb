"""The one way to any model: an event loop in a thread, shared by every job so that they share each address's limits."""

import asyncio
import json
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

from workbench.providers.builtin import Engine, weights_of
from workbench.providers.catalog.model import Model
from workbench.providers.keys import Keys, checked
from workbench.providers.protocols.failures import Action, CallFailure
from workbench.providers.scheduling.traffic import Call, Lane, Traffic
from workbench.system.errors import Cancelled, UserError
from workbench.system.progress import Progress
from workbench.system.proxies import proxy_for

if TYPE_CHECKING:
    from workbench.providers.protocols.endpoint import Endpoint
    from workbench.providers.protocols.link import Link

T = TypeVar("T")


def knows_weights(model: Model, loaded: str | None) -> bool:
    """Whether what is `loaded` names the very weights, and not only a name behind which they may change."""
    if model.builtin or not loaded or model.is_in_a_cloud:
        return model.builtin
    return any(isinstance(fact, str) or any(fact[2:]) for fact in json.loads(loaded))


class Gateway:
    """Every job shares it, from any thread."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._links: dict[object, Link] = {}
        self._traffic: dict[str, Traffic] = {}
        self._engines: dict[str, Engine] = {}

    def endpoint(self, model: Model, progress: Progress, key: str | None = None) -> "Endpoint":
        """`key` is used in place of the saved one, and may be empty. Its coroutines go through `wait`."""
        if model.builtin:
            listening = self._engine_of(model).start(progress)
            address, key = listening.address, listening.key
        else:
            address = model.address
            key = self.keys.key_for(model) if key is None else key and checked(key)
        proxy = proxy_for(address)
        # Imported late, and off the loop: the SDK takes a second to load.
        from workbench.providers.protocols.endpoint import Endpoint
        from workbench.providers.protocols.link import Link

        def link_with(headers: dict[str, str]) -> Link:
            purpose = (address, proxy, *headers.items())
            with self._lock:
                if purpose not in self._links:
                    self._links[purpose] = Link(address, headers, proxy)
                return self._links[purpose]

        return Endpoint(model, address, key, link_with)

    def wait(self, work: Coroutine[Any, Any, T], progress: Progress) -> T:
        future = self._schedule(work)
        try:
            while True:
                try:
                    return future.result(0.1)
                except TimeoutError:
                    progress.check()
        finally:
            future.cancel()

    def open(self, lane: Lane) -> None:
        self._soon(self._traffic_of(lane.model).lanes.append, lane)

    def connect(self, lane: Lane, progress: Progress, probe: bool, room: int) -> str | CallFailure:
        """Make the lane ready to send, which may take minutes. Gives what a local server has loaded.

        `room` is the tokens of context that the lane's calls have shown to need of the built-in engine.
        """
        if room:
            self._engine_of(lane.model).make_room(room, progress)
        lane.endpoint = self.endpoint(lane.model, progress)
        return self._loaded(lane.model, lane.endpoint, progress, probe)

    def loaded_now(self, model: Model, progress: Progress) -> str | None:
        """What `connect` would give, or None if that cannot be told. It starts no engine and makes no chat call."""
        if model.builtin:
            return weights_of(model.model).digest
        if not model.local:
            return ""
        try:
            loaded = self._loaded(model, self.endpoint(model, progress), progress, probe=False)
        except (UserError, Cancelled):
            return None
        return None if isinstance(loaded, CallFailure) else loaded

    def send(self, lane: Lane, calls: list[Call]) -> None:
        self._soon(self._traffic_of(lane.model).add, lane, calls)

    def withdraw(self, lane: Lane) -> None:
        self._soon(lane.withdraw)

    def release(self, lane: Lane) -> None:
        self._soon(self._traffic_of(lane.model).remove, lane)

    def held_for(self, model: Model) -> float:
        return self._traffic_of(model).held_for(model)

    def stop_engine(self, name: str) -> None:
        if engine := self._engines.get(name):
            engine.stop()

    def close(self) -> None:
        for engine in self._engines.values():
            engine.stop()
        if self._loop:
            for link in self._links.values():
                self._schedule(link.close()).result()
            self._soon(self._loop.stop)
            self._loop = None
        self._links = {}

    def _loaded(self, model: Model, endpoint: "Endpoint", progress: Progress, probe: bool) -> str | CallFailure:
        if model.builtin:
            return weights_of(model.model).digest
        if not probe and not model.local:
            return ""
        entries = self.wait(endpoint.listing(), progress)
        if isinstance(entries, CallFailure):  # any answer shows that the server is there
            return entries if entries.action is Action.CHECK_CONNECTION and not entries.maybe_billed else ""
        return self.wait(endpoint.loaded(entries), progress) if model.local else ""

    def _engine_of(self, model: Model) -> Engine:
        with self._lock:
            return self._engines.setdefault(model.model, Engine(weights_of(model.model)))

    def _traffic_of(self, model: Model) -> Traffic:
        with self._lock:
            if model.address not in self._traffic:
                self._traffic[model.address] = Traffic(model.local)
            return self._traffic[model.address]

    def _schedule(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._running_loop())

    def _soon(self, function: Callable[..., object], *arguments: Any) -> None:
        self._running_loop().call_soon_threadsafe(function, *arguments)

    def _running_loop(self) -> asyncio.AbstractEventLoop:
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=_serve, args=(self._loop,), name="gateway", daemon=True).start()
            return self._loop


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    loop.run_forever()
    loop.close()
