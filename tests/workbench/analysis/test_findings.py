import numpy as np
import pandas as pd
import pytest

from tests.support.claims import evidence_of, finding_of, results_of
from tests.support.simulations.trials import paired, trials_of
from workbench.analysis.comparisons import analyze
from workbench.analysis.setting import Setting
from workbench.analysis.table_trials import scale_of, trials_from
from workbench.analysis.values import Scale
from workbench.reports.text.notes import warnings_on
from workbench.system.errors import UserError

ORDINARY = paired(30, 10, 10, 10)


def warnings(trials, setting):
    return warnings_on(results_of(evidence_of(trials, setting)))


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        (
            paired(700, 85, 54, 161),
            "Polite scored 3.1 points above Plain (95% confidence interval 0.8 to 5.4, 1,000 items). That is un",
        ),
        (
            paired(25, 3, 6, 6),
            "7.5 points below Plain (95% confidence interval −23.5 to 8.2, 40 items). Too few items to tell",
        ),
        (
            paired(300, 30, 30, 40),
            "not show them equal: it may really be up to 3.9 points worse or 3.9 better. About 2,800 items",
        ),
        (paired(900, 2, 2, 96), "very likely under 3.0 points"),
        ([[1], [0]], "Plain scored 50.0% (95% confidence interval"),
        ([[1, np.nan]], "No item has a score for both"),
    ],
)
def test_the_finding_says_what_the_figures_allow(scores, words):
    assert words in finding_of(trials_of(scores)).tests[0]


def test_the_verdict_follows_the_adjusted_p():
    scores = paired(50, 12, 3, 35)
    analysis = analyze(trials_of(scores[:, [0, 1, 0, 0]]), Setting())
    assert analysis.comparisons[0].p < 0.05 and analysis.comparisons[0].interval.low > 0
    assert "With 3 comparisons made, that could be chance" in finding_of(trials_of(scores[:, [0, 1, 0, 0]])).tests[0]


@pytest.mark.parametrize(
    ("trials", "words"),
    [
        (trials_of(ORDINARY, status=["invalid", "correct"] * 60), "60 of 120 replies gave no readable answer"),
        (trials_of(ORDINARY, status="correct", finish="length"), "120 of 120 replies were cut off"),
        (trials_of(ORDINARY, status=["failed"] + ["correct"] * 119), "1 of 120 replies never came"),
        (trials_of(ORDINARY, served_model=["may"] * 60 + ["june"] * 60), "served model changed"),
        (trials_of(ORDINARY, answered=[0, 3e6] * 60), "The replies for Plain are from 1 Jan 1970"),
        (trials_of(paired(10, 5, 5, 40)), "better than guessing"),
        (trials_of(paired(60, 1, 1, 0)), "ceiling"),
    ],
)
def test_warnings_appear_when_they_apply(trials, words):
    assert words in " ".join(warnings(trials, Setting(chance=0.25)))
    assert words not in " ".join(warnings(trials_of(ORDINARY), Setting(chance=0.25)))


def test_two_models_with_identical_replies_are_pointed_out():
    for shift, expected in ((0, 1), (1, 0)):
        parts = [trials_of(ORDINARY, name, reply_checksum=np.arange(120) + by) for name, by in (("a", 0), ("b", shift))]
        trials = pd.concat(parts, ignore_index=True).astype({"model": "category"})
        assert sum("identical replies" in warning for warning in warnings(trials, Setting())) == expected


def test_another_tools_table_is_read_with_its_statuses():
    rows = [["1", "z", "TRUE", ""], ["1", "a", "0", "failed"], ["2", "z", "", "invalid"], ["2", "a", "0,5", ""]]
    trials = trials_from(["Item", "variant", "score", "status"], rows)
    assert [(cell.variant, cell.n, cell.mean) for cell in analyze(trials, Setting()).cells] == [
        ("z", 2, 0.5),
        ("a", 1, 0.5),
    ]
    assert scale_of(trials.assign(score=[1, 7, 3, 4])) == Scale(1, 10)


@pytest.mark.parametrize(
    ("columns", "row", "words"),
    [("item variant grade", "1 a 1", "score is missing"), ("item variant score", "1 a good", "Row 1 has the score")],
)
def test_an_unusable_table_is_refused(columns, row, words):
    with pytest.raises(UserError, match=words):
        trials_from(columns.split(), [row.split()])


def test_a_few_small_gains_make_no_claim_about_the_mean():
    trials = trials_of([[7, 8]] * 8 + [[7, 7]] * 72)
    [comparison] = analyze(trials, Setting(Scale(1, 10))).comparisons
    assert comparison.found and comparison.interval.low > 0
    finding = finding_of(trials, Setting(Scale(1, 10)))
    assert finding.headline.startswith("Polite scores higher on more items") and not finding.found
    assert "points" not in " ".join([finding.figures, *finding.sentences])
