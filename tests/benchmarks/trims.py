"""How often a simulated trim finds the parts that matter, and one that does not. docs/simulations.md has the figures.

python -m tests.benchmarks.trims
"""

import numpy as np

from tests.support.scenarios.trimming import simulated_trim

WORLDS = {
    "Three parts are worth 20 points": {},
    "The same, with five checks": {"checks": 5},
    "The same, with 100 items": {"items": 100},
    "No part matters, and 2% of replies fail": {"worth": 0, "usual": 0.98},
}

if __name__ == "__main__":
    for name, world in WORLDS.items():
        lot = np.random.default_rng(1)
        found, false, calls = np.array([simulated_trim(lot, **world) for _ in range(500)]).mean(axis=0)
        one_at_a_time = 26 * world.get("items", 300) // 2
        print(f"{name}: {found:.1%} found, a false find in {false:.1%}, {calls:,.0f} calls of {one_at_a_time:,}")
