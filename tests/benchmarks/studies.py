"""For each study design: how often a finding is false, how often a real one is found, and how intervals cover.

python -m tests.benchmarks.studies [WORDS OF A ROW]
"""

import sys
from dataclasses import replace

import numpy as np

from tests.support.simulations.studies import Study, has_finding
from tests.support.simulations.trials import trials_of
from workbench.analysis.comparisons import analyze
from workbench.analysis.setting import Setting
from workbench.analysis.stats.intervals import t_interval
from workbench.analysis.values import Scale

WITHOUT_EFFECT = 1000
WITH_EFFECT = 400
PAIR = Study(gains=(0, 5))
TREND = Study(gains=(0, 1.25, 2.5, 3.75, 5), question="trend")
MAIN = Study(gains=(0, 0, 5, 5), question="factors", shape=(2, 2))
GROWN = "24 wordings, 5 points apart, items doubled twice after a look"
FAMILIES = {"wordings": 24, "spread": 2}

DESIGNS = {
    "4 wordings, 2 points apart": replace(PAIR, wordings=4, spread=2),
    "8 wordings, 2 points apart": replace(PAIR, wordings=8, spread=2),
    "12 wordings, 2 points apart": replace(PAIR, wordings=12, spread=2),
    "24 wordings, 2 points apart": replace(PAIR, **FAMILIES),
    "8 wordings, 5 points apart": replace(PAIR, wordings=8, spread=5),
    "24 wordings, 5 points apart": replace(PAIR, wordings=24, spread=5),
    "24 wordings, of which one in 24 is 30 points worse": replace(PAIR, **FAMILIES, odd=30),
    "Unequal families of 8 and 20, 5 points apart": replace(PAIR, wordings=(8, 20), spread=5),
    "24 wordings, 10% to 30% of trials missing": replace(PAIR, **FAMILIES, missing=0.2),
    "24 wordings, clusters of 8": replace(PAIR, **FAMILIES, cluster=8),
    "Every item in each of 8 wordings, 5 points apart, 120 items": replace(
        PAIR, items=120, wordings=8, spread=5, dealt="crossed"
    ),
    "12 wordings dealt at random, 5 points apart": replace(PAIR, wordings=12, spread=5, dealt="random"),
    "18 openings of a ladder, the commonest in 29% of items, 5 points apart": replace(
        PAIR, wordings=18, spread=5, dealt="uneven"
    ),
    "Clusters of 20": replace(PAIR, cluster=20),
    "8 clusters of 30": replace(PAIR, items=240, cluster=30),
    "Every item 3 times": replace(PAIR, cluster=3, copies=True),
    "Every pair of 4 variants": Study(gains=(0, 0, 0, 5), question="all_pairs"),
    "Trend over 5 levels": TREND,
    "Trend, with a peak in the middle": replace(TREND, gains=(0, 2.5, 5, 2.5, 0)),
    "Trend, 24 wordings, 2 points apart": replace(TREND, **FAMILIES),
    "Trend, 24 wordings, 5 points apart": replace(TREND, wordings=24, spread=5),
    "Trend over a ladder's 18 openings, 5 points apart": replace(TREND, wordings=18, spread=5, dealt="uneven"),
    "Trend, clusters of 20, 5% to 15% of trials missing": replace(TREND, cluster=20, missing=0.1),
    "2 by 2 factors, a main effect": MAIN,
    "2 by 2 factors, 24 wordings, 2 points apart": replace(MAIN, **FAMILIES),
    "2 by 2 factors, only an interaction, 24 wordings, 2 points apart": replace(
        MAIN, **FAMILIES, gains=(2.5, 0, 0, 2.5)
    ),
    "3 by 2 factors, 24 wordings, 5 points apart": replace(
        MAIN, gains=(0, 0, 2.5, 2.5, 5, 5), shape=(3, 2), wordings=24, spread=5
    ),
}

# A number of items, the differences that an item can show on a scale of 1 to 10, and their chances.
DIFFERENCES = {
    "24 items; 58% gain a point, 17% lose one": (24, [1, -1, 0], [0.58, 0.17, 0.25]),
    "80 items; most differ by up to 2 points": (80, [-2, -1, 0, 1, 2], [0.1, 0.2, 0.3, 0.25, 0.15]),
    "40 items; a tenth gain a point": (40, [1, 0], [0.1, 0.9]),
    "40 items; 3% lose 8 points": (40, [-8, 0], [0.03, 0.97]),
    "40 items; 15% gain a point, 3% lose 8": (40, [1, -8, 0], [0.15, 0.03, 0.82]),
    "40 items; 60% differ by a point, 3% lose 8": (40, [1, -1, -8, 0], [0.3, 0.3, 0.03, 0.37]),
    "200 items; 60% differ by a point, 3% lose 8": (200, [1, -1, -8, 0], [0.3, 0.3, 0.03, 0.37]),
}


def grown(study, random):
    """The user doubles the sample twice, unless something has been found."""
    trials = study.trials(random)
    looks = ((study.items // 4, False), (study.items // 2, True), (study.items, True))
    return any(
        has_finding(analyze(trials[trials["item"] < items], study.setting(sequential=is_later)))
        for items, is_later in looks
    )


def print_rates(name, study, finds):
    random = np.random.default_rng(list(name.encode()))
    sham = replace(study, gains=(0,) * len(study.gains))
    false = np.mean([finds(sham, random) for _ in range(WITHOUT_EFFECT)])
    power = np.mean([finds(study, random) for _ in range(WITH_EFFECT)])
    print(f"| {name} | {false:.1%} | {power:.0%} |", flush=True)


def print_coverage(name, items, steps, chances):
    random = np.random.default_rng(list(name.encode()))
    truth = np.dot(steps, chances)
    covered = []
    for _ in range(WITHOUT_EFFECT):
        differences = random.choice(steps, items, p=chances).astype(float)
        baseline = np.where(differences < -2, 9, 5)
        trials = trials_of(np.column_stack([baseline, baseline + differences]))
        [ours] = analyze(trials, Setting(Scale(1, 10))).comparisons
        covered.append([low <= truth <= high for low, high in (ours.interval, t_interval(differences, 9))])
    print(f"| {name} | {' | '.join(f'{share:.1%}' for share in np.mean(covered, axis=0))} |", flush=True)


if __name__ == "__main__":
    wanted = " ".join(sys.argv[1:])
    for name, case in DIFFERENCES.items():
        if wanted in name:
            print_coverage(name, *case)
    for name, study in DESIGNS.items():
        if wanted in name:
            print_rates(name, study, Study.finds)
    if wanted in GROWN:
        print_rates(GROWN, DESIGNS["24 wordings, 5 points apart"], grown)
