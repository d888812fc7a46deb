"""How often the headline is wrong in a world with a planted truth, and how often its twin's real gain is found.

python -m tests.benchmarks.worlds [--runs N] [--tables N] [--only WORDS OF A ROW]

The worlds use nothing that format 2's release lacks, so copied into that commit they give the figures to compare with.
"""

import argparse
import os
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.stand_ins.server import Server
from tests.support.worlds import WORLDS
from tests.support.worlds.stage import Stage
from workbench.runs.services import Services


def share(world, has_gain, services, server, times):
    counts = world.is_found if has_gain else world.is_wrong
    counted = 0
    for seed in range(1, times + 1):
        with tempfile.TemporaryDirectory() as folder, closing(Stage(Path(folder), services, server, seed)) as stage:
            counted += counts(world.play(stage, has_gain))
    return counted / times


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=200, help="playings of a world that needs runs")
    parser.add_argument("--tables", type=int, default=1000, help="playings of a world that is a table")
    parser.add_argument("--only", default="")
    asked = parser.parse_args()
    with closing(Server()) as server, closing(Services()) as services:
        for world in WORLDS:
            times = asked.runs if world.needs_runs else asked.tables
            if times and asked.only in world.name:
                wrong, found = (share(world, has_gain, services, server, times) for has_gain in (False, True))
                print(f"| {world.name} | {wrong:.1%} | {world.twin} | {found:.0%} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TONEBENCH_HOME"] = home
        main()
