"""Each challenge at its edges. tests/test_worlds.py takes each through the whole product."""

import numpy as np
import pandas as pd
import pytest

from tests.support.claims import check_of, evidence_of, finding_of, results_of
from tests.support.simulations.trials import paired, trials_of
from workbench.analysis.second_views.groups import ItemGroup, groups_in
from workbench.analysis.setting import Setting
from workbench.analysis.values import Scale
from workbench.reports.text.checks import check_lines
from workbench.reports.text.findings import findings_of

GAIN = paired(40, 45, 5, 10)
RATINGS = Setting(Scale(1, 10), measure="Rating")


def verdict(*evidence, **circumstances):
    return results_of(*evidence, **circumstances).decisions[0].verdict


def rule(more, fewer=0, name="Rule"):
    """The variant fails it on `more` items alone, and the baseline on `fewer`."""
    return check_of(trials_of(paired(100 - more - fewer, fewer, more, 0)), name, must_pass=True)


@pytest.mark.parametrize(
    ("more", "fewer", "expected"),
    [(0, 0, "better"), (1, 0, "better"), (4, 0, "mixed"), (7, 1, "breaks_a_rule"), (12, 0, "breaks_a_rule")],
)
def test_the_more_a_rule_is_broken_the_graver_the_verdict(more, fewer, expected):
    assert verdict(evidence_of(trials_of(GAIN)), rule(more, fewer)) == expected


def test_among_many_rules_the_same_break_is_only_unsettled():
    others = [rule(0, name=f"Rule {number}") for number in range(7)]
    assert verdict(evidence_of(trials_of(GAIN)), rule(7, 1), *others) == "mixed"


def test_a_slip_on_a_rule_is_named_beside_the_recommendation():
    [finding] = findings_of(results_of(evidence_of(trials_of(GAIN)), rule(1)))
    assert finding.headline == "Use Polite." and "“Rule” in 1 of 100" in " ".join(finding.reasons)


@pytest.mark.parametrize(("losses", "expected"), [(3, "better"), (10, "mixed")])
def test_a_group_must_be_clearly_harmed(losses, expected):
    scores = np.concatenate([paired(20 - losses, 0, losses, 0), GAIN])
    groups = [ItemGroup("topic", "billing", tuple(range(20))), ItemGroup("topic", "other", tuple(range(20, 120)))]
    assert verdict(evidence_of(trials_of(scores)), groups=groups) == expected


def test_the_groups_that_were_not_harmed_are_named():
    groups = [ItemGroup("answer", letter, tuple(range(start, 100, 4))) for start, letter in enumerate("ABCD")]
    results = results_of(evidence_of(trials_of(GAIN)), groups=groups)
    [finding] = findings_of(results)
    said = " ".join(line.sentence for line in check_lines(finding.claims, results.analysis))
    assert "in any of 4 groups: where answer is “A”, “B”, “C” or “D”." in said


def test_groups_are_the_common_values_of_columns_that_have_few():
    rows = [[f"id {n}", ("Billing ", "billing", "login")[n % 3], "shop", "rare" * (n < 5)] for n in range(30)]
    groups = groups_in(pd.DataFrame(rows, columns=["id", "topic", "same", "note"]))
    assert [(group.column, group.value, len(group.items)) for group in groups] == [
        ("topic", "Billing", 20),
        ("topic", "login", 10),
    ]


@pytest.mark.parametrize(("number", "expected"), [(1, "better"), (2, "better"), (3, "unclear")])
def test_each_try_needs_stronger_evidence(number, expected):
    assert verdict(evidence_of(trials_of(paired(40, 15, 4, 41))), try_number=number) == expected


def test_harm_is_never_held_to_the_stricter_level():
    assert verdict(evidence_of(trials_of(paired(40, 4, 15, 41))), try_number=10) == "worse"


@pytest.mark.parametrize(("wins", "expected"), [(45, "better"), (12, "mixed")])
def test_a_gain_must_outlast_its_missing_replies(wins, expected):
    scores = np.concatenate([paired(40, wins, 1, 10), [[1, np.nan]] * 12])
    assert verdict(evidence_of(trials_of(scores))) == expected


def test_quoted_means_are_over_the_same_items():
    scores = np.concatenate([paired(40, 45, 5, 10), [[0, np.nan]] * 4])
    assert "85.0% against 45.0%" in finding_of(trials_of(scores)).figures


def test_replies_that_are_always_longer_cannot_show_merit():
    trials = trials_of([[5, 7], [6, 7]] * 20, reply_words=[50, 100] * 40)
    assert verdict(evidence_of(trials, RATINGS, is_opinion=True)) == "mixed"
    assert verdict(evidence_of(trials, RATINGS)) == "better"  # a fixed rule has no taste
    assert verdict(evidence_of(trials.assign(reply_words=[100, 50] * 40), RATINGS, is_opinion=True)) == "better"


@pytest.mark.parametrize(("items", "expected"), [(40, "unclear"), (160, "better")])
def test_small_gains_on_few_items_make_no_claim_about_the_mean(items, expected):
    trials = trials_of([[9, 10], [9, 9], [9, 9], [9, 9]] * (items // 4))
    assert verdict(evidence_of(trials, RATINGS)) == expected


def test_a_stored_runs_claim_must_hold_by_todays_clusters():
    evidence = evidence_of(trials_of(paired(0, 30, 10, 60)))
    assert verdict(evidence) == "better"
    assert verdict(evidence, unused_clusters=pd.Series(np.arange(100) // 10)) == "unclear"


def test_an_owner_is_told_of_a_group_that_loses_where_the_whole_is_unclear():
    trials = trials_of([[1, 0]] * 15 + [[0, 1]] * 15 + [[1, 1]] * 30)
    groups = [ItemGroup("topic", "billing", tuple(range(15))), ItemGroup("topic", "login", tuple(range(15, 60)))]
    results = results_of(evidence_of(trials, Setting(is_an_owners=True)), check_of(trials, "Short"), groups=groups)
    [finding] = findings_of(results)
    assert results.decisions[0].verdict == "unclear" and finding.headline == (
        "Polite falls from 100% to 0% where topic is “billing”. Do not switch to Polite on this evidence."
    )
