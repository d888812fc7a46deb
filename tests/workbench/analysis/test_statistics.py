import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from tests.support.simulations.trials import paired, trials_of
from workbench.analysis.comparisons import analyze
from workbench.analysis.setting import Setting
from workbench.analysis.stats import sample_size
from workbench.analysis.stats.anytime import Wager
from workbench.analysis.stats.intervals import newcombe, tango
from workbench.analysis.stats.power import Outlook
from workbench.analysis.stats.samples import ModelScores
from workbench.analysis.stats.significance import holm
from workbench.analysis.table_trials import trials_from
from workbench.analysis.values import Scale
from workbench.studies.lans import win_rates
from workbench.studies.rakovan import items_for_margin, wald

RATINGS = Setting(Scale(1, 10))
counts = st.integers(0, 60)


@given(counts, counts, counts, st.integers(1, 60))
def test_binary_scores_match_statsmodels(both, wins, losses, neither):
    analysis, n = analyze(trials_of(paired(both, wins, losses, neither)), Setting()), both + wins + losses + neither
    [comparison] = analysis.comparisons
    assert analysis.cells[1].interval == pytest.approx(proportion_confint(both + wins, n, method="wilson"), abs=1e-9)
    assert comparison.p == pytest.approx(mcnemar([[both, wins], [losses, neither]], exact=True).pvalue)
    assert comparison.difference == pytest.approx((wins - losses) / n)
    assert comparison.interval.low < comparison.difference + 1e-9 < comparison.interval.high
    assert not comparison.found or not comparison.interval.low < 0 < comparison.interval.high


@pytest.mark.parametrize(("n", "win", "loss"), [(20, 0.1, 0.0), (50, 0.02, 0.02), (200, 0.12, 0.06)])
def test_the_interval_of_a_difference_covers_the_truth_when_few_items_differ(n, win, loss):
    outcomes = [(w, k) for w in range(min(n, 60) + 1) for k in range(min(n - w, 40) + 1)]
    covering = [(w, k, n - w - k) for w, k in outcomes if tango(w, k, n).low <= win - loss <= tango(w, k, n).high]
    assert stats.multinomial.pmf(covering, n, [win, loss, 1 - win - loss]).sum() > 0.94


def test_ratings_match_scipy():
    scores = np.random.default_rng(1).integers(1, 11, (14, 2))
    analysis = analyze(trials_of(scores), RATINGS)
    exact = stats.permutation_test((np.diff(scores).ravel(),), np.mean, permutation_type="samples", n_resamples=2**14)
    assert analysis.cells[0].interval == pytest.approx(stats.ttest_1samp(scores[:, 0], 0).confidence_interval())
    assert analysis.comparisons[0].p == pytest.approx(exact.pvalue, abs=0.015)
    plain = stats.ttest_rel(scores[:, 1], scores[:, 0]).confidence_interval()
    assert plain.low - 0.3 < analysis.comparisons[0].interval.low < plain.low


def test_identical_ratings_do_not_give_an_interval_of_no_width():
    [comparison] = analyze(trials_of(np.full((20, 2), 7)), RATINGS).comparisons
    assert comparison.p == 1 and comparison.interval.high > 1


@given(st.lists(st.floats(0, 1), min_size=1, max_size=12))
def test_holm_matches_statsmodels(p_values):
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


@pytest.mark.parametrize("setting", [Setting(), RATINGS, Setting(sequential=True)])
@pytest.mark.parametrize("repeats", [1, 3])
def test_copying_every_trial_as_a_further_repeat_changes_nothing(setting, repeats):
    scale = setting.scale
    trials = trials_of(np.random.default_rng(2).integers(scale.low, scale.high + 1, (40, 3, repeats)))
    assert analyze(pd.concat([trials, trials.assign(repeat=9)]), setting) == analyze(trials, setting)


def test_a_comparison_uses_only_items_that_both_variants_answered():
    analysis = analyze(trials_of([[1, np.nan, np.nan], [0, 1, np.nan], [np.nan, 0, np.nan]]), Setting())
    assert [(cell.n, cell.mean) for cell in analysis.cells] == [(2, 0.5), (2, 0.5), (0, None)]
    assert [(each.n, each.difference, each.p_adjusted) for each in analysis.comparisons] == [(1, 1, 1), (0, None, None)]


def test_looking_after_every_stage_rarely_finds_what_is_not_there():
    random, looks = np.random.default_rng(3), range(20, 501, 20)
    streams = random.choice([-1.0, 0, 1], (300, 500), p=[0.15, 0.7, 0.15])
    assert np.mean([any(Wager(each[:n], -1, 1).p(0) < 0.05 for n in looks) for each in streams]) <= 0.05


def test_the_planners_number_gives_about_80_percent_power():
    n, random = sample_size.items_needed(0.05, 0.2), np.random.default_rng(4)
    wins, losses, _ = random.multinomial(n, [0.125, 0.075, 0.8], 4000).T
    assert 0.78 < np.mean(2 * stats.binom.cdf(losses, wins + losses, 0.5) < 0.05) < 0.85
    assert Outlook(0.2).difference_noticed(n) == pytest.approx(0.05, abs=0.0015)
    assert Outlook(0.2).items_needed(0.05) == pytest.approx(n, rel=0.02)


def test_rakovans_published_margins():
    assert [round(100 * wald.wald_margin(share, 2500), 1) for share in (0.553, 0.826)] == [1.9, 1.5]
    assert items_for_margin(0.02) == 2401


def test_lanss_published_statistics():
    variance, largest = by_lans(win_rates.permutation_tests, np.array([[6.30, 6.59, 6.56, 5.68, 5.84]] * 3))
    assert (round(variance.observed, 2), round(largest.observed, 2), len(variance.null)) == (0.14, 0.91, 10_000)


def test_lanss_tests_match_scipy_and_their_normal_limit(monkeypatch):
    scores = np.random.default_rng(5).integers(1, 11, (300, 3)) + np.array([0, 0.2, 0.4])
    spread = lambda *levels, axis: np.var([level.mean(axis) for level in levels], axis=0)
    theirs = stats.permutation_test(scores.T, spread, permutation_type="samples", alternative="greater", rng=1).pvalue
    assert by_lans(win_rates.permutation_tests, scores)[0].p == pytest.approx(theirs, abs=0.02)
    monkeypatch.setattr(win_rates, "_MOST_SHUFFLED", 0)
    assert by_lans(win_rates.permutation_tests, scores)[0].p == pytest.approx(theirs, abs=0.02)


def test_a_tie_counts_half_a_win():
    wins = by_lans(win_rates.win_rates, paired(4, 5, 1, 0).astype(float))
    assert (wins.rates[1, 0], wins.ranking) == (0.7, [1, 0])
    assert wins.p[1, 0] == pytest.approx(stats.binomtest(5, 6, alternative="greater").pvalue)


@pytest.mark.parametrize("counts", [(56, 70, 48, 80), (70, 70, 6, 6), (0, 10, 3, 20)])
def test_the_interval_for_two_independent_shares_matches_statsmodels(counts):
    first, first_n, second, second_n = counts
    wanted = confint_proportions_2indep(*counts, method="newcomb")
    assert newcombe(first / first_n, first_n, second / second_n, second_n) == pytest.approx(wanted, abs=1e-9)


def test_a_missing_turn_makes_no_difference_between_equal_variants():
    trials = trials_of(np.tile([9, 6], (80, 2, 1))).rename(columns={"repeat": "turn"})
    trials.loc[(trials["variant"] == "Polite") & (trials["turn"] == 2) & (trials["item"] < 12), "score"] = np.nan
    [comparison] = analyze(trials, Setting(Scale(1, 10))).comparisons
    assert (comparison.n, comparison.difference) == (80, 0)


@pytest.mark.parametrize(("disagreement", "comparisons"), [(0.1, 1), (0.2, 1), (0.2, 4)])
def test_the_items_advised_for_an_enlarged_run_give_it_80_percent_power(disagreement, comparisons):
    n, random = sample_size.items_needed(0.03, disagreement, comparisons, sequential=True), np.random.default_rng(4)
    shares = [(disagreement + 0.03) / 2, (disagreement - 0.03) / 2, 1 - disagreement]
    found = [Wager(random.choice([1.0, -1, 0], n, p=shares), -1, 1).p(0) * comparisons < 0.05 for _ in range(1000)]
    assert 0.77 < np.mean(found) < 0.92


def test_ids_that_start_again_in_each_group_are_different_items():
    rows = [[str(item), variant, "1", group] for group in "xy" for item in range(5) for variant in "AB"]
    assert trials_from(["item", "variant", "score", "group"], rows)["item"].nunique() == 10


def by_lans(test, scores, **columns):
    trials = trials_of(scores, **columns)
    return test(ModelScores(trials, "m"), list(trials["variant"].cat.categories), Setting(Scale(0, 10)))


@pytest.mark.parametrize("tie", ["cluster", "wording"])
def test_lans_finds_no_more_than_we_do_where_items_belong_together(tie):
    random = np.random.default_rng(3)
    ties = np.repeat(np.arange(8), 25)
    scores = 5 + random.normal(0, 0.3, (200, 3)) + random.normal(0, 1, (8, 3))[ties] + [0, 0.2, 0.4]
    assert (
        by_lans(win_rates.permutation_tests, scores)[0].p < 0.001
        and np.nanmin(by_lans(win_rates.win_rates, scores).p) < 0.001
    )
    column = {tie: pd.Categorical(np.repeat(ties, 3).astype(str))}
    assert min(test.p for test in by_lans(win_rates.permutation_tests, scores, **column)) > 0.05
    ours = analyze(trials_of(scores, **column), Setting(Scale(0, 10))).comparisons[0]
    theirs = by_lans(win_rates.win_rates, scores, **column).p
    assert min(theirs[0, 1], theirs[1, 0]) >= ours.p / 2
