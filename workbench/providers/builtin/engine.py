"""Serves a built-in model on loopback from a child process, since llama.cpp can abort its own."""

import contextlib
import os
import platform
import secrets
import threading
from dataclasses import dataclass
from pathlib import Path

from workbench.providers.builtin.context import FIRST_CONTEXT, ContextLimits, limits_of, slots_for
from workbench.providers.builtin.weights import Weights
from workbench.system.children import Child, ChildEnded
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text import redaction

_SHARE_OF_MEMORY = 0.5  # of what is free, that a larger context may take
_ALL_LAYERS = 999
_servers: list[object] = []  # in the child: a server stops when it is collected


@dataclass(frozen=True, slots=True)
class Listening:
    """Where a running engine is reached."""

    address: str
    key: str  # keeps other programs and web pages from using the port


@dataclass(frozen=True, slots=True)
class _Launch:
    path: Path
    name: str
    key: str
    gpu_layers: int
    context: int  # tokens, for each call


class Engine:
    """One model's server, which is started when it is first needed."""

    def __init__(self, model: Weights) -> None:
        self._model = model
        self._child = Child(_listen)
        self._lock = threading.Lock()
        self._listening: Listening | None = None
        self._context = FIRST_CONTEXT
        self._limits: ContextLimits | None = None

    def start(self, progress: Progress) -> Listening:
        """Download the model if need be, and start the server unless it is running."""
        _check_processor()
        path = self._model.fetch(progress)
        with self._lock:
            if self._listening is None or not self._child.alive:
                progress.report(f"Starting {self._model.name}")
                key = secrets.token_urlsafe(24)
                redaction.register(key)
                self._listening = Listening(f"{self._serve(path, key, progress)}/v1", key)
            return self._listening

    def make_room(self, tokens: int, progress: Progress) -> None:
        """From its next start the context holds so many, as far as it can. A server with a smaller one is stopped."""
        import psutil

        with self._lock:
            if tokens <= self._context:
                return
            progress.report(f"Making room for a long prompt in {self._model.name}")
            self._limits = self._limits or self._read_limits(progress)
            taken = self._context * slots_for(self._context) * self._limits.bytes_a_token
            context = self._limits.context_for(tokens, taken + _SHARE_OF_MEMORY * psutil.virtual_memory().available)
            if context > self._context:
                self._context = context
                self._listening = None
                self._child.stop()

    def stop(self) -> None:
        self._child.stop()

    def _read_limits(self, progress: Progress) -> ContextLimits:
        reader = Child(limits_of)
        try:
            return reader.call(self._model.fetch(progress), seconds=180, progress=progress)
        except ChildEnded as error:
            raise UserError(f"{self._model.name} could not be read. {self._model.if_it_fails}") from error
        finally:
            reader.stop()

    def _serve(self, path: Path, key: str, progress: Progress) -> str:
        """On the GPU if there is one and the model fits, else on the processor."""
        for gpu_layers in (_ALL_LAYERS, 0):
            launch = _Launch(path, self._model.name, key=key, gpu_layers=gpu_layers, context=self._context)
            with contextlib.suppress(ChildEnded):
                return self._child.call(launch, seconds=180, progress=progress)
        raise UserError(f"{self._model.name} could not start. {self._model.if_it_fails}")


def _check_processor() -> None:
    """The engine would crash on its first instruction. NumPy knows what the processor has, on every system."""
    import numpy as np

    extensions = np.show_config(mode="dicts")["SIMD Extensions"]
    has_avx2 = {"AVX2", "X86_V3"} & {*extensions["baseline"], *extensions.get("found", ())}
    if platform.machine().lower() in ("x86_64", "amd64") and not has_avx2:
        raise UserError(
            "This computer's processor lacks AVX2, which the built-in models need. "
            "Use a provider instead, or a program such as Ollama."
        )


def _listen(launch: _Launch) -> str:
    # Threads that spin while they wait are a little faster on an idle computer, and far slower on a busy one.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    import psutil
    import xllamacpp

    parameters = xllamacpp.CommonParams()
    parameters.model.path = str(launch.path)
    parameters.model_alias = {launch.name}
    parameters.api_keys = [launch.key]
    parameters.hostnames = ["127.0.0.1"]
    parameters.port = 0
    parameters.ui = False
    parameters.n_parallel = slots_for(launch.context)
    parameters.n_ctx = launch.context * parameters.n_parallel
    parameters.n_gpu_layers = launch.gpu_layers  # it has no effect where the engine was built without a GPU
    parameters.cache_ram_mib = 0
    threads = min(8, max(2, psutil.cpu_count(logical=False) or 2))
    parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = threads
    try:
        server = xllamacpp.Server(parameters)
    except RuntimeError:
        os._exit(1)  # the parent treats a refused file like one that crashes the engine
    _servers.append(server)
    return str(server.listening_address)
