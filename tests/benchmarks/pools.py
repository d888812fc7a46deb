"""How often pooled runs give a finding, a disagreement and a replication: python -m tests.benchmarks.pools [TIMES]"""

import sys
from collections import Counter

import numpy as np

from tests.support.simulations.pools import drawn_runs, pooled
from workbench.analysis.replication import ReplicationOutcome

ITEMS = 150
WORLDS = {"no gain": (0, 0), "15 points in both": (0.15, 0.15), "20 points in the first only": (0.2, 0)}


def rates(gains, times, *, same_items, items=ITEMS):
    random = np.random.default_rng(46)
    seen = Counter()
    for _ in range(times):
        results = pooled(drawn_runs(random, gains, items, same_items=same_items), same_items=same_items)
        runs = results.circumstances.runs
        seen["finding"] += any(claim.stands and claim.finds_a_difference for claim in results.claims)
        seen["disagree"] += any(test.found for test in runs.disagreements)
        seen["first"] += bool(runs.replications)
        seen["replicated"] += any(
            replication.outcome is ReplicationOutcome.REPLICATED for replication in runs.replications
        )
    return {name: number / times for name, number in seen.items()}


if __name__ == "__main__":
    for world, true_gains in WORLDS.items():
        for is_same in (False, True):
            found = rates(true_gains, int(sys.argv[1]) if sys.argv[1:] else 400, same_items=is_same)
            print(world, "on the same items" if is_same else "on new items", found, flush=True)
