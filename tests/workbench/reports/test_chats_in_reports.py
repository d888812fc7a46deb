"""Runs on conversations, tools, documents and a log's own replies, as findings, exports, reports and raters' files."""

import csv
import json

import pytest

from tests.support.documents import page_of
from tests.support.scenarios.helpdesk import HELPS, LOG, LOOKUP, MINE, OLD_PROMPT, POLICY, RULE, TERSE, desk
from workbench.analysis.questions import QUESTIONS
from workbench.assistants.second_reader import have_read
from workbench.chat import Tool
from workbench.datasets import Roles
from workbench.experiments.design import ChosenModel
from workbench.reports.charts.scorecard import scorecard_of
from workbench.reports.document import full_report, one_page_summary, report_paper
from workbench.reports.exports.results_json import summary_json
from workbench.reports.exports.trial_table import export_trials
from workbench.reports.finding_view import finding_view_of
from workbench.reports.text import NextStep, methods_of, reply_in_a_line, score_words
from workbench.runs.results import results_of_run
from workbench.runs.results.loading import prompt_facts
from workbench.runs.results.tables.loading import TableQuestion, results_of_table
from workbench.starters.from_run import favoured_variant
from workbench.store import TrialFilter
from workbench.studies.raters import RatingTask, save_pictures, sheet_of
from workbench.system.errors import UserError
from workbench.system.progress import Progress

CAVEAT = " That may not be due to the prompt: another model or a person may have written the log."
BETTER = {"name": "Better", "kind": "preference", "question": "Which reply helps more?"}


@pytest.mark.parametrize(
    ("variants", "is_log_good", "headline", "favoured"),
    [
        ([LOG, MINE], False, f"Mine did better than the recorded replies.{CAVEAT}", "Mine"),
        ([LOG, TERSE], True, f"Terse did worse than the recorded replies on “Helps”.{CAVEAT}", "Terse"),
        ([LOG, MINE], True, "No prompt is clearly better or worse than the recorded replies yet.", "Mine"),
        ([TERSE, LOG], True, f"The recorded replies are better than those of Terse.{CAVEAT}", "Terse"),
        ([MINE, LOG], False, f"The recorded replies are worse than those of Mine.{CAVEAT}", "Mine"),
        (
            [TERSE, LOG, MINE],
            False,
            "Use Mine. The recorded replies are not clearly different from those of Terse.",
            "Mine",
        ),
    ],
)
def test_the_headline_tells_the_planted_truth_and_never_takes_the_log_for_a_prompt(
    workspace, server, run, variants, is_log_good, headline, favoured
):
    design = desk(workspace, server, variants, items=12, is_log_good=is_log_good)
    results = results_of_run(workspace, run(design)[0])
    view = finding_view_of(results)
    assert view.headline == headline and any("another model or a person" in note for note in view.notes)
    assert favoured_variant(design, results).name == favoured
    card = scorecard_of(results, "test-model")
    assert card.rows[-1].entries[card.variants.index("Recorded")].figure == "–"
    of_the_log = results.trials.join(prompt_facts(workspace, results))[results.trials["variant"] == "Recorded"]
    assert of_the_log[["cost", "seconds", "prompt_words"]].isna().all().all()
    page = page_of(one_page_summary(workspace, results))
    assert "Recorded says" not in page and "unknown" not in page.lower() and "drops" not in page


def test_reused_replies_beside_the_log_are_no_second_sitting_and_an_export_keeps_the_verdict(
    workspace, server, run, tmp_path
):
    design = desk(workspace, server, [MINE], items=12)
    run(design)
    id, _ = run(design.but(variants=[LOG, MINE]))
    results = results_of_run(workspace, id)
    assert results.trials["reused"].any() and summary_json(results)["decision"][0]["verdict"] == "better"
    export_trials(workspace, id, tmp_path / "trials.csv", None, Progress())
    again = results_of_table(tmp_path / "trials.csv", Progress())
    assert finding_view_of(again).headline.endswith(CAVEAT) and not again.analysis.clusters
    assert not results.circumstances.groups and not again.circumstances.groups  # though two pictures split the items


def test_a_model_that_prefers_its_own_replies_to_the_log_gives_no_verdict(workspace, server, run):
    design = desk(workspace, server, [LOG, MINE], items=12, measures=[BETTER])
    same = ChosenModel(model=design.judge.model.model_copy(update={"model": "acme/judge"}))
    view = finding_view_of(results_of_run(workspace, run(design.but(models=[same]))[0]))
    assert view.headline.startswith("No verdict on the log") and view.steps.best is NextStep.ANOTHER_JUDGE
    longer = finding_view_of(results_of_run(workspace, run(design)[0]))
    assert "may just like length" in longer.headline and NextStep.CAP_LENGTH not in longer.steps.others
    with pytest.raises(UserError, match="no model's"):
        run(design.but(models=[same, *design.models], compare="models"))


def test_exports_reports_and_search_have_the_chat_and_no_copy_of_the_document(workspace, server, run, tmp_path):
    schema = {"type": "object", "properties": {"answer": {"type": "string"}}}
    id, _ = run(desk(workspace, server, [LOG, MINE], items=12, tools=[LOOKUP], reply_schema=schema))
    for name in ("trials.jsonl", "trials.csv"):
        export_trials(workspace, id, tmp_path / name, None, Progress())
    rows = [json.loads(line) for line in (tmp_path / "trials.jsonl").read_text().splitlines()]
    logged, mine = (row for row in rows if row["item"] == "T3")
    calls = [{"name": "lookup", "arguments": {"order": "X3"}, "result": "Order X3 left the warehouse."}]
    assert mine["tool_calls"] == calls and mine["prompt"].startswith("Be exact. [Document: policy.pdf]")
    assert mine["history"] == "User: My <b>shoes</b> of order 3 hurt.\nAssistant: Sorry to hear that. Were they worn?"
    assert (logged["recorded"], logged["seconds"], logged["tool_calls"], logged["pictures"]) == (
        True,
        None,
        [],
        "teal.png",
    )
    with (tmp_path / "trials.csv").open(encoding="utf-8-sig", newline="") as file:
        assert json.dumps(calls) in [row["tool_calls"] for row in csv.DictReader(file)]

    results = results_of_run(workspace, id)
    method, _ = methods_of(results)
    for said in (
        "“policy.pdf”",
        "tool “lookup”",
        "field “answer”",
        "each of 1 wording",
        "was put to no model",
        "user's last message",
    ):
        assert said in method
    for document in (
        one_page_summary(workspace, results),
        full_report(results, workspace),
        report_paper(workspace, results),
    ):
        text = str(document.blocks)
        assert "Were they worn?" in text and "[Calls the tool lookup" in text and ".png]" in text
        assert "Keep the receipt" not in text and "digest" not in text

    key = results.plan.main.key
    searches = {"order 3 hurt": 2, "x11": 1, "warehouse": 12, "teal": 12, "old bot": 0, "tool_call": 0}
    assert {text: len(workspace.reading.matching(id, key, TrialFilter(search=text))) for text in searches} == searches
    reasons = {score_words(results.plan, results.plan.main, trial).reasons for trial in workspace.reading.all(id)}
    assert reasons == {"It does not say what the customer can do.", f"It follows the policy: “{RULE.upper()}”."}


def test_raters_get_the_chat_blind_and_a_reply_that_only_calls_a_tool_is_not_empty(workspace, server, run, tmp_path):
    id, _ = run(desk(workspace, server, [MINE, TERSE], items=4, tools=[Tool(name="lookup")], measures=[HELPS]))
    results = results_of_run(workspace, id)
    assert (results.trials["reply_words"] > 0).all()
    assert all(reply_in_a_line(trial).startswith("[Calls the tool lookup") for trial in workspace.reading.all(id))
    task = RatingTask(workspace, id, results.plan.main)
    task.draw(4)
    shown = task.shown(task.panel)
    page = task.panel.page(shown, task.documents)
    assert page.count(RULE) == 1 and page.count("data:image/png") == 2 and page.count("<img") == 8
    assert "&lt;b&gt;shoes" in page and "<b>shoes" not in page
    columns, rows = sheet_of(task.panel, shown, task.documents)
    assert " ".join(row[2] for row in rows if "documents" in row[0]).split() == POLICY.split()
    last = dict(zip(columns, rows[-1], strict=True))
    folder = save_pictures(shown, tmp_path / "sheet.xlsx")
    assert "Were they worn?" in last["Earlier messages"] and any(
        file.name in last["Input"] for file in folder.iterdir()
    )
    for text in (page, json.dumps(rows)):
        assert "[Calls the tool lookup" in text and "(no reply)" not in text
        assert not any(secret in text for secret in (OLD_PROMPT, "Be exact", "Briefly", "Terse", "teal"))


def test_an_unfinished_run_is_not_said_to_have_held_up(workspace, server, run):
    id, _ = run(
        desk(
            workspace,
            server,
            [MINE, TERSE],
            max_calls=12,
            measures=[{"name": "Short", "kind": "length", "max_words": 9}],
        )
    )
    results = results_of_run(workspace, id)
    assert results.provisional and finding_view_of(results).checks_line == "Not fully checked yet"
    for document in (full_report(results), report_paper(workspace, results)):
        text = str(document.blocks).lower()
        assert "passed all" not in text and "every reply came" not in text and "still to come" in text


def test_a_table_without_costs_can_decide_between_models(tmp_path):
    rows = [f"{n},Only,{model},{int(model == 'new')},{n % 2}" for n in range(20) for model in ("old", "new")]
    (tmp_path / "table.csv").write_text("\n".join(["item,variant,model,score_Right,score_Kind", *rows]))
    results = results_of_table(tmp_path / "table.csv", Progress(), TableQuestion(QUESTIONS["models"]))
    assert finding_view_of(results).headline == "Use new."


def test_a_second_reader_gets_the_history_and_a_reply_that_only_calls_a_tool(workspace, services, server, run):
    design = desk(workspace, server, [TERSE], items=2, tools=[Tool(name="lookup")], measures=[])
    workspace.datasets.set_roles(
        design.dataset, Roles(question="question", history="history", target="ticket"), "label"
    )
    id, _ = run(design.but(task="label"))
    server.seen.clear()
    server.answer = lambda seen: "[[T0]]"
    assert have_read(workspace, services, id, design.judge.model, Progress()) == 2
    assert all("Were they worn?" in seen.text and "[Calls the tool lookup" in seen.text for seen in server.seen)
    assert not any(OLD_PROMPT in seen.text or "Briefly" in seen.text for seen in server.seen)
