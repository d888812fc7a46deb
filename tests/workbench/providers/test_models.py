import hashlib
from dataclasses import replace

import psutil
import pytest

from tests.support.experiments import model_at
from workbench.prompts import Prompt
from workbench.providers import Model, presets
from workbench.providers.builtin import Engine, builtin_models
from workbench.providers.listing import discover, list_models
from workbench.system.downloads import DownloadError, Remote, download
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.workflows.side_calls import ask_once


def test_a_providers_models_are_listed_and_local_servers_are_found(services, server, monkeypatch):
    listed = list_models(services.gateway, model_at(server), Progress())
    assert [each.name for each in listed] == ["other-model", "test-model"]
    assert discover(services.gateway, Progress()) == []
    monkeypatch.setitem(presets(), "ollama", replace(presets()["ollama"], address=server.address))
    [(preset, names)] = discover(services.gateway, Progress())
    assert (preset.name, len(names)) == ("Ollama", 2)


def test_every_paid_provider_says_where_to_get_a_key():
    assert all(each.key_page.startswith("https://") for each in presets().values() if each.key_env)


def test_the_built_in_model_answers_and_is_restarted_after_a_crash(workspace, services):
    model = Model(model=next(iter(builtin_models())), provider="builtin", max_tokens=20)
    others = set(psutil.Process().children())
    for _ in range(2):
        reply = ask_once(workspace, services, model, Prompt("", "What is the capital of France?"), Progress())
        assert "Paris" in reply.text and reply.cost == 0
        for engine in set(psutil.Process().children()) - others:
            if "resource_tracker" not in " ".join(engine.cmdline()):
                engine.kill()


def test_a_damaged_model_file_gets_a_message_and_spares_the_program(tmp_path, monkeypatch):
    monkeypatch.setenv("TONEBENCH_CACHE", str(tmp_path))
    model = next(iter(builtin_models().values()))
    model.path.parent.mkdir()
    model.path.write_bytes(b"GGUF" + bytes(100))
    with pytest.raises(UserError, match="Download again"):
        Engine(model).start(Progress())


def test_a_download_is_checked_and_goes_on_where_it_stopped(tmp_path, server, dead_address):
    server.files["/f"] = content = b"0123456789" * 100
    remote, path = Remote(f"{server.origin}/f", 1000, hashlib.sha256(content).hexdigest()), tmp_path / "f"
    for broken, words in ((dict(sha256="0"), "not the expected"), (dict(url=dead_address), "internet connection")):  # noqa: C408
        with pytest.raises(DownloadError, match=words):
            download(replace(remote, **broken), path, "the file", Progress())
        assert not path.exists()
    server.files["/f"] = b"x" * 400 + content[400:]  # only a resumed download can come out right
    (tmp_path / "f.part").write_bytes(content[:400])
    assert download(remote, path, "the file", Progress()).read_bytes() == content
