"""Against a loopback batch server: 100 kills at seeded moments, and then the memory of 200,000 batched trials.

python -m tests.benchmarks.batches
"""

import contextlib
import random
import subprocess
import sys
import time
from collections import Counter

from tests.benchmarks.measuring import measured, scratch
from tests.support.experiments import COMMAND, wait_until, write_spec
from tests.support.stand_ins.batch_server import BatchServer
from tests.support.stored import statuses
from workbench.store import Workspace

KILLS = 100
ITEMS = 3000
PRICE = {"input": 1, "output": 10}
# The real command, with small batches and quick polls, so that kills fall on every step.
HURRIED = """
import dataclasses
from workbench.providers import presets
from workbench.providers.batches import dispatch
presets()["other"] = dataclasses.replace(presets()["other"], batch_requests=40)
dispatch.FIRST_POLL_SECONDS = 0.05
from ui.entry import main
main()
"""


def kill_often(folder):
    path = folder / "killed.tonebench"
    lot = random.Random(46)
    stages = Counter()
    with contextlib.closing(BatchServer()) as server:
        server.latency = 0.03
        server.page = 20
        server.quota = 400
        spec = write_spec(folder, server.address, ITEMS, {"batch": True, "price": PRICE})
        command = [sys.executable, "-c", HURRIED, "run", str(spec), "--workspace", str(path)]
        for _ in range(KILLS):
            wanted = server.steps.total() + lot.randint(1, 12)
            with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
                wait_until(lambda wanted=wanted: server.steps.total() >= wanted)
                time.sleep(lot.uniform(0, 0.05))
                assert process.poll() is None
                process.kill()
            stages[server.last_step] += 1
        subprocess.run(command, check=True, capture_output=True)
        with Workspace(path) as workspace:
            [run] = workspace.runs.all()
            counts = statuses(workspace, run.id)
        assert counts["correct"] + counts["incorrect"] == len(server.submitted) == 2 * ITEMS
        assert set(server.submitted.values()) == {1} and not server.stored
    print(f"{KILLS} kills: no call submitted twice or lost, and no file left. They fell at {dict(stages)}", flush=True)


def run_large(folder):
    with contextlib.closing(BatchServer()) as server:
        spec = write_spec(folder, server.address, 100_000, {"batch": True, "price": PRICE})
        seconds, megabytes = measured([*COMMAND, "run", spec, "--workspace", folder / "large.tonebench"])
        assert server.submitted.total() == 200_000
    print(f"200,000 trials in {len(server.batches)} batches: {seconds:.0f} s and {megabytes:.0f} MB")


if __name__ == "__main__":
    with scratch() as scratch_folder:
        kill_often(scratch_folder)
        run_large(scratch_folder)
