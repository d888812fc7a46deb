"""A rewrite or a model that loses in one group, whatever else is true of it."""

import re
from dataclasses import replace

import pandas as pd
import pytest

from tests.support.documents import page_of
from tests.support.experiments import design_for, model_at
from tests.support.scenarios.comparing import PREFERENCE, judged_design, shop
from workbench.analysis.item_parts import splitting_columns
from workbench.datasets import Table
from workbench.experiments.design import ChosenModel
from workbench.experiments.files.dataset_import import import_file
from workbench.reports import finding_view_of
from workbench.reports.charts.score_sheets import cell_table
from workbench.reports.charts.scorecard import scorecard_of
from workbench.reports.document import full_report, one_page_summary
from workbench.reports.sections.breakdown import BY_COLUMN
from workbench.reports.sections.finding import main_charts_of
from workbench.reports.sections.section import SectionInputs
from workbench.reports.sections.tables import TABLES
from workbench.reports.text import NextStep
from workbench.runs.results import results_of_run
from workbench.system.progress import Progress

NO_REFUND = {"name": "No refund", "kind": "lacks", "text": ["refund"], "must_pass": True}
GOLD = 15


def answer(seen):
    number = int(re.search(r"A-(\d+)", seen.text)[1])
    is_rewrite = "warm" in seen.body["messages"][0]["content"]
    reply = "Order found." if is_rewrite != (number < GOLD) else "Quite soon."
    return f"{reply} Have a refund." if is_rewrite and number % 4 == 0 else f"{reply} Have a biscuit."


@pytest.fixture
def compared(workspace, server, run, tmp_path):
    def compare(*measures, padding=""):
        design = judged_design(workspace, server, [PREFERENCE, *measures], items=1)
        server.answer = shop(lambda seen: answer(seen) + padding * ("warm" in seen.body["messages"][0]["content"]))
        rows = [
            [1000 + n, "web" if n % 2 else "app", "Gold" if n < GOLD else "Basic", f"Where is order A-{n}?", f"A-{n}"]
            for n in range(80)
        ]
        path = tmp_path / "tickets.csv"
        pd.DataFrame(rows, columns=["Ticket", "Channel", "Tier", "message", "order"]).to_csv(path, index=False)
        return results_of_run(
            workspace,
            run(
                design.but(
                    dataset=import_file(workspace, path, Progress(), roles={"question": "message", "target": None})
                )
            )[0],
        )

    return compare


def test_a_harmed_group_is_told_beside_the_broken_rule_that_gives_the_headline(compared):
    results = compared(NO_REFUND)
    view = finding_view_of(results)
    assert view.headline == "Keep Current: Rewrite breaks the rule “No refund”."
    assert view.figures.endswith("Where Tier is “Gold”, Rewrite lost 15 of 15 and won none.")
    assert view.checks_line.endswith("checks found 2 problems: a broken rule and a group that loses")
    rows = {row.title: row.entries[1] for row in scorecard_of(results, "test-model").rows}
    gold = rows["Better reply where Tier is “Gold”"]
    assert (gold.figure, gold.details, gold.verdict) == ("won 0", ["tied 0, lost 15"], "clearly worse")
    assert len(gold.leads_to.positions) == GOLD and rows["Better reply"].verdict == "worse for a group"
    assert results.breakdown_columns == ["Tier", "Channel"]


def test_a_preference_is_told_in_wins_and_losses_and_its_baseline_has_no_score(workspace, compared):
    results = compared()
    assert finding_view_of(results).headline == (
        "A trade-off: Rewrite is better overall, but loses 15 of 15 where Tier is “Gold”. "
        "Keep Current until that is mended."
    )
    assert [row[3] for row in cell_table(results.analysis).rows] == ["–", "81.2%"]
    inputs = SectionInputs(results, "test-model", True, workspace, None, Progress(), "Tier")
    table = TABLES.figures(inputs)[0]
    assert table.columns[1:6] == ["Prompt", "Inputs", "Won", "Tied", "Lost"] and table.rows[1][2:6] == [80, 65, 0, 15]
    assert "won 0, tied 0, lost 15" in [mark.text for mark in BY_COLUMN.figures(inputs)[0].marks]
    report = page_of(full_report(results, workspace))
    assert "Rewrite won 65, tied none and lost 15" in report and "above a draw with Current" in report
    assert not re.search(r"50\.0%|above Current|of cases|longer reply won", report)


def test_the_summary_has_a_short_title_a_chart_the_harmed_group_and_a_next_step(workspace, compared):
    results = replace(compared(NO_REFUND), name="Answer customers for an airline, version 2: with 3 more changes")
    summary = one_page_summary(workspace, results)
    page = page_of(summary)
    assert summary.title == "Rewrite against Current" and len(summary.figures) == 1
    assert "did worse on “No refund”" in page and "did worse on “Better reply”: Tier is “Gold”" in page
    assert "Mend Rewrite where it did worse" in page and "Cost of this comparison: $" in page
    unpriced = replace(results, run=replace(results.run, spent=0))
    assert "Cost of this comparison" not in page_of(one_page_summary(workspace, unpriced))


def test_an_id_is_no_column_to_break_down_by_but_an_amount_is():
    numbers = {"Sent": range(1000, 1030), "Customer ID": range(7, 3007, 100), "Price": range(7, 3007, 100)}
    columns = pd.DataFrame({name: list(map(str, own)) for name, own in numbers.items()})
    assert splitting_columns(columns, []) == ["Price"]
    assert splitting_columns(columns, ["Sent"]) == ["Sent", "Price"]


@pytest.fixture
def two_models(workspace, server, run):
    def compare(reply_of_mini):
        def answer(seen):
            number = int(re.search(r"A-(\d+)", seen.text)[1])
            return reply_of_mini(number) if seen.body["model"] == "mini" else "Order found, and it is on its way."

        design = judged_design(workspace, server, [PREFERENCE], items=1)
        server.answer = shop(answer)
        rows = [[f"Where is order A-{n}?", ("Technical", "Billing", "Account")[n % 3], f"A-{n}"] for n in range(60)]
        data = design_for(
            workspace, [model_at(server)], table=Table(["message", "Category", "order"], rows), task="open"
        )
        models = [ChosenModel(model=model_at(server, name)) for name in ("large", "mini")]
        design = design.but(dataset=data.dataset, variants=design.variants[:1], models=models, compare="models")
        return results_of_run(workspace, run(design)[0])

    return compare


@pytest.mark.parametrize(
    ("poor_reply", "headline", "verdict"),
    [
        (
            "No idea.",
            "mini loses 20 of 20 where Category is “Technical”. Do not switch to mini on this evidence.",
            "mixed",
        ),
        (
            "We have no idea at all about that.",
            "Keep large: mini loses 20 of 20 where Category is “Technical”.",
            "worse",
        ),
    ],
    ids=["shorter", "as long"],
)
def test_a_model_that_loses_in_one_group_is_advised_against_with_that_group(
    workspace, two_models, poor_reply, headline, verdict
):
    results = two_models(lambda number: "Order found, and it is on its way." if number % 3 else poor_reply)
    view = finding_view_of(results)
    assert (view.headline, results.decisions[0].verdict) == (headline, verdict)
    assert ("may like the extra words" in view.figures) == (verdict == "mixed")
    assert (view.checks[0].question, view.checks[0].outcome) == ("Was a group harmed?", "Failed")
    assert view.chart.names[0] == "Technical" and view.steps.best is NextStep.SEE_LOSSES

    model = results.analysis.models[0]
    bars, gaps = BY_COLUMN.figures(SectionInputs(results, model, True, workspace, None, Progress(), "Category"))
    for bar, gap in zip(bars.marks, gaps.marks, strict=True):
        assert [end - 0.5 for end in bar.interval] == pytest.approx(gap.interval)
    assert min(gap.interval.low for gap in gaps.marks) == -0.5
    [overall] = main_charts_of(results)
    assert overall.row_colours == [view.chart.marks[0].series] == [bars.marks[0].series]


def test_a_loss_that_is_spread_evenly_names_no_group(two_models):
    results = two_models(lambda number: "No idea.")
    assert finding_view_of(results).headline.endswith("may just like length. Do not switch to mini on this evidence.")
    assert "Technical" not in finding_view_of(results).figures


def test_a_win_that_is_in_doubt_is_not_called_better_overall(compared):
    results = compared(padding=" We hope that this helps you.")
    assert finding_view_of(results).headline.startswith("A trade-off: Rewrite looks ahead overall, but loses 15 of 15")
    rows = {row.title: row.entries[1] for row in scorecard_of(results, "test-model").rows}
    assert rows["Better reply"].verdict == "in doubt"
