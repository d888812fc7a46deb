import numpy as np
import pandas as pd
import pytest

from tests.support.trials import paired, trials_of
from workbench.analysis.cautions import cautions
from workbench.analysis.comparing import analyze
from workbench.analysis.findings import findings
from workbench.analysis.trial_tables import scale_of, trials_from
from workbench.analysis.values import Scale, Setting
from workbench.system.errors import UserError

ORDINARY = paired(30, 10, 10, 10)


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        (
            paired(700, 85, 54, 161),
            "Polite scored 3.1 points above Plain (95% interval 0.8 to 5.4, 1,000 items). That is un",
        ),
        (paired(25, 3, 6, 6), "7.5 points below Plain (95% interval −23.5 to 8.2, 40 items). Too few items to tell"),
        (
            paired(300, 30, 30, 40),
            "not show them equal: it may really be up to 3.9 points worse or 3.9 better. About 2,800 items",
        ),
        (paired(900, 2, 2, 96), "very likely under 3.0 points"),
        ([[1], [0]], "Plain scored 50.0% (95% interval"),
        ([[1, np.nan]], "No item has a score for both"),
    ],
)
def test_the_finding_says_what_the_figures_allow(scores, words):
    [finding] = findings(analyze(trials_of(scores), Setting()))
    assert words in finding.sentences[0]


def test_the_verdict_follows_the_adjusted_p():
    scores = paired(50, 12, 3, 35)
    analysis = analyze(trials_of(scores[:, [0, 1, 0, 0]]), Setting())
    assert analysis.comparisons[0].p < 0.05 and analysis.comparisons[0].interval.low > 0
    assert "With 3 comparisons made, that could be chance" in findings(analysis)[0].sentences[0]


@pytest.mark.parametrize(
    ("trials", "words"),
    [
        (trials_of(ORDINARY, status=["invalid", "correct"] * 60), "from 0% with Polite to 100% with Plain"),
        (trials_of(ORDINARY, status="correct", finish="length"), "120 of 120 replies were cut off"),
        (trials_of(ORDINARY, status=["failed"] + ["correct"] * 119), "1 of 120 replies never came"),
        (trials_of(ORDINARY, prompt_words=[10, 30] * 60), "Prompts differ in length"),
        (trials_of(ORDINARY, served_model=["may"] * 60 + ["june"] * 60), "served model changed"),
        (trials_of(ORDINARY, answered=[0, 3e6] * 60), "35 days older"),
        (trials_of(paired(10, 5, 5, 40)), "better than guessing"),
        (trials_of(paired(60, 1, 1, 0)), "ceiling"),
    ],
)
def test_cautions_appear_when_they_apply(trials, words):
    [caution] = cautions(trials, analyze(trials, Setting(chance=0.25)))
    assert words in caution


def test_two_models_with_identical_replies_are_pointed_out():
    for shift, expected in ((0, 1), (1, 0)):
        parts = [trials_of(ORDINARY, name, reply_checksum=np.arange(120) + by) for name, by in (("a", 0), ("b", shift))]
        trials = pd.concat(parts, ignore_index=True).astype({"model": "category"})
        assert len(cautions(trials, analyze(trials, Setting()))) == expected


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


def test_a_finding_from_few_differing_items_has_an_interval_that_agrees():
    analysis = analyze(trials_of([[7, 8]] * 10 + [[7, 7]] * 70), Setting(Scale(1, 10)))
    assert findings(analysis)[0].found and analysis.comparisons[0].interval.low > 0
