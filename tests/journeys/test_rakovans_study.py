import shutil

from tests.support.experiments import model_at
from workbench.datasets.public_sets import public_set
from workbench.providers import Price

FOUR = ("Separation: ARC", "Itemization: ARC", "Do or don", "Correctness: ARC")


def test_four_experiments_run_out_of_budget_and_finish_when_it_is_raised(user, server, tmp_path, monkeypatch, twin):
    monkeypatch.setenv("TONEBENCH_CACHE", str(tmp_path))
    (tmp_path / "datasets").mkdir()
    shutil.copyfile(twin.file("arc/ARC-Challenge-Test.jsonl"), public_set("arc-challenge").path)
    shutil.copyfile(twin.file("airline-tweets/tweets.csv"), public_set("airline-tweets").path)
    server.answer = lambda seen: "B"
    user.workspace.models.add("Paid", model_at(server, price=Price(input=10, output=10)))

    user.click("Run a study")
    user.click("Does the usual advice work?")
    for name in FOUR:
        user.pick("Experiments", name)
    user.type("Items in each", "50")
    user.type("Budget for each", "0.012")
    user.click("Set them up")
    for name in FOUR:
        user.pick("Experiments", name)
        user.click("Open")
        user.find("Steps").setCurrentIndex(4)
        user.settle()
        user.click("Launch")
        assert "Paused at the budget" in user.text and "1 run paused" in user.text and "So far" in user.text
        user.click("Raise the budget…")
        assert "should be enough" in user.text
        user.click("Save and go on")
        assert "paused" not in user.text.lower()
        user.window.go("Experiments")
        user.click("Experiments")
    assert [run.state for run in user.workspace.runs.all()] == ["done"] * 4

    user.click("Results")
    user.menu("More", "Several runs")
    assert user.charts()[0].title == "None of 6 comparisons shows a clear difference"
