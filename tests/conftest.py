import contextlib
import gc
import os
import socket
import sys
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings

from tests.support.public_data import Published, Twin
from tests.support.stand_ins.batch_server import BatchServer
from tests.support.stand_ins.server import Server
from workbench.politeness import Scorers
from workbench.prompts import Renderer
from workbench.providers import presets
from workbench.providers.batches import api, dispatch, polling
from workbench.providers.scheduling import caller, policy, traffic
from workbench.runs.launcher import launch
from workbench.runs.runner import Runner
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.studies.aljanaideh.parser import Parser
from workbench.system.progress import Progress

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Only one window has the keyboard, so the tests that show one take turns, in one process."""
    for item in items:
        if "qapp" in item.fixturenames or {"ui", "journeys"} & set(item.nodeid.split("/")):
            item.add_marker(pytest.mark.xdist_group("window"))


def pytest_configure():
    """Two processes of tests fill two cores, so further threads for matrices would only spin."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """The interpreter is set as the program sets it, and the collector skips all that has been imported."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)
    sys.setswitchinterval(0.0005)


@pytest.fixture(scope="session")
def dead_address():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/v1"


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch, dead_address):
    """No test sees the developer's files, keys or local servers."""
    monkeypatch.setenv("TONEBENCH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    for key, preset in presets().items():
        monkeypatch.delenv(preset.key_env or "UNSET", raising=False)
        if preset.discover:
            monkeypatch.setitem(presets(), key, replace(preset, address=dead_address.replace("127.0.0.1", "localhost")))
    monkeypatch.setattr(policy, "FIRST_BACKOFF", 0.005)
    monkeypatch.setattr(policy, "LONGEST_BACKOFF", 0.05)
    monkeypatch.setattr(caller, "RECONNECT_SECONDS", 0.05)
    monkeypatch.setattr(policy, "SPENT_SECONDS", 0.05)
    monkeypatch.setattr(traffic, "FIRST_HOLD", 0.01)
    monkeypatch.setattr(traffic, "LONGEST_HOLD", 0.05)
    monkeypatch.setattr(dispatch, "FIRST_POLL_SECONDS", 0.01)
    monkeypatch.setattr(api, "FILE_POLL_SECONDS", 0.01)
    monkeypatch.setattr(polling, "GRACE_SECONDS", 0.1)
    # A provider's real address is never asked, not even for its list of models.
    monkeypatch.setenv("https_proxy", dead_address.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "huggingface.co")


@pytest.fixture
def server():
    with contextlib.closing(Server()) as running:
        yield running


@pytest.fixture
def provider():
    """One that takes batches too."""
    with contextlib.closing(BatchServer()) as running:
        yield running


@pytest.fixture(scope="session")
def twin(tmp_path_factory):
    return Twin(tmp_path_factory.mktemp("twin") / "data")


@pytest.fixture(params=["twin", "published"])
def public_data(request, twin):
    """The test runs on the twin, and again on the published files where they are at hand."""
    return twin if request.param == "twin" else Published()


@pytest.fixture(scope="session")
def renderer():
    with contextlib.closing(Renderer()) as shared:
        yield shared


@pytest.fixture(scope="session")
def scorers():
    with contextlib.closing(Scorers()) as shared:
        yield shared


@pytest.fixture(scope="session")
def parser():
    with contextlib.closing(Parser()) as shared:
        yield shared


@pytest.fixture
def services(renderer, scorers, parser):
    made = Services(renderer=renderer, scorers=scorers, helpers={Parser: parser})
    yield made
    made.gateway.close()
    made.scorers.set_own([])


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "work.tonebench") as opened:
        yield opened


@pytest.fixture
def run(workspace, services):
    """Launches a design and works through it. Gives the run's id and how it ended."""

    def go(design, progress=None, patience=5, name="Sums"):
        id = launch(workspace, services, name, design, Progress())
        return id, Runner(workspace, services, id, patience).run(progress or Progress())

    return go


@pytest.fixture(scope="session")
def qapp():
    from ui.application import application

    return application()


@pytest.fixture
def user(qtbot, services, tmp_path):
    """Someone at the real window. pytest-qt fails the test if a slot raises."""
    from tests.support.driving import Driver

    with contextlib.closing(Driver(services, tmp_path / "window.tonebench")) as driver:
        yield driver


@pytest.fixture
def answers(monkeypatch):
    """What the user will say to the system's file dialogs and to questions, in turn."""
    from ui.widgets import dialogs

    waiting = []
    for name in ("file_to_open", "files_to_open", "folder_to_open", "file_to_save", "confirm"):
        monkeypatch.setattr(dialogs, name, lambda *_: waiting.pop(0))
    yield waiting
    assert not waiting
