import json

import pytest
import xlsxwriter

from tests.support.experiments import COLUMNS, add_dataset, arithmetic, fresh_tonebench, model_at
from ui import self_test
from workbench.starters.ready_made import USUAL_MODEL
from workbench.system import logs, paths


def test_from_an_untidy_spreadsheet_to_a_chart_by_clicks(user, answers, server, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "Exam.xlsx") as book:
        book.add_worksheet("Cover").write(0, 0, "Year 9")
        sheet = book.add_worksheet("Questions")
        sheet.write(0, 1, "Spring exam")
        sheet.write_row(2, 1, [f" {name.title()} " for name in COLUMNS])
        for line, row in enumerate(arithmetic(60).rows):
            sheet.write_row(3 + line + line // 20, 1, [int(cell) if cell.isdigit() else cell.lower() for cell in row])

    user.click("Run a study")
    user.click("Does “please” help?")
    answers.append(path)
    user.click("Import a file")
    assert "60 rows, 8 columns" in user.text and "Spring exam" in user.text
    user.click("Add to the workspace")
    user.click("Next")
    assert "what is 0 + 17?\nA: 17" in user.find("Preview").text
    user.click("Recipes")
    user.pick("Recipes", "Separate instruction from context: Hashes")
    user.click("Add 1 variant")
    user.click("Next")
    user.click("Add models")
    user.pick("Providers", "Other address")
    user.type("Address", server.address)
    user.click("Test and list its models")
    user.pick("Models", "test-model")
    user.click("Add")
    user.click("Next")
    user.click("Next")
    assert "60 items × 4 variants × 1 model" in user.text and "Unknown" in user.text
    assert "To notice a difference of 3 points you need about" in user.text
    user.click("Try 5")
    assert user.find("Tried items").rows.size == 20
    user.click("Close")
    user.click("Launch")

    assert len(server.seen) == 240
    user.click("The finding in full")
    assert "points above Plain" in user.text and "That is unlikely to be chance." in user.text
    scores, _ = user.charts()
    assert scores.names == ["Plain", "Polite", "Rude", "Hashes"]
    assert all(mark.interval and "n = 60" in mark.text for mark in scores.marks)
    answers.append(out := tmp_path / "trials.jsonl")
    user.menu("Save as", "Every reply")
    trials = [json.loads(line) for line in out.read_text(encoding="utf-8").splitlines()]
    assert sum(each["score"] for each in trials if each["variant"] == "Polite") / 60 == scores.marks[1].x


def test_the_example_runs_on_the_real_built_in_model(user):
    """Its whole run takes minutes, so it is paused once the first replies are charted."""
    user.click("Try an example", settle=False)
    user.wait(lambda: user.desk.board.active)
    user.wait(lambda: user.charts() and len(user.charts()[0].marks) == 2)
    user.click("Pause")
    scores = user.charts()[0]
    assert (scores.names, scores.series) == (["Number only", "Step by step"], [USUAL_MODEL])
    assert user.screen.results.counts["correct"] + user.screen.results.counts["incorrect"] > 0


def test_the_finished_study_opens_with_no_model_and_only_once(user):
    for _ in range(2):
        user.window.go("Home")
        user.click("See a finished study")
    assert len(user.workspace.runs.all()) == 1 and not user.desk.board.active
    assert user.screen.results.items_asked == 120 and user.charts()
    user.pick("Views", "Can I trust it?")
    assert "does not show that there is none" in user.text and user.find("Do the tones really differ?").rows.size == 3
    user.pick("Views", "Cost")
    assert "This run's cost: $0.00" in user.text
    user.pick("Views", "Finding")
    user.click("Run it on another model")
    assert "Tick the model" in user.text


def test_the_self_test_passes():
    done = fresh_tonebench("self-test")
    assert done.returncode == 0 and "Tonebench works" in done.stdout, done.stderr


def test_a_self_test_that_crashes_leaves_the_log_where_it_is_named(monkeypatch):
    home = paths.home()
    monkeypatch.setattr(self_test, "_walk_through", lambda path: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        self_test.self_test()
    assert logs.log_file().parent == home


def test_ones_own_prompt_is_made_more_polite_and_compared(user, server):
    add_dataset(user.workspace, arithmetic(60))
    user.workspace.models.add("Mine", model_at(server))
    user.click("Prompts")
    user.click("New prompt")
    user.click("Test in an experiment")
    user.click("Design it")
    assert "at least two prompts" in user.text
    user.click("Cancel")
    user.click("More polite")
    user.click("Ask “Could you please …?”, as a copy")
    user.click("Compare the two in an experiment")
    user.click("Design it")
    for _ in range(4):
        user.click("Next")
    user.click("Launch")
    user.click("The finding in full")
    assert "Prompt, more polite did better than Prompt." in user.text and "unlikely to be chance" in user.text
