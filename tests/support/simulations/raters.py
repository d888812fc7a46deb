"""Simulated people, and judges that favour one variant. Each scenario gives the truth, and paired differences."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import stats

from workbench.analysis.stats.correction import corrected

ITEMS = 1000


def checks(first, second, slips, favour):
    """The judge slips so often, and passes that share of the second variant's failures besides."""

    def draw(lot):
        people = lot.random((ITEMS, 2)) < [first, second]
        judge = people ^ (lot.random((ITEMS, 2)) < slips)
        judge[:, 1] |= lot.random(ITEMS) < favour
        return second - first, np.diff(judge * 1.0)[:, 0], np.diff(people * 1.0)[:, 0], 1

    return draw


def ratings(noise):
    """From 1 to 10. The variants are equal, and the judge gives the second a point more."""

    def draw(lot):
        merit = lot.normal(5.5, 1, (ITEMS, 1)) + lot.normal(0, 1.5, (ITEMS, 2))
        people = (merit + lot.normal(0, 0.4, (ITEMS, 2))).round().clip(1, 10)
        judge = (merit + np.array([0, 1]) + lot.normal(0, noise, (ITEMS, 2))).round().clip(1, 10)
        return 0, np.diff(judge)[:, 0], np.diff(people)[:, 0], 9 / 6

    return draw


def preferences(lot):
    """People prefer the second in 45% of pairs and the first in 35%. The judge gives it a tenth of the others too."""
    people = lot.choice([-0.5, 0, 0.5], ITEMS, p=[0.35, 0.2, 0.45])
    return 0.05, np.where(lot.random(ITEMS) < 0.1, 0.5, people), people, 0.5


SCENARIOS = {
    "Ratings, a good judge": (ratings(0.4), (15, 30, 100)),
    "Ratings, a poor judge": (ratings(3), (15, 30, 100)),
    "Preferences": (preferences, (15, 30, 100)),
    "Checks passed 60% and 50%, a good judge": (checks(0.6, 0.5, 0.02, 0.1), (15, 30, 100)),
    "Checks passed 95% and 85%, a good judge": (checks(0.95, 0.85, 0.01, 0.2), (15, 30, 100)),
    "Checks passed 95% and 85%, a judge that hides the loss": (checks(0.95, 0.85, 0.03, 0.7), (15, 30, 100)),
}


class Coverage(NamedTuple):
    judge: float
    plain: float
    ours: float
    width: float


def simulate(scenario, rated, times):
    lot = np.random.default_rng(46)
    held = []
    widths = []
    t = stats.t.ppf(0.975, rated - 1)
    for _ in range(times):
        truth, judge, people, step = scenario(lot)
        found = corrected(judge, np.where(np.arange(ITEMS) < rated, people, np.nan), step)
        ours = found.interval()
        plain = replace(found, step=0).interval()
        alone = abs(judge.mean() - truth) <= 1.96 * judge.std(ddof=1) / ITEMS**0.5
        held.append([alone, plain.low <= truth <= plain.high, ours.low <= truth <= ours.high])
        widths.append([ours.high - ours.low, 2 * t * people[:rated].std(ddof=1) / rated**0.5])
    width, of_people = np.mean(widths, axis=0)
    return Coverage(*np.mean(held, axis=0), width / of_people)
