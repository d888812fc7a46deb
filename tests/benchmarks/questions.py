"""For curves between models, moderators and equivalence: how often a finding is false, and a real one is found.

python -m tests.benchmarks.questions [WORDS OF A ROW]
"""

import sys
from dataclasses import replace

import numpy as np

from tests.support.simulations.questions import Alike, Curves, Parts
from tests.support.simulations.studies import Study

WITHOUT_EFFECT = 400
WITH_EFFECT = 100
FAMILIES = {"wordings": 24, "spread": 2}
PEAK = Study(gains=(0, 2.5, 5, 2.5, 0), question="trend")
RISE = (0, 2.5, 5, 7.5, 10)
GAIN = Study(gains=(0, 5), question="moderator")
SAME = Study(question="equivalence")

DESIGNS = {
    "Between models: a peak of 5 points, and a rise of 10": Curves(PEAK, RISE),
    "The same, 24 wordings, 2 points apart": Curves(replace(PEAK, **FAMILIES), RISE),
    "Moderator: 10 points more in one of two halves": Parts(GAIN, 10),
    "Moderator: 24 wordings, 5 points apart in each half": Parts(replace(GAIN, wordings=24, spread=5), 10),
    "Moderator: 18 openings of a ladder, 5 points apart": Parts(
        replace(GAIN, wordings=18, spread=5, dealt="uneven"), 10
    ),
    "Moderator: clusters of 20": Parts(replace(GAIN, cluster=20), 10),
    "Moderator: 120 items in five unequal parts, 40 points more in one": Parts(
        replace(GAIN, items=120), 40, (0.5, 0.08, 0.08, 0.09, 0.25)
    ),
    "Moderator: numbers, 10 points from end to end": Parts(GAIN, 10, (0.25,) * 4, numbers=True),
    "Moderator: items doubled twice after a look": Parts(GAIN, 10, looks=True),
    "Equivalence within 5 points": Alike(SAME),
    "Equivalence: 24 wordings, 2 points apart": Alike(replace(SAME, **FAMILIES)),
    "Equivalence: clusters of 20, within 8 points": Alike(replace(SAME, cluster=20), 8),
    "Equivalence: three variants beside the first": Alike(replace(SAME, gains=(0, 0, 0, 0))),
}

if __name__ == "__main__":
    wanted = " ".join(sys.argv[1:])
    for name, design in DESIGNS.items():
        if wanted in name:
            random = np.random.default_rng(list(name.encode()))
            false = np.mean([design.finds(random, has_effect=False) for _ in range(WITHOUT_EFFECT)])
            power = np.mean([design.finds(random, has_effect=True) for _ in range(WITH_EFFECT)])
            print(f"| {name} | {false:.1%} | {power:.0%} |", flush=True)
