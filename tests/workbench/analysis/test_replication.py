"""Pooled runs: whether they disagree, whether the later replicate the first, and what the headline then says."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats import multivariate

from tests.benchmarks.pools import rates
from tests.support.simulations.pools import pooled
from tests.support.simulations.trials import paired
from workbench.analysis.stats.heterogeneity import disagreement_p
from workbench.reports.text import findings_of

GAIN = paired(40, 25, 5, 30)
SLIGHT = paired(40, 16, 9, 35)
NONE = paired(40, 15, 15, 30)
LOSS = paired(40, 5, 25, 30)


@pytest.mark.parametrize("runs", [2, 4])
def test_on_the_same_items_the_test_is_hotellings(runs):
    values = np.random.default_rng(1).normal(size=(40, runs)) + np.linspace(0, 0.4, runs)
    gaps = values[:, 1:] - values[:, :1]
    wanted = multivariate.test_mvmean(gaps).pvalue if runs > 2 else stats.ttest_1samp(gaps[:, 0], 0).pvalue
    assert disagreement_p([pd.Series(column) for column in values.T]) == pytest.approx(wanted)


def test_on_other_items_the_test_is_a_regression_with_robust_errors():
    random = np.random.default_rng(2)
    first, second = random.normal(0, 1, 30), random.normal(0.5, 2, 90)
    fit = sm.OLS(np.r_[first, second], sm.add_constant(np.repeat([0, 1], [30, 90]))).fit(cov_type="HC2")
    found = disagreement_p([pd.Series(first), pd.Series(second, range(30, 120))])
    assert found == pytest.approx(2 * stats.t.sf(abs(fit.tvalues[1]), 29))


def test_items_of_one_cluster_are_one_piece_of_evidence():
    first, second = np.random.default_rng(3).normal(size=(2, 12))
    copied = [pd.Series(np.repeat(values, 5), np.repeat(range(12), 5)) for values in (first, second)]
    assert disagreement_p(copied) == pytest.approx(stats.ttest_rel(first, second).pvalue)


def test_runs_that_are_alike_in_every_item_do_not_disagree():
    values = pd.Series([0.0, 1, 0, -1, 1])
    assert disagreement_p([values, values, values]) == 1


@pytest.mark.parametrize(
    ("runs", "same_items", "opening", "verdict"),
    [
        ([GAIN, GAIN], False, "It replicated on new items. Both runs together – For these", "better"),
        ([GAIN, GAIN], True, "It replicated on the same items.", "better"),
        ([GAIN, LOSS], False, "It did not replicate.", "unclear"),
        ([GAIN, SLIGHT], False, "The later run did not confirm the first run's finding.", "unclear"),
        ([NONE, NONE, NONE], False, "The first run showed no clear difference to replicate. All 3 runs", "unclear"),
        ([SLIGHT] * 4, False, "The first run showed no clear difference to replicate.", "unclear"),
        ([SLIGHT, GAIN], False, "The first run showed no clear difference to replicate.", "better"),
    ],
)
def test_the_headline_tells_what_the_runs_show(runs, same_items, opening, verdict):
    results = pooled(runs, same_items=same_items)
    assert findings_of(results)[0].headline.startswith(opening)
    assert results.decisions[0].verdict == verdict
    assert results.analysis.comparisons[0].n == (100 if same_items else 100 * len(runs))


def test_files_are_not_taken_for_looks_but_must_agree():
    assert pooled([SLIGHT] * 4, same_items=False, in_a_workspace=False).decisions[0].verdict == "better"
    results = pooled([paired(20, 60, 2, 18), NONE], same_items=False, in_a_workspace=False)
    assert results.analysis.comparisons[0].found and results.decisions[0].verdict == "unclear"
    assert "the runs disagree" in findings_of(results)[0].headline


@pytest.mark.parametrize("same_items", [False, True])
def test_runs_seldom_disagree_by_chance(same_items):
    random = np.random.default_rng(4)
    found = 0
    for _ in range(500):
        values = random.choice([-1.0, 0, 1], (2, 60), p=[0.1, 0.75, 0.15])
        runs = [pd.Series(values[0]), pd.Series(values[1], np.arange(60) + (0 if same_items else 60))]
        found += disagreement_p(runs) < 0.05
    assert found / 500 <= 0.05


def test_a_true_gain_mostly_replicates_and_no_gain_does_not():
    assert rates((0.25, 0.25), 12, same_items=False)["replicated"] > 0.8
    assert rates((0, 0), 12, same_items=False)["replicated"] == 0
