import pytest

from tests.support.claims import evidence_of, finding_of
from workbench.analysis.table_trials import trials_from
from workbench.datasets.layouts.results.columns import TrialLayout, UnclearNumbers, UnclearTable
from workbench.reports.text.checks import check_lines

COLUMNS = ["item", "variant", "score"]


def only_check(rows):
    trials = trials_from(COLUMNS, rows)
    [line] = check_lines(finding_of(trials).claims, evidence_of(trials).analysis)
    return line


def scores(cells, decimal=None):
    rows = [[str(item), "Plain", cell] for item, cell in enumerate(cells)]
    return list(trials_from(COLUMNS, rows, TrialLayout(decimal=decimal))["score"])


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,200", "950"], [1200, 950]),
        (["1,200", "3.5"], [1200, 3.5]),
        (["1,200", "1,000,000"], [1200, 1e6]),
        (["1,200", "0,5"], [1.2, 0.5]),
        (["1.200", "2.400,5"], [1200, 2400.5]),
        (["1.200", "3"], [1.2, 3]),
        (["1 200", "0,125", "1e-3"], [1200, 0.125, 0.001]),
    ],
)
def test_a_number_is_read_by_what_the_rest_of_its_column_shows(cells, numbers):
    assert scores(cells) == numbers


@pytest.mark.parametrize("cells", [["1,200", "2,400"], ["1,200", "3"], ["1.200", "950"]])
def test_a_column_that_shows_nothing_is_asked_about(cells):
    with pytest.raises(UnclearNumbers, match=r"Row 1 .* 1\.2 or 1200"):
        scores(cells)
    assert {scores(cells, "point")[0], scores(cells, "comma")[0]} == {1.2, 1200}


def test_columns_can_be_named():
    columns = ["QID", "model", "score", "match"]
    rows = [["1", "Plain", "7", "1"]]
    with pytest.raises(UnclearTable, match="QID"):
        trials_from(columns, rows)
    trials = trials_from(columns, rows, TrialLayout({"item": "qid", "variant": "model", "score": "match"}))
    assert list(trials.loc[0, ["variant", "model", "score"]]) == ["Plain", "", 1]


@pytest.mark.parametrize("lost", [[["2", "Curt", ""]], []], ids=["an empty cell", "no row"])
def test_scores_that_one_variant_lacks_are_told_of(lost):
    rows = [["1", "Plain", "1"], ["1", "Curt", "1"], ["2", "Plain", "0"]]
    line = only_check(rows + lost)
    assert "no score for 1 of 2 replies with Curt, against none with Plain" in line.sentence
    line = only_check([*rows, ["2", "Curt", "0"]])
    assert line.sentence == "Every reply came, and has a score."


def test_a_score_may_be_typed_in_full_width_digits():
    trials = trials_from(["item", "variant", "score"], [["1", "a", "１．５"], ["2", "a", "－２"]])
    assert trials["score"].tolist() == [1.5, -2]
