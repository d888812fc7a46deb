"""The planner's promise on a scale of 1 to 10, held against the product's own tests in simulation."""

from dataclasses import replace

import numpy as np
import pytest
from statsmodels.stats.power import TTestPower

from tests.support.simulations.studies import Study
from workbench.analysis.comparisons import analyze
from workbench.analysis.stats.contrasts import contrast
from workbench.analysis.stats.power import Outlook
from workbench.analysis.stats.samples import ModelScores
from workbench.runs.results.pilots import observed_disagreement

_LADDER = {"tests": 2, "weight": 1.6}
DESIGNS = {
    "a pair": (Study(items=30, rated=True), {}),
    "a pair that may stop early": (Study(items=100, rated=True), {"sequential": True}),
    "a ladder": (Study(gains=(0,) * 5, items=20, question="trend", rated=True), _LADDER),
    "a ladder with openings": (
        Study(gains=(0,) * 5, items=80, wordings=18, spread=2, dealt="uneven", question="trend", rated=True),
        {**_LADDER, "wordings": 8, "family_weight": 1.6, "families": 4, "rotated": False},
    ),
}


def promised_and_simulated(name, times):
    """The difference from end to end, in points of the scale, that is promised 80% power, and the power it has."""
    study, design = DESIGNS[name]
    random = np.random.default_rng(46)
    pilot = analyze(Study(gains=(0, 20), items=2000, rated=True).trials(random), Study(rated=True).setting())
    promised = Outlook(observed_disagreement(pilot), graded=True, **design).difference_noticed(study.items)
    planted = replace(study, gains=tuple(np.linspace(-50 * promised, 50 * promised, len(study.gains))))
    setting = replace(study.setting(sequential=design.get("sequential", False)), order=study.names)
    weights = setting.question.typical_contrast(study.names, setting) or {"v0": -1, "v1": 1}
    found = 0
    for _ in range(times):
        sample = ModelScores(planted.trials(random), "m", setting.stock_openings).sample(study.names)
        found += contrast(sample, np.array(list(weights.values())), setting, 1).p < 0.05 / design.get("tests", 1)
    return 9 * promised, found / times


@pytest.mark.parametrize("name", DESIGNS)
def test_the_promised_difference_is_found_four_times_in_five(name):
    points, power = promised_and_simulated(name, 150)
    assert points < 1 and power == pytest.approx(0.8, abs=0.1)


@pytest.mark.parametrize(("items", "difference"), [(8, 0.25), (30, 0.1), (400, 0.03)])
def test_its_power_for_graded_scores_is_that_of_a_paired_t_test(items, difference):
    theirs = TTestPower().power(difference / 0.2, items, 0.05)
    assert Outlook(0.2**2, graded=True).power(items, difference) == pytest.approx(theirs, abs=0.01)
