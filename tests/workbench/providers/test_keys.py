import contextlib
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from aiohttp import web

from tests.support.experiments import design_for, fresh_tonebench, model_at, tonebench, write_spec
from tests.support.stand_ins.server import Server, error, pupil
from workbench.providers import ConsentNeeded, Keys, Model
from workbench.providers.catalog.addresses import normal_address
from workbench.system.errors import UserError

KEY = "sk-planted-7f3a9c1e5b2d8f604a7c"


@pytest.mark.skipif(not shutil.which("gnome-keyring-daemon"), reason="needs gnome-keyring, a Secret Service")
def test_a_key_outlasts_the_program_in_a_real_secret_service(tmp_path):
    prelude = "from workbench.providers import *; keys, model = Keys(), Model(model='m'); "
    steps = [
        f"print(*(keys.is_kept(model.address, keys.add(model.address, key)) for key in ('{KEY}', 'sk-second-0000')))",
        "print(keys.key_for(Model(model='m', key_name=keys.names(model.address)[0])), keys.key_for(model))",
        "keys.forget(model.address, keys.names(model.address)[1]); print(keys.key_for(model))",
    ]
    script = "printf pass | gnome-keyring-daemon --unlock --components=secrets >/dev/null; " + "; ".join(
        f'"{sys.executable}" -c "{prelude}{step}"' for step in steps
    )
    private = {name: str(tmp_path) for name in ("HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")}
    environment = {name: value for name, value in os.environ.items() if "KEYRING" not in name} | private
    done = subprocess.run(["dbus-run-session", "sh", "-c", script], env=environment, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["True True", f"{KEY} sk-second-0000", KEY], done.stderr
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]


def test_with_no_keychain_a_key_stays_in_memory():
    keys, model = Keys(), Model(model="m")
    assert not keys.keychain()
    assert not keys.is_kept(model.address, keys.add(model.address, f' "Bearer {KEY}"\n'))
    assert keys.key_for(model) == KEY
    with pytest.raises(UserError, match="no key for OpenAI"):
        Keys().key_for(model)


def test_a_key_goes_only_to_its_own_address(workspace, services, server, run, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Secret: {KEY}")
    services.gateway.keys.add("https://api.openai.com/v1", KEY)
    with contextlib.closing(Server()) as other:
        monkeypatch.setenv("OPENAI_BASE_URL", other.address)
        services.gateway.keys.add(other.address, "other-servers-key")
        run(design_for(workspace, [model_at(server, provider="openai"), model_at(other, "b")], items=1))
    assert len(server.seen) == 2 and KEY not in json.dumps([seen.headers for seen in server.seen + other.seen])
    assert "Authorization" not in server.seen[0].headers
    assert [seen.headers["Authorization"] for seen in other.seen] == ["Bearer other-servers-key"] * 2


def test_a_redirect_carries_no_key_to_another_host(workspace, services, server, run):
    services.gateway.keys.add(server.address, KEY)
    with contextlib.closing(Server()) as other:
        server.answer = lambda seen: web.Response(status=307, headers={"Location": f"{other.address}/chat/completions"})
        _, ending = run(design_for(workspace, [model_at(server)]))
    assert not other.seen and "redirects" in ending.text


def test_a_variable_needs_consent_for_an_address_that_is_not_its_own(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    keys = Keys()
    assert keys.key_for(Model(model="m", key_env="OPENAI_API_KEY")) == KEY
    for address in ("https://api.openai.com.example.invalid/v1", "http://api.openai.com/v1", "https://api.groq.com"):
        with pytest.raises(ConsentNeeded) as refusal:
            keys.key_for(model := Model(model="m", base_url=address, key_env="OPENAI_API_KEY"))
    keys.approve(refusal.value)
    assert Keys().key_for(model) == KEY


@pytest.mark.parametrize("text", ["", "ftp://host/v1", "http://a:secret@host/v1", "http://host:x", "two words"])
def test_bad_addresses_are_refused(text):
    with pytest.raises(UserError) as refusal:
        normal_address(text)
    assert "secret" not in str(refusal.value)


def test_addresses_have_one_spelling():
    assert normal_address(" LOCALHOST:8080/v1/chat/completions/ ") == "http://localhost:8080/v1"
    assert normal_address("https://Example.invalid:443/v1/") == "https://example.invalid/v1"


def test_a_planted_key_is_in_no_file_and_no_output(tmp_path, server, monkeypatch):
    def echo(seen):
        sent = seen.headers["Authorization"]
        if len(server.seen) > 30:
            return error(401, f"Incorrect API key provided: {sent}, also known as {sent[7:19]}****{sent[-4:]}.")
        return [pupil(seen), f"A, says {sent}", error(400, f"Bad request from {sent}")][len(server.seen) % 3]

    server.answer, workspace = echo, tmp_path / "w.tonebench"
    spec = write_spec(tmp_path, server.address, model={"key_env": "PLANTED"})
    monkeypatch.setenv("PLANTED", KEY)
    talkative = os.environ | {"OPENAI_LOG": "debug"}  # the SDK reads this as it loads
    done = [fresh_tonebench("run", spec, "--workspace", workspace, *flags, env=talkative) for flags in ([], ["--json"])]
    for kind in ("csv", "jsonl", "xlsx", "html"):
        done.append(tonebench("export", "--no-politeness", "--to", tmp_path / f"o.{kind}", "--workspace", workspace))
    assert [each.returncode for each in done] == [3, 3, 0, 0, 0, 0]
    assert server.seen[0].headers["Authorization"] == f"Bearer {KEY}"
    assert "[key hidden]" in done[0].stderr and "[key hidden]" in (tmp_path / "o.csv").read_text(encoding="utf-8")
    with zipfile.ZipFile(tmp_path / "o.xlsx") as book:
        everything = [book.read(name) for name in book.namelist()]
    everything += [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    everything += [(each.stdout + each.stderr).encode() for each in done]
    assert not any(KEY[:12].encode() in content for content in everything)
