import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.support.experiments import tonebench, write_csv
from tests.support.simulations.raters import SCENARIOS, simulate
from workbench.analysis.stats.agreement import agreement
from workbench.analysis.stats.correction import corrected
from workbench.datasets import Table
from workbench.runs.results.tables.loading import results_of_table
from workbench.system.progress import Progress


def biased(items=400, rated=60, bias=1.0, clusters=None):
    """The variants are equal to people, and the judge gives B a point more."""
    lot = np.random.default_rng(3)
    rows = []
    for item in range(items):
        shared = np.random.default_rng(item // clusters).normal(0, 1.2) if clusters else 0
        for variant in "AB":
            human = round(5 + lot.normal() + shared * (variant == "B"), 1)
            score = round(human + bias * (variant == "B") + lot.normal(0, 0.3), 1)
            cluster = str(item // (clusters or 1))
            rows.append([str(item), variant, str(score), str(human) if item % (items // rated) == 0 else "", cluster])
    return Table(["item", "variant", "score", "human", "cluster"], rows)


def test_the_estimate_and_its_variance_follow_the_regression():
    lot = np.random.default_rng(1)
    judge = lot.normal(1, 1, 500)
    people = 0.8 * judge[:50] + lot.normal(0, 0.5, 50)
    found = corrected(judge, np.append(people, np.full(450, np.nan)), step=0)
    line = stats.linregress(judge[:50], people)
    left = people - line.slope * judge[:50]
    assert found.estimate == pytest.approx(line.intercept + line.slope * judge.mean())
    assert found.error(50) ** 2 == pytest.approx(people.var(ddof=1) / 500 + left.var(ddof=2) * (1 / 50 - 1 / 500))


def test_a_judge_with_one_opinion_adds_nothing_and_14_items_are_too_few():
    people = np.append(np.arange(15.0), np.full(85, np.nan))
    assert corrected(np.ones(100), people, step=1).estimate == 7
    assert corrected(np.ones(99), people[1:], step=1) is None


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_corrected_interval_holds_the_truth(name):
    for rated in (15, 30):
        assert simulate(SCENARIOS[name][0], rated, 400).ours >= 0.925


def test_a_good_judge_narrows_the_interval():
    assert simulate(SCENARIOS["Ratings, a good judge"][0], 30, 100).width <= 0.6


def test_alpha_is_that_of_krippendorffs_own_example():
    """From "Computing Krippendorff's alpha-reliability" (2011): four raters, twelve units, some values missing."""
    raters = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    rows = [(unit, unit, int(value)) for own in raters for unit, value in enumerate(own) if value != "."]
    found = agreement(pd.DataFrame(rows, columns=["item", "reply", "value"]))
    assert found.alpha == pytest.approx(0.849, abs=0.0005) and found.interval.low < found.alpha < found.interval.high


def test_analyze_reads_a_human_column_and_people_overturn_the_judge(tmp_path):
    path = write_csv(tmp_path / "trials.csv", biased(rated=50))
    document = json.loads(tonebench("analyze", path, "--json").stdout)
    [judged], [human] = document["comparisons"], document["human"]
    assert judged["low"] > 0.7 and human["low"] < 0 < human["high"] < 0.4 and human["n"] == 50
    assert set(human) == set(judged) and "The judge alone would say otherwise" in document["warnings"][-1]


def test_it_says_how_many_more_ratings_would_settle_it(tmp_path):
    judge = np.random.default_rng(2).normal(0.3, 1, 2000)
    people = judge * 0.2 + np.random.default_rng(5).normal(0, 1, 2000)
    people[:20] += 0.25 - people[:20].mean()
    found = corrected(judge, np.where(np.arange(2000) < 20, people, np.nan), step=0)
    needed = found.items_to_settle(0.01)
    assert found.interval().holds_zero and not found.interval(needed).holds_zero
    assert found.interval(round(needed * 0.85)).holds_zero


def test_clusters_widen_the_corrected_interval_too(tmp_path):
    table = biased(rated=200, bias=0, clusters=20)
    widths = []
    for columns in (5, 4):
        path = write_csv(tmp_path / "t.csv", Table(table.columns[:columns], [row[:columns] for row in table.rows]))
        [comparison] = results_of_table(path, Progress()).shown.people.comparisons
        widths.append(comparison.interval.high - comparison.interval.low)
    assert widths[0] > 2 * widths[1]
