"""Makes the workspace that stands for a format version, with every feature in it, and a record of what it holds.

    python -m tests.formats.make NUMBER

Run it once, when a release changes the format. The files of earlier numbers are never made again.
Each of the other files here adds some features.
"""

import contextlib
import json
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.formats.contents import contents
from tests.formats.make import conversations, experiments, filed_limits, measures, removals, saved_prompts
from tests.support.stand_ins.batch_server import BatchServer
from workbench.experiments.design import designs
from workbench.runs.launcher import launch
from workbench.runs.runner import Runner
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.progress import Progress

FEATURES = [filed_limits, experiments, conversations, measures, saved_prompts, removals]


@dataclass(frozen=True)
class Bench:
    """What each feature is added with."""

    workspace: Workspace
    services: Services
    server: BatchServer

    def finish(self, id):
        Runner(self.workspace, self.services, id).run(Progress())
        return id

    def run(self, name, design):
        designs(self.workspace).add(name, design)
        return self.finish(launch(self.workspace, self.services, name, design, Progress()))

    def design_named(self, name):
        return next(entry for entry in designs(self.workspace).all() if entry.name == name)


if __name__ == "__main__":
    target = Path(__file__).parents[1] / f"{int(sys.argv[1])}.tonebench"
    if target.exists():
        sys.exit(f"{target.name} exists, and must stay as it was released.")
    with contextlib.ExitStack() as stack:
        os.environ["TONEBENCH_HOME"] = home = stack.enter_context(tempfile.TemporaryDirectory())
        services, server = (stack.enter_context(contextlib.closing(each)) for each in (Services(), BatchServer()))
        workspace = stack.enter_context(Workspace(Path(home, "made.tonebench")))
        for feature in FEATURES:
            print(feature.__doc__, flush=True)
            feature.fill(Bench(workspace, services, server))
        workspace.bin.sweep()  # as opening it does
        record = json.dumps(contents(workspace, services), separators=(",", ":"))
        target.with_suffix(".json").write_text(record + "\n", encoding="utf-8")
        workspace.save_copy(target)
    target.with_name(f".{target.name}.lock").unlink(missing_ok=True)
