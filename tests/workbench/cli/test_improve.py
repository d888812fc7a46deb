import json
import subprocess

import pytest

from tests.support.experiments import COMMAND, tonebench, wait_until, write_spec
from tests.support.scenarios.searching import rivals, skilled
from tests.support.stand_ins.server import Held
from workbench.experiments.files.reader import open_for_editing
from workbench.system.progress import Progress


def spec_in(folder, server, **keys):
    variants = [{"name": name, "template": text} for name, text in rivals(4, best=3).items()]
    return write_spec(folder, server.address, items=200, model={"concurrency": 4}, variants=variants, **keys)


def test_it_goes_on_after_a_kill_and_a_finished_one_calls_nothing(tmp_path, server):
    server.answer = Held(free=300, answer=skilled)
    arguments = ["improve", spec_in(tmp_path, server), "--workspace", tmp_path / "w.tonebench", "--json"]
    forecast = json.loads(tonebench(*arguments, "--estimate").stdout)
    assert not server.seen
    with subprocess.Popen([*COMMAND, *map(str, arguments)]) as killed:
        wait_until(lambda: len(server.seen) > 300)
        killed.kill()
    server.answer.release()
    server.answer = skilled
    done = tonebench(*arguments)
    found = json.loads(done.stdout)
    assert (done.returncode, found["best"], found["found"], found["n"]) == (0, "Rival 3", True, 100)
    assert 0 < found["low"] < found["difference"] < found["high"] and found["p"] < 0.05
    calls = len(server.seen)
    assert forecast["calls"] <= calls < forecast["calls"] + 60  # those that were on their way, or not yet saved
    assert json.loads(tonebench(*arguments).stdout) == found and len(server.seen) == calls


def test_a_files_writer_cannot_send_a_key_to_a_new_address_unasked(tmp_path, server):
    writer = {"model": "w", "base_url": "https://elsewhere.invalid/v1", "key_env": "SOME_SECRET"}
    done = tonebench(
        "improve", spec_in(tmp_path, server, improve={"writer": writer}), "--workspace", tmp_path / "w.tonebench"
    )
    assert done.returncode == 1 and "SOME_SECRET" in done.stderr and not server.seen


@pytest.mark.parametrize(("written", "meant"), [(True, True), ("No", False), ("polite", ["polite"])])
def test_a_file_switches_recipes_on_or_off_or_names_one(tmp_path, workspace, server, written, meant):
    _, sheet = open_for_editing(workspace, spec_in(tmp_path, server, improve={"recipes": written}), Progress())
    design = sheet.design
    assert design.improve.recipes == meant
