"""Trends, factors, clusters and families of wordings, held against statsmodels and scipy."""

import itertools
import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.anova import AnovaRM

from tests.support.claims import evidence_of, finding_of, results_of
from tests.support.simulations.studies import Study
from tests.support.simulations.trials import NAMES, trials_of
from workbench.analysis.comparisons import analyze
from workbench.analysis.questions import QUESTIONS
from workbench.analysis.setting import Setting
from workbench.analysis.stats.power import Outlook
from workbench.analysis.values import Scale
from workbench.reports.text.findings import findings_of
from workbench.system.errors import UserError

RATINGS = Setting(Scale(1, 10))
WIDE = Setting(Scale(-100, 100))
TREND = replace(RATINGS, question=QUESTIONS["trend"])


def half_width(test):
    return (test.interval.high - test.interval.low) / 2


def ratings(seed, items, gains):
    random = np.random.default_rng(seed)
    skill = random.normal(6, 1, (items, 1)) + random.normal(gains, 1.2, (items, len(gains)))
    return np.clip(skill.round(), 1, 10)


def crossed_setting(*shape):
    levels = itertools.product(*map(range, shape))
    factors = {f"v{place}": dict(zip("abc", map(str, own), strict=False)) for place, own in enumerate(levels)}
    return replace(RATINGS, question=QUESTIONS["factors"], factors=factors)


def table_of(scores):
    item, variant = np.indices(scores.shape).reshape(2, -1)
    variants = pd.Categorical.from_codes(variant, [f"v{place}" for place in range(scores.shape[1])])
    models = pd.Categorical.from_codes(np.zeros_like(item), ["m"])
    return pd.DataFrame({"item": item, "variant": variants, "model": models, "score": scores.ravel()})


def test_fourteen_gains_and_four_losses_give_nearly_the_paired_t_interval():
    scores = np.array([[6, 7]] * 14 + [[6, 5]] * 4 + [[6, 6]] * 6)
    [ours] = analyze(trials_of(scores), RATINGS).comparisons
    low, high = stats.ttest_rel(scores[:, 1], scores[:, 0]).confidence_interval()
    assert 1 <= half_width(ours) / ((high - low) / 2) < 1.1
    assert ours.found and ours.interval.low > 0


@given(st.lists(st.sampled_from([0, 0, 1, 1, 1, 2, -1, 60]), min_size=2, max_size=60))
def test_interval_and_test_agree(differences):
    differences = np.array(differences, dtype=float)
    analysis = analyze(trials_of(np.column_stack([0 * differences, differences])), WIDE)
    [ours] = analysis.comparisons
    assert ours.p >= 0.05 or not ours.interval.holds_zero
    assert all(half_width(each) > 0 for each in (ours, *analysis.cells))
    if np.count_nonzero(differences) >= 15 and np.ptp(differences):
        low, high = stats.ttest_1samp(differences, 0).confidence_interval()
        assert half_width(ours) == pytest.approx((high - low) / 2, rel=0.1)


def test_a_staircase_is_a_trend_and_matches_statsmodels():
    scores = ratings(1, 40, [0, 0.2, 0.4, 0.6, 0.8])
    trials = trials_of(scores)
    trend, overall, _ = analyze(trials, TREND).effects
    step = sm.add_constant(trials["variant"].cat.codes.to_numpy(float))
    options = {"groups": trials["item"], "df_correction": True}
    theirs = sm.OLS(trials["score"].to_numpy(), step).fit(cov_type="cluster", cov_kwds=options, use_t=True)
    assert trend.estimate == pytest.approx(theirs.params[1])
    assert half_width(trend) == pytest.approx(np.ptp(theirs.conf_int()[1]) / 2, rel=0.08)
    assert trend.p == pytest.approx(theirs.pvalues[1], abs=0.01)
    assert overall.p == pytest.approx(
        AnovaRM(trials, "score", "item", ["variant"]).fit().anova_table["Pr > F"].iloc[0], abs=0.02
    )
    assert finding_of(trials, TREND).headline.endswith("Accuracy rises from Plain to Fifth.")


def test_a_peak_in_the_middle_is_found_although_there_is_no_trend():
    trials = trials_of(ratings(2, 60, [0, 1.5, 0]))
    setting = replace(TREND, order=NAMES[:3])
    slope, overall, bend = analyze(trials, setting).effects
    assert (slope.found, overall.found, bend.found) == (False, True, True)
    means = trials.groupby("variant")["score"].mean().to_numpy()
    assert bend.estimate == pytest.approx(means[1] - (means[0] + means[2]) / 2)
    assert "Accuracy peaks at Polite" in finding_of(trials, setting).headline


def test_tones_have_their_own_order_and_a_given_one_may_leave_variants_out():
    trials = trials_of(np.tile([5, 7, 3, 9], (12, 1)))
    tones = trials[trials["variant"] != "Fourth"].assign(
        variant=lambda rows: rows["variant"].cat.remove_unused_categories()
    )
    assert analyze(tones, TREND).effects[0].estimate == 2
    assert analyze(trials, replace(TREND, order=["Fourth", "Polite", "Plain"])).effects[0].estimate == -2
    with pytest.raises(UserError, match="“Kind”, which is no variant"):
        analyze(trials, replace(TREND, order=["Plain", "Kind"]))


def test_two_by_two_contrasts_match_statsmodels():
    trials = table_of(ratings(3, 80, [0, 0.1, 0.2, 0.7]))
    effects = analyze(trials, crossed_setting(2, 2)).effects
    a, b = (np.array(levels)[trials["variant"].cat.codes] - 0.5 for levels in ([0, 0, 1, 1], [0, 1, 0, 1]))
    theirs = sm.OLS(trials["score"].to_numpy(), sm.add_constant(np.column_stack([a, b, a * b]))).fit(
        cov_type="cluster", cov_kwds={"groups": trials["item"]}, use_t=True
    )
    assert [(each.name, each.kind) for each in effects] == [("a", "main"), ("b", "main"), ("a × b", "interaction")]
    assert [each.estimate for each in effects] == pytest.approx(theirs.params[1:])
    assert list(map(half_width, effects)) == pytest.approx(np.ptp(theirs.conf_int()[1:], axis=1) / 2, rel=0.08)
    assert [each.p for each in effects] == pytest.approx(theirs.pvalues[1:], abs=0.03)


def test_a_factor_of_three_levels_gets_the_joint_tests_of_a_repeated_measures_anova():
    trials = table_of(ratings(4, 70, [0, 0, 0.1, 0.3, 0.1, 0.4]))
    effects = analyze(trials, crossed_setting(3, 2)).effects
    codes = trials["variant"].cat.codes
    theirs = AnovaRM(trials.assign(a=codes // 2, b=codes % 2), "score", "item", ["a", "b"]).fit().anova_table
    assert [each.p for each in effects] == pytest.approx(list(theirs["Pr > F"]), abs=0.04)
    assert [each.estimate is None for each in effects] == [True, False, True]


def test_a_missing_combination_is_named():
    with pytest.raises(UserError, match="No variant has a “1” and b “1”"):
        analyze(table_of(ratings(5, 9, [0, 0, 0])), crossed_setting(2, 2))


def test_a_factor_that_is_left_out_is_averaged_over():
    trials = table_of(ratings(5, 30, [0, 0, 1, 1]))
    both = crossed_setting(2, 2)
    one = replace(both, factors={name: {"a": own["a"]} for name, own in both.factors.items()})
    assert analyze(trials, one).effects[0].interval == analyze(trials, both).effects[0].interval
    with pytest.raises(UserError, match="“v0” and “v1” have the same level"):
        analyze(table_of(ratings(5, 9, [0, 0, 0])), one)


def test_every_pair_is_corrected_together_and_a_winner_must_beat_all():
    analysis = analyze(trials_of(ratings(6, 50, [0, 2, 0])), replace(RATINGS, question=QUESTIONS["all_pairs"]))
    assert [(each.baseline, each.variant) for each in analysis.comparisons] == list(
        itertools.combinations(NAMES[:3], 2)
    )
    assert analysis.tested_together == 3
    finding = finding_of(trials_of(ratings(6, 50, [0, 2, 0])), analysis.setting)
    assert finding.headline == "For these sentences only: Polite did better than every other wording."


def test_whether_a_wordings_effect_differs_between_models_has_its_own_test():
    both = pd.concat([trials_of(ratings(7, 60, [0, gain]), model) for model, gain in (("m", 0), ("n", 2))])
    swapped = both.assign(variant=pd.Categorical(both["model"]), model=both["variant"])
    analysis = analyze(swapped, replace(RATINGS, question=QUESTIONS["models"]))
    [interaction] = analysis.effects
    assert interaction.found and interaction.estimate == pytest.approx(2, abs=0.5)
    assert "depends on the model" in findings_of(results_of(evidence_of(swapped, analysis.setting)))[-1].sentences[0]


def test_cluster_errors_match_statsmodels():
    random = np.random.default_rng(8)
    cluster = np.repeat(np.arange(20), random.integers(2, 9, 20))
    differences = random.normal(0.5, 1, 20)[cluster] + random.normal(0, 1, len(cluster))
    trials = trials_of(np.column_stack([0 * differences, differences]), cluster=np.repeat(cluster, 2))
    [ours] = analyze(trials, WIDE).comparisons
    theirs = sm.OLS(differences, np.ones(len(cluster))).fit(
        cov_type="cluster", cov_kwds={"groups": cluster}, use_t=True
    )
    assert ours.interval == pytest.approx(theirs.conf_int()[0])
    assert ours.p == pytest.approx(theirs.pvalues[0], abs=0.02) and ours.units.clusters == 20


def test_copies_of_every_item_add_no_certainty():
    scores = np.array([[0, 1]] * 7 + [[1, 0]] * 2 + [[1, 1]] * 21)
    [once] = analyze(trials_of(scores), Setting()).comparisons
    [copied] = analyze(
        trials_of(np.tile(scores, (4, 1)), cluster=np.tile(np.arange(30), 4).repeat(2)), Setting()
    ).comparisons
    assert copied.p == pytest.approx(once.p, abs=0.02) and half_width(copied) >= 0.95 * half_width(once)


def test_a_rotation_gets_the_t_test_over_its_blocks():
    trials = Study(gains=(0, 5), wordings=(8, 20), spread=8).trials(np.random.default_rng(9))
    analysis = analyze(trials, Setting())
    blocks = trials.groupby([trials["item"] % 8, "variant"])["score"].mean().unstack()
    theirs = stats.ttest_rel(blocks["v1"], blocks["v0"])
    assert analysis.comparisons[0].interval == pytest.approx(tuple(theirs.confidence_interval()))
    assert analysis.comparisons[0].p == pytest.approx(theirs.pvalue)
    assert "With 8 to 20 wordings to a variant, this is about the idea" in finding_of(trials).scope


def test_wordings_never_make_an_interval_narrower_than_the_items_do():
    scores = np.array([[0, 1]] * 12 + [[1, 0]] * 8 + [[1, 1]] * 20)
    [plain] = analyze(trials_of(scores), Setting()).comparisons
    [rotated] = analyze(trials_of(scores, wording=(np.arange(40) % 4).repeat(2)), Setting()).comparisons
    assert (rotated.interval, rotated.p) == (plain.interval, plain.p)


@pytest.mark.parametrize(
    ("seed", "dealt"), [(1, "rotated"), (2, "rotated"), (3, "rotated"), (4, "crossed"), (5, "crossed")]
)
def test_the_analysis_of_families_agrees_with_a_mixed_model(seed, dealt):
    """Items and wordings are crossed random effects. The estimate is the same, and the error within 20%."""
    random = np.random.default_rng(seed)
    items, wordings = (96, 12) if dealt == "rotated" else (16, 8)
    pairs = itertools.product(range(items), range(wordings))
    rows = [
        (item, variant, wording)
        for item, wording in pairs
        for variant in (0, 1)
        if dealt == "crossed" or item % wordings == wording
    ]
    item, variant, wording = np.array(rows).T
    own = variant * wordings + wording
    score = random.normal(0, 2, items)[item] + random.normal(0, 1, 2 * wordings)[own] + random.normal(variant, 1)
    frame = pd.DataFrame({"item": item, "tone": variant, "own": own, "score": score, "all": 0})
    with warnings.catch_warnings(action="ignore"):
        parts = {"item": "0 + C(item)", "wording": "0 + C(own)"}
        theirs = sm.MixedLM.from_formula("score ~ tone", frame, groups="all", vc_formula=parts, re_formula="0").fit()
    trials = frame.assign(
        variant=pd.Categorical.from_codes(variant, NAMES[:2]), model=pd.Categorical(["m"] * len(item)), wording=wording
    )
    [ours] = analyze(trials, WIDE).comparisons
    assert ours.difference == pytest.approx(theirs.params["tone"], abs=1e-6)
    assert half_width(ours) == pytest.approx(stats.t.ppf(0.975, 2 * wordings - 2) * theirs.bse["tone"], rel=0.2)


def test_any_other_pattern_adds_the_two_variances_whole():
    random = np.random.default_rng(10)
    wording = np.column_stack([random.permutation(60) % 6, random.permutation(60) % 10])
    scores = random.normal(0, 1, (60, 2)) + random.normal(0, 1, 10)[wording]
    [ours] = analyze(trials_of(scores, wording=wording.ravel()), WIDE).comparisons
    means = [pd.Series(scores[:, side]).groupby(wording[:, side]).mean() for side in (0, 1)]
    variance = np.diff(scores).var(ddof=1) / 60 + sum(each.var() / len(each) for each in means)
    assert half_width(ours) == pytest.approx(stats.t.ppf(0.975, 5) * variance**0.5)


def test_sham_tones_are_found_with_one_wording_and_seldom_with_many():
    random = np.random.default_rng(11)
    one, many = (np.mean([Study(wordings=size, spread=5).finds(random) for _ in range(80)]) for size in (1, 24))
    assert one > 0.45 and many < 0.1


@pytest.mark.parametrize(("wordings", "simulated"), [(4, 0.40), (8, 0.64), (12, 0.73), (24, 0.81)])
def test_the_planner_foresees_the_power_that_the_benchmark_measures(wordings, simulated):
    assert Outlook(0.21, wordings=wordings, family_weight=2).power(960, 0.05) == pytest.approx(simulated, abs=0.06)


@pytest.mark.parametrize("question", ["baseline", "all_pairs", "trend", "factors"])
@pytest.mark.parametrize("sequential", [False, True])
@pytest.mark.parametrize("dealt", ["rotated", "crossed", "random", "uneven"])
def test_a_run_that_has_hardly_begun_is_analysed_without_a_finding(question, sequential, dealt):
    study = Study((0,) * 6, 12, (3, 3, 1, 4, 3, 3), cluster=2, question=question, shape=(3, 2), dealt=dealt)
    trials = study.trials(np.random.default_rng(12))
    for scored in (0, 1, 3):
        few = trials.assign(score=trials["score"].mask(trials["item"] >= scored))
        analysis = analyze(few, study.setting(sequential=sequential))
        assert not findings_of(results_of(evidence_of(few, study.setting(sequential=sequential))))[0].found
        assert np.isfinite(
            [end for each in (*analysis.comparisons, *analysis.effects) for end in each.interval or ()]
        ).all()


@pytest.mark.parametrize(
    ("means", "shape", "words"),
    [
        ([44, 71, 85, 78, 59], "peak", "peaks at Rude, and is lower at both ends"),
        ([44, 80, 81, 60, 50], "peak", "peaks in the middle, around Polite or Rude"),
        ([80, 60, 40, 60, 75], "dip", "dips at Rude"),
        ([40, 50, 60, 70, 80], "rises", "rises from Plain to Fifth"),
        ([40, 70, 70, 70, 70], "rises", "rises from Plain to Polite, with no clear change after that"),
        ([70, 70, 70, 70, 40], "falls", "falls from Fourth to Fifth, with no clear change before that"),
        ([55, 85, 55, 72, 70], "uneven", "unevenly"),
        ([80, 70, 60, 50, 40], "falls", "falls from Plain to Fifth"),
        ([40, 75, 50, 60, 80], "uneven", "unevenly"),
        ([60, 85, 60, 35, 60], "uneven", "unevenly"),
        ([60, 60, 60, 60, 60], "none", "no clear trend"),
    ],
)
def test_a_trend_names_its_shape(means, shape, words):
    scores = np.arange(200)[:, None] < 2 * np.array(means)
    finding = finding_of(trials_of(scores), Setting(question=QUESTIONS["trend"], order=NAMES))
    assert finding.curve.shape == shape and words in finding.headline
