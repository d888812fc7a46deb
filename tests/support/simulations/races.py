"""Simulated searches: the product's own split, rounds and test, on scores that are drawn by lot."""

from typing import NamedTuple

import numpy as np

from tests.support.simulations.trials import trials_of
from workbench.analysis.comparisons import analyze
from workbench.analysis.setting import Setting
from workbench.studies.search.schedule import best_first, rounds, split


class Searched(NamedTuple):
    confirmed: bool
    reported: float
    lead: float  # in the race, which is what other tools report
    calls: int


def simulated_search(lot, gain, candidates=16, items=600, usual=0.5):
    """The last candidate has the `gain`. Every reply is an independent draw, which is the hardest case."""
    chances = np.array([usual] * candidates + [usual + gain])
    scores = (lot.random((candidates + 1, items)) < chances[:, None]).astype(float)
    open, sealed = split(range(items), range(items))
    racing = list(range(1, candidates + 1))
    asked = np.zeros(candidates + 1, int)
    for round in rounds(candidates, len(open)):
        racing = racing[: round.candidates]
        asked[[0, *racing]] = round.items
        some = open[: round.items]
        leads = {each: (scores[each, some] - scores[0, some]).mean() for each in racing}
        racing = best_first(leads)
    trials = trials_of(scores[[0, racing[0]]][:, sealed].T)
    [test] = analyze(trials, Setting()).comparisons
    return Searched(
        test.found and test.difference > 0, test.difference, leads[racing[0]], asked.sum() + 2 * len(sealed)
    )
