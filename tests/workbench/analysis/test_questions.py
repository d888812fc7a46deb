"""Curves between models, moderators and equivalence: their figures against statsmodels, and their sentences."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.stats.anova import AnovaRM
from statsmodels.stats.oneway import anova_oneway
from statsmodels.stats.weightstats import DescrStatsW, ttost_paired

from tests.support.claims import evidence_of, finding_of, results_of
from tests.support.experiments import tonebench
from tests.support.simulations.questions import Alike, Parts, of_models
from tests.support.simulations.studies import Study
from tests.support.simulations.trials import paired, trials_of
from workbench.analysis.comparisons import analyze
from workbench.analysis.item_parts import parts_of, values_in
from workbench.analysis.questions import QUESTIONS
from workbench.analysis.setting import Setting
from workbench.analysis.stats.power import Outlook
from workbench.analysis.values import Scale
from workbench.reports.exports.results_json import summary_json
from workbench.reports.finding_view import finding_view_of

RATING = Setting(Scale(1, 10), measure="Rating")
CURVE = replace(RATING, question=QUESTIONS["trend"], order=["Rude", "Plain", "Polite"])
BY_TOPIC = replace(RATING, question=QUESTIONS["moderator"], by="topic")
WITHIN = replace(RATING, question=QUESTIONS["equivalence"], smallest=0.05)
PEAK = (1, 0, 0)  # for Plain, Polite and Rude
RISE = (1, 2, 0)
ONLY_THESE = "For these sentences only: "


def ratings(gains, items=80, seed=1):
    """`gains` are by variant, or by item and variant."""
    random = np.random.default_rng(seed)
    return 5 + random.normal(0, 0.5, (items, 1)) + random.normal(0, 0.7, (items, np.shape(gains)[-1])) + gains


def two_models(first, second, **more):
    return of_models({"Small": trials_of(ratings(first, **more)), "Large": trials_of(ratings(second, seed=2, **more))})


def by_topic(gains, each=40):
    topics = np.repeat(list(gains), each)
    scores = ratings(np.outer([gains[topic] for topic in topics], [0, 1]), len(topics))
    return trials_of(scores, by=np.repeat(topics, 2)), scores[:, 1] - scores[:, 0], topics


def view_of(trials, setting, **kind):
    return finding_view_of(results_of(evidence_of(trials, setting, **kind)))


def test_a_peak_in_one_model_and_a_rise_in_another_share_one_headline():
    trials = two_models(PEAK, RISE)
    assert view_of(trials, CURVE).headline == (
        f"{ONLY_THESE}The models differ: Rating peaks at Plain with Small, and rises from Rude to Polite with Large."
    )
    document = summary_json(results_of(evidence_of(trials, CURVE)))
    shapes = [(finding["model"], finding["shape"], finding["turning_level"]) for finding in document["findings"]]
    assert shapes == [("Small", "peak", "Plain"), ("Large", "rises", None), (None, None, None)]
    assert document["effects"][-1]["kind"] == "between_models" and document["effects"][-1]["p_adjusted"] < 0.001


def test_a_clear_slope_under_a_peak_is_not_told_as_a_finding():
    peak, rise, _ = view_of(two_models((2, 0.8, 0), RISE), CURVE).findings
    assert peak.tests[-1].startswith("A straight line") and "unlikely to be chance" not in peak.tests[-1]
    assert peak.tests[-1].endswith("The finding is the peak, which a straight line does not describe.")
    assert rise.tests[0].startswith("A straight line") and rise.tests[0].endswith("That is unlikely to be chance.")


def test_models_are_said_to_differ_only_by_the_test_between_them():
    assert view_of(two_models(PEAK, PEAK), CURVE).headline.endswith(
        "Rating peaks at Plain with both models, and their curves do not clearly differ in shape."
    )
    weak = view_of(two_models((0.2, 0.4, 0), (0.05, 0.12, 0)), CURVE)
    assert len({finding.curve.shape for finding in weak.findings[:2]}) == 2
    assert weak.headline.endswith("But the models' curves do not clearly differ in shape.")


def test_flat_curves_far_apart_are_alike_only_in_shape_and_have_no_interval_to_narrow():
    view = view_of(two_models((0, 0, 0), (2, 2, 2)), CURVE)
    assert view.headline.endswith("no clear trend with either model, and their curves do not clearly differ in shape.")
    [between] = view.findings[-1].tests
    assert "do not clearly differ in shape" in between and "narrow" not in between
    assert view.findings[0].tests[-1].endswith("More items would narrow that.")


def test_replies_that_one_model_lacks_leave_open_whether_the_models_differ():
    trials = two_models(PEAK, RISE)
    lost = (trials["model"] == "Small") & (trials["variant"] == "Polite") & (trials["item"] < 40)
    view = view_of(trials.assign(score=trials["score"].mask(lost)), CURVE)
    assert "The models differ" not in view.headline and "no fair comparison" in view.headline
    assert view.findings[-1].tests == ["Whether the models differ is open, as a check failed for Small."]


def test_the_test_between_models_is_the_interaction_of_a_repeated_measures_anova():
    trials = two_models(PEAK, (1, 0.3, 0))
    plain = trials.astype({"model": str, "variant": str})
    theirs = AnovaRM(plain, "score", "item", ["model", "variant"]).fit().anova_table.loc["model:variant"]
    ours = analyze(trials, CURVE).between_models
    assert ours.statistic.values[0] == pytest.approx(theirs["F Value"])
    assert ours.p == pytest.approx(theirs["Pr > F"], abs=0.01)  # ours has the correction for sphericity


def test_a_moderator_is_tested_as_welch_did_and_then_told_value_by_value():
    trials, differences, topics = by_topic({"billing": 1, "refunds": -1, "shipping": 0})
    moderator, *simple = analyze(trials, BY_TOPIC).effects
    theirs = anova_oneway(differences, topics, use_var="unequal")
    assert (moderator.p, *moderator.statistic.values) == pytest.approx((theirs.pvalue, theirs.statistic))
    assert [effect.estimate for effect in simple] == pytest.approx(list(pd.Series(differences).groupby(topics).mean()))
    assert finding_of(trials, BY_TOPIC).headline == (
        f"{ONLY_THESE}The effect of Polite depends on “topic”: it scores better than Plain for “billing”, and scores "
        "worse than Plain for “refunds”, with no clear difference for “shipping”."
    )


def test_an_effect_that_is_the_same_everywhere_does_not_depend_on_the_column():
    finding = finding_of(by_topic({"billing": 1, "refunds": 1})[0], BY_TOPIC)
    assert finding.headline.endswith("There is no clear sign that the effect of Polite depends on “topic”.")
    assert not finding.found


def test_a_column_of_numbers_gets_a_slope_with_hc3_errors_and_thirds():
    ages = np.linspace(20, 70, 90)
    scores = ratings(np.outer((ages - 20) / 50, [0, 1]), 90)
    slope, *thirds = analyze(trials_of(scores, by=np.repeat(ages, 2)), BY_TOPIC).effects
    theirs = sm.OLS(scores[:, 1] - scores[:, 0], sm.add_constant(ages / 10)).fit(cov_type="HC3")
    assert (slope.step, slope.estimate) == pytest.approx((10, theirs.params[1]))
    assert slope.statistic.values[0] == pytest.approx(theirs.tvalues[1])
    assert [third.n for third in thirds] == [30, 30, 30]


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["Billing", " billing", "refunds", ""], ["Billing", "refunds"]),
        (["1,5", "2", "10", ""], ["1.5", "2", "10"]),
        (["1,500", "20", "3"], ["3", "20", "1500"]),
        (["0", "1", "1"], ["0", "1"]),
        (["1.2.3", "2", "3"], ["1.2.3", "2", "3"]),
        (["", " "], []),
    ],
)
def test_a_column_is_read_as_people_write_it(cells, names):
    assert [part.name for part in parts_of(values_in(pd.Series(cells)))] == names


def test_values_that_too_few_items_share_give_no_finding():
    trials, *_ = by_topic(dict.fromkeys("abcdefgh", 1), each=4)
    assert "Too few items share a value of “topic”" in finding_of(trials, BY_TOPIC).headline


def test_a_moderator_that_hangs_on_missing_replies_gives_way():
    trials, *_ = by_topic({"billing": 1, "refunds": 0})
    lost = (trials["variant"] == "Polite") & (trials["item"] < 15)
    finding = finding_of(trials.assign(score=trials["score"].mask(lost)), BY_TOPIC)
    assert finding.claims[0].effect.found and "no fair comparison" in finding.headline


def test_equivalence_is_two_one_sided_t_tests_with_their_90_per_cent_interval():
    scores = ratings((0, 0.35), items=3000).clip(1, 10)
    [ours] = analyze(trials_of(scores), replace(WITHIN, smallest=0.042)).effects
    assert 0.001 < ours.p == pytest.approx(ttost_paired(scores[:, 1], scores[:, 0], -0.378, 0.378)[0], rel=0.01)
    assert ours.interval == pytest.approx(DescrStatsW(scores[:, 1] - scores[:, 0]).tconfint_mean(0.1), abs=1e-4)


def test_every_sentence_of_equivalence_has_the_margin_and_none_asks_for_more_once_it_is_shown():
    view = view_of(trials_of(ratings((0, 0, 2), items=200)), WITHIN)
    assert view.headline == (
        f"{ONLY_THESE}Polite scores within 0.45 points of Plain. Rude scores more than 0.45 points away from Plain."
    )
    [finding] = view.findings
    assert view.is_clear and all("0.45 points" in test and "More" not in test for test in finding.tests)


def test_a_small_sample_with_no_difference_does_not_show_equivalence():
    finding = finding_of(trials_of(paired(15, 0, 0, 5)), Setting(question=QUESTIONS["equivalence"]))
    assert finding.headline.endswith("It is not shown yet whether Polite scores within 3.0 points of Plain.")
    assert not finding.found and finding.figures.endswith("More items would narrow that.")


def test_equivalence_that_hangs_on_missing_replies_gives_way():
    trials = trials_of(ratings((0, 0), items=200))
    lost = (trials["variant"] == "Polite") & (trials["item"] < 30)
    finding = finding_of(trials.assign(score=trials["score"].mask(lost)), WITHIN)
    assert "not shown yet whether Polite scores within 0.45 points" in finding.headline and not finding.found


def test_people_who_see_a_gap_overrule_a_judge_who_sees_none():
    human = ratings((0, 2), items=200, seed=3)
    human[40:] = np.nan
    finding = finding_of(trials_of(ratings((0, 0), items=200), human=human.ravel()), WITHIN)
    assert "Polite scores more than 0.45 points away from Plain" in finding.headline


@pytest.mark.parametrize("ties", [{"cluster": 20}, {"wordings": 8, "spread": 8}], ids=["clusters", "wordings"])
def test_clusters_and_wordings_widen_each_new_test(ties):
    random = np.random.default_rng(4)
    study = Study(items=480, **ties)
    tables = {name: study.trials(random) for name in "ab"}
    cases = {
        "trend": of_models(tables),
        "moderator": tables["a"].assign(by=(tables["a"]["item"] // 20 % 2 + tables["a"]["item"] % 8 // 4).astype(str)),
        "equivalence": tables["a"],
    }
    cases["moderator"] = cases["moderator"].query("by != '1'")
    for question, trials in cases.items():
        setting = Setting(question=QUESTIONS[question], by="kind" if question == "moderator" else "")
        widths = []
        for table in (trials, trials.drop(columns=["cluster", "wording"], errors="ignore")):
            analysis = analyze(table, setting)
            widths.append(np.ptp((analysis.between_models or analysis.effects[0]).interval))
        assert widths[0] > widths[1], question


@pytest.mark.parametrize(
    "design",
    [Parts(Study((0, 5), items=200, question="moderator"), 30), Alike(Study(items=200, question="equivalence"), 12)],
    ids=["moderator", "equivalence"],
)
def test_false_findings_are_rare_and_real_ones_are_found(design):
    random = np.random.default_rng(5)
    assert sum(design.finds(random, has_effect=False) for _ in range(100)) <= 8
    assert sum(design.finds(random, has_effect=True) for _ in range(20)) >= 16


def test_the_planner_sizes_equivalence_as_the_textbook_does():
    textbook = 0.2 * (1.645 + 1.282) ** 2 / 0.05**2
    assert Outlook(0.2, equivalence=True).items_needed(0.05) == pytest.approx(textbook, rel=0.08)


def test_the_command_asks_each_question_of_a_table_and_explains_a_wrong_column(tmp_path):
    trials, *_ = by_topic({"billing": 1, "refunds": -1})
    path = tmp_path / "trials.csv"
    trials.rename(columns={"by": "Topic"}).assign(note=range(len(trials))).to_csv(path, index=False)
    effects = json.loads(tonebench("analyze", path, "--by", "topic", "--json").stdout)["effects"]
    assert [(effect["kind"], effect["variant"], effect.get("value")) for effect in effects] == [
        ("moderator", "Polite", None),
        ("simple", "Polite", "billing"),
        ("simple", "Polite", "refunds"),
    ]
    alike = tonebench("analyze", path, "--compare", "equivalence", "--smallest-difference", "10")
    assert "Polite scores within 0.90 points of Plain." in alike.stdout
    for options, words in [
        (["--by", "colour"], "no column “colour”. Choose “Topic”."),
        (["--by", "note"], "differs between the rows of one item"),
        (["--compare", "moderator"], "Say which column"),
        (["--compare", "all_pairs", "--by", "Topic"], "leave the column out"),
    ]:
        assert words in tonebench("analyze", path, *options).stderr
