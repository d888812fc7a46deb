import json
import subprocess

from tests.support.experiments import COMMAND, tonebench, wait_until, write_spec
from tests.support.scenarios.trimming import FORBIDS, HELPS, HURTS, MATERIAL, RULES, heeding, listed
from tests.support.stand_ins.server import Held


def test_it_goes_on_after_a_kill_and_a_finished_one_calls_nothing(tmp_path, server):
    server.answer = Held(free=200, answer=heeding)
    variants = [{"name": "Mine", "system": listed(RULES), "template": MATERIAL}]
    spec = write_spec(tmp_path, server.address, 160, {"concurrency": 4}, variants=variants, trim={"lock": "friendly"})
    arguments = ["trim", spec, "--workspace", tmp_path / "w.tonebench", "--json"]
    assert json.loads(tonebench(*arguments, "--estimate").stdout)["calls"] == 640 and not server.seen
    with subprocess.Popen([*COMMAND, *map(str, arguments)]) as killed:
        wait_until(lambda: len(server.seen) > 200)
        killed.kill()
    server.answer.release()
    server.answer = heeding
    found = json.loads(tonebench(*arguments).stdout)
    parts = {part["text"]: part for part in found["parts"]}
    assert list(parts) == RULES[1:]
    assert " ".join(parts[HELPS]) == "text measure difference low high p_adjusted verdict broken removed"
    assert [parts[text]["verdict"] for text in (HELPS, HURTS, FORBIDS)] == ["helps", "hurts", "not_shown"]
    assert parts[HELPS]["low"] < 0.5 < parts[HELPS]["high"] and parts[HURTS]["high"] < 0
    assert (found["found"], found["n"], found["margin"]) == (True, 80, 10)
    assert found["system"] == listed([RULES[0], HELPS, FORBIDS])
    calls = len(server.seen)
    assert calls < 640 + 60  # those that were on their way, or not yet saved
    assert json.loads(tonebench(*arguments).stdout) == found | {"warnings": []}  # its doubts are past
    assert f"Helps: {HELPS}" in tonebench(*arguments[:-1]).stdout and len(server.seen) == calls
