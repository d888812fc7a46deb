"""Serves a built-in model on loopback from a child process, since llama.cpp can abort its own."""

import os
import secrets
import threading
from dataclasses import dataclass

from workbench.providers.builtin.weights import BuiltinModel
from workbench.system import redaction
from workbench.system.children import Child, ChildEnded
from workbench.system.errors import UserError
from workbench.system.progress import Progress

SLOTS = 2
_servers: list[object] = []  # in the child: a server stops when it is collected


@dataclass(frozen=True, slots=True)
class Listening:
    address: str
    key: str  # keeps other programs and web pages from using the port


class Engine:
    def __init__(self, model: BuiltinModel) -> None:
        self._model = model
        self._child = Child(_listen)
        self._lock = threading.Lock()
        self._listening: Listening | None = None

    def start(self, progress: Progress) -> Listening:
        """Download the model if need be, and start the server unless it is running."""
        path = self._model.fetch(progress)
        with self._lock:
            if self._listening is None or not self._child.alive:
                progress.report(f"Starting {self._model.name}")
                key = secrets.token_urlsafe(24)
                redaction.register(key)
                try:
                    address = self._child.call((str(path), self._model.name, key), seconds=180, progress=progress)
                except ChildEnded as error:
                    raise UserError(
                        f"{self._model.name} could not start; its file may be damaged. "
                        "Under Models, choose Download again."
                    ) from error
                self._listening = Listening(f"{address}/v1", key)
            return self._listening

    def stop(self) -> None:
        self._child.stop()


def _listen(request: tuple[str, str, str]) -> str:
    # Threads that spin while they wait are a little faster on an idle computer, and far slower on a busy one.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    import psutil
    import xllamacpp

    path, name, key = request
    parameters = xllamacpp.CommonParams()
    parameters.model.path = path
    parameters.model_alias = {name}
    parameters.api_keys = [key]
    parameters.hostnames = ["127.0.0.1"]
    parameters.port = 0
    parameters.ui = False
    parameters.n_parallel = SLOTS
    parameters.n_ctx = 4096 * SLOTS
    parameters.n_gpu_layers = 0
    parameters.cache_ram_mib = 0
    threads = min(8, max(2, psutil.cpu_count(logical=False) or 2))
    parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = threads
    try:
        server = xllamacpp.Server(parameters)
    except RuntimeError:
        os._exit(1)  # the parent treats a refused file like one that crashes the engine
    _servers.append(server)
    return str(server.listening_address)
