"""How well planted kinds of failure are found, by the encoder, by words and by both.

python -m tests.benchmarks.failure_kinds

A kind is found if one group has half of it and is at least 70% of that kind. A group that is 70% of no kind is false.
The settings were chosen on these reasons, with seeds below 100.
"""

import random
import statistics
import time

from tests.support.samples.planted_failures import FOREIGN, REASONS, planted, recovery
from workbench.studies.failures import groups

SEEDS = range(100, 120)


def some(number, seed):
    return random.Random(seed).sample(list(REASONS), number)


WORLDS = {
    "3 to 6 kinds of 12, and 8 odd ones": [planted(some(3 + seed % 4, seed), 12, 8, seed) for seed in SEEDS],
    "4 kinds of 60, and 24 odd ones": [planted(some(4, seed), 60, 24, seed) for seed in SEEDS],
    "2 kinds of 8": [planted(some(2, seed), 8, 0, seed) for seed in SEEDS],
    "Kinds of 40 and 8": [
        planted(some(2, seed)[:1], 40, 0, seed) + planted(some(2, seed)[1:], 8, 0, seed) for seed in SEEDS
    ],
    "20 odd ones": [planted([], 0, 20, seed) for seed in SEEDS],
    **{f"3 kinds of 8 in {code}": [planted(list(kinds), 8, language=code)] for code, kinds in FOREIGN.items()},
}

if __name__ == "__main__":
    for way, weight in (("Both", groups._WEIGHT_OF_WORDS), ("The encoder", 0), ("Words", 1)):
        groups._WEIGHT_OF_WORDS = weight
        started = time.monotonic()
        for name, worlds in WORLDS.items():
            found, false = zip(*map(recovery, worlds), strict=True)
            print(f"{way}, {name}: {statistics.fmean(found):.0%} found, {statistics.fmean(false):.2f} false groups")
        print(f"{time.monotonic() - started:.0f} s")
