"""Simulated runs of one experiment, pooled."""

import numpy as np
import pandas as pd

from tests.support.simulations.trials import trials_of
from workbench.analysis.challenges import Circumstances
from workbench.analysis.comparisons import analyze
from workbench.analysis.evidence import Evidence
from workbench.analysis.replication import RUN
from workbench.analysis.setting import Setting
from workbench.runs.results import MeasureResults, Results


def pooled(runs, *, same_items, in_a_workspace=True):
    """Each run is an array with a row for each item and a column for each variant."""
    names = [f"Run {number}" for number in range(1, len(runs) + 1)]
    pieces = []
    for place, scores in enumerate(runs):
        trials = trials_of(scores, status="rated")
        trials[RUN] = pd.Categorical([names[place]] * len(trials), names)
        trials["item"] += 0 if same_items else 100_000 * place
        pieces.append(trials)
    trials = pd.concat(pieces, ignore_index=True)
    measure = MeasureResults.of(Evidence(trials, analyze(trials, Setting()), failing_score=0), trials)
    return Results.of_pool("Pool", [measure], Circumstances(), [False] * len(runs) if in_a_workspace else None)


def drawn_runs(random, gains, items, *, same_items):
    """Items differ in how hard they are, and in which wording suits them. Each run has its own true gain."""

    def chances():
        return random.uniform(0.3, 0.6, (items, 1)) + random.uniform(-0.15, 0.15, (items, 2))

    shared = chances()
    return [random.random((items, 2)) < (shared if same_items else chances()) + np.array([0, gain]) for gain in gains]
