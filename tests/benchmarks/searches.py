"""How often a simulated search confirms a gain, and what it reports. docs/simulations.md has the figures.

python -m tests.benchmarks.searches
"""

import numpy as np

from tests.support.simulations.races import simulated_search

if __name__ == "__main__":
    for gain in (0, 0.05, 0.1, 0.15):
        lot = np.random.default_rng(1)
        confirmed, reported, lead, calls = np.array([simulated_search(lot, gain) for _ in range(2000)]).mean(axis=0)
        print(
            f"True gain {gain:.0%}: confirmed in {confirmed:.1%}, reported {100 * reported:+.2f} points "
            f"(its lead in the race {100 * lead:+.1f}), {calls:,.0f} calls of {17 * 600:,}"
        )
