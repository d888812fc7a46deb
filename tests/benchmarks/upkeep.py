"""False alarms and power of checking a prompt again: python -m tests.benchmarks.upkeep [TIMES]"""

import sys

import numpy as np

from tests.support.simulations.upkeep import first_alarm

WORLDS = {
    "no change, 12 checks": [0] * 12,
    "20 points at the first check": [0.2],
    "20 points at the 12th": [0] * 11 + [0.2],
    "30 points at the 12th": [0] * 11 + [0.3],
    "2 points more at each of 12": [0.02 * number for number in range(1, 13)],
    "no change, 52 checks": [0] * 52,
}

if __name__ == "__main__":
    times = int(sys.argv[1]) if sys.argv[1:] else 300
    for world, falls in WORLDS.items():
        random = np.random.default_rng(46)
        alarms = [first_alarm(random, falls) for _ in range(times)]
        true = sum(bool(alarm and falls[alarm[0] - 1] and 0 in alarm[1]) for alarm in alarms)
        false = sum(map(bool, alarms)) - true
        print(f"{world}: found {true / times:.1%}, false {false / times:.1%}", flush=True)
