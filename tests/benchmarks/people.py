"""How often the interval of a finding that people corrected holds the truth, and how wide it is.

python -m tests.benchmarks.people
"""

from tests.support.simulations.raters import SCENARIOS, simulate

if __name__ == "__main__":
    print("Scenario | Rated | Judge alone | Plain formula | Ours | Width against people alone")
    for name, (scenario, sizes) in SCENARIOS.items():
        for rated in sizes:
            found = simulate(scenario, rated, 4000)
            print(f"{name} | {rated} | {found.judge:.1%} | {found.plain:.1%} | {found.ours:.1%} | {found.width:.2f}")
