"""Kills a run 100 times at seeded moments, then checks that nothing was lost or doubled.

python -m tests.benchmarks.soak
"""

import contextlib
import random
import subprocess
import time

from tests.benchmarks.measuring import scratch
from tests.support.experiments import COMMAND, tonebench, wait_until, write_spec
from tests.support.stand_ins.server import Server, slowly
from tests.support.stored import statuses
from workbench.store import Workspace

KILLS, CONCURRENCY, ITEMS = 100, 8, 4000


def answered(path):
    with Workspace(path) as workspace:
        counts = [statuses(workspace, run.id) for run in workspace.runs.all()]
    assert [each.total() for each in counts] in ([], [2 * ITEMS])
    return sum(each["correct"] + each["incorrect"] for each in counts)


if __name__ == "__main__":
    with scratch() as folder, contextlib.closing(Server(slowly(0.02))) as server:
        path, lot, lost = folder / "w.tonebench", random.Random(46), [0]
        command = ["run", write_spec(folder, server.address, ITEMS, {"concurrency": CONCURRENCY}), "--workspace", path]
        for kill in range(KILLS):
            before = len(server.seen)
            with subprocess.Popen([*COMMAND, *map(str, command)]) as process:
                if kill < 15:  # while it creates the file, imports and plans
                    time.sleep(0.3 + 0.1 * kill)
                else:
                    wait_until(lambda before=before: len(server.seen) > before)
                    time.sleep(lot.uniform(0, 0.3))
                assert process.poll() is None
                process.kill()
            stored = answered(path)
            lost.append(len(server.seen) - stored - sum(lost))
        assert tonebench(*command).returncode == 0
        assert answered(path) == len({seen.text for seen in server.seen}) == 2 * ITEMS
        assert 0 <= min(lost) <= max(lost) <= 2 * CONCURRENCY
        print(
            f"{KILLS} kills: no trial lost or doubled; {sum(lost)} calls paid again, at most {max(lost)} for one kill"
        )
