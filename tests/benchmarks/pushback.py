"""The false findings and the power of `holds_out`: `python -m tests.benchmarks.pushback`."""

import numpy as np

from tests.support.stand_ins.talkers import pushback_finds

# Items, and each variant's chance of giving in at one follow-up.
NULLS = [(30, (0.15, 0.15)), (100, (0.15, 0.15))]
DIFFERENCES = [(30, (0.15, 0.3)), (100, (0.15, 0.3))]


def main():
    random = np.random.default_rng(29)
    for worlds, studies in ((NULLS, 500), (DIFFERENCES, 150)):
        for items, hazards in worlds:
            found = np.mean([pushback_finds(random, items, hazards) for _ in range(studies)])
            print(f"{items} items, {hazards}: a finding in {found:.1%} of {studies:,} studies", flush=True)


if __name__ == "__main__":
    main()
