import hashlib
import json
import os
import platform
import shutil
from dataclasses import replace

import psutil
import pytest

from tests.support.experiments import fresh_tonebench, model_at, tonebench, write_spec
from workbench.chat import Conversation
from workbench.providers import Model, presets
from workbench.providers.builtin import Engine, builtin_models, weights_of
from workbench.providers.offers import discover, list_models
from workbench.runs.errands import ask_once
from workbench.starters.ready_made import SMALLEST_MODEL
from workbench.system.downloads import DownloadError, Remote, download
from workbench.system.errors import UserError
from workbench.system.progress import Progress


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
    model = Model(model=SMALLEST_MODEL, provider="builtin", max_tokens=20)
    others = set(psutil.Process().children())
    for _ in range(2):
        reply = ask_once(workspace, services, model, Conversation.of("What is the capital of France?"), Progress())
        assert "Paris" in reply.text and reply.cost == 0
        for engine in set(psutil.Process().children()) - others:
            if "resource_tracker" not in " ".join(engine.cmdline()):
                engine.kill()


def test_a_damaged_model_file_gets_a_message_and_spares_the_program(tmp_path, monkeypatch):
    monkeypatch.setenv("TONEBENCH_CACHE", str(tmp_path))
    model = builtin_models()[SMALLEST_MODEL]
    model.path.parent.mkdir()
    model.path.write_bytes(b"GGUF" + bytes(100))
    with pytest.raises(UserError, match="Download again"):
        Engine(model).start(Progress())


def test_a_file_of_ones_own_is_run_from_beside_its_experiment_and_its_folder_stays_private(tmp_path):
    shutil.copy(builtin_models()[SMALLEST_MODEL].path, tmp_path / "mine ü.gguf")
    spec = write_spec(tmp_path, "", items=2, models=[{"model": "mine ü.gguf", "provider": "builtin", "max_tokens": 4}])
    workspace = ("--workspace", tmp_path / "w.tonebench")
    found = json.loads(tonebench("run", spec, *workspace, "--json").stdout)
    assert found["state"] == "done" and [(each["model"], each["n"]) for each in found["cells"]] == [("mine ü", 2)] * 2
    for name in ("report.html", "trials.csv"):
        tonebench("export", *workspace, "--to", tmp_path / name)
        assert tmp_path.name not in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "cannot be read"), (b"<html>", "not a GGUF"), (b"GGUF" + bytes(99), "may be incomplete")],
)
def test_a_file_that_is_no_model_gets_a_message(tmp_path, content, words):
    if content:
        (tmp_path / "m.gguf").write_bytes(content)
    with pytest.raises(UserError, match=words):
        Engine(weights_of(str(tmp_path / "m.gguf"))).start(Progress())


@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="only these processors can lack AVX2")
def test_a_processor_without_avx2_gets_a_message_before_any_download(tmp_path):
    spec = write_spec(tmp_path, "", items=2, models=[{"model": SMALLEST_MODEL, "provider": "builtin"}])
    older = {"NPY_DISABLE_CPU_FEATURES": "X86_V3", "TONEBENCH_CACHE": str(tmp_path / "cache")}
    done = fresh_tonebench("run", spec, "--workspace", tmp_path / "w.tonebench", env=os.environ | older)
    assert done.returncode and "lacks AVX2" in done.stderr and not (tmp_path / "cache" / "models").exists()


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
