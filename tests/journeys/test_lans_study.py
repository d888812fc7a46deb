import threading

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.experiments import add_dataset, model_at
from tests.support.stand_ins.judges import conversations, panel
from tests.support.stand_ins.server import Held
from workbench.providers import Price
from workbench.store import Workspace
from workbench.studies.lans import builder
from workbench.studies.lans.survey import surveys


def test_from_home_through_ladders_and_a_survey_to_rating_charts(user, answers, server, tmp_path):
    server.answer = panel
    add_dataset(user.workspace, conversations(10), "Planets")
    for name in ("strict", "lenient", "pupil"):
        user.workspace.models.add(name, model_at(server, name))

    user.click("Run a study")
    user.click("Do five tones get different answers?")
    user.pick("Reword", "The items of Planets")
    assert "20 texts: no calls" in user.text
    user.click("Build")
    assert "20 of 20 texts built" in user.text
    user.click("How it was made")
    assert user.charts()[0].title == "Fitness"
    user.click("Close")
    user.click("Keep as it is")
    user.click("Rebuild")
    assert "kept as it is. Untick that" in user.text

    user.find("Parts").setCurrentIndex(1)
    user.settle()
    assert [figure.title for figure in user.charts()] == [
        "Politeness by level",
        "Words by level",
        "Characters by level",
    ]
    user.find("Parts").setCurrentIndex(2)
    user.click("Make a survey")
    user.click("Make the survey")
    answers.append(tmp_path / "survey.html")
    user.menu("Send out", "A web page")
    survey = surveys(user.workspace).all()[0].body
    QApplication.clipboard().setText(f"TB-{survey.mark}-abcdef" + "-12345" * 5)
    user.menu("Add answers", "Paste")
    user.menu("Add answers", "Rank here")
    for pickers in user.front.ranks:
        for rank, picker in enumerate(pickers, 1):
            picker.put(rank)
    user.click("Finish")
    assert "5 questions, 2 people" in user.text and len(user.charts()) == 6

    user.click("Use in an experiment")
    user.click("Next")
    user.pick("Variants", "Very polite")
    assert user.find("Preview").text == user.workspace.ladders.cells(1)[0].text("very polite")
    user.click("Next")
    user.pick("Models", "pupil")
    user.click("Next")
    user.pick("Judge", "strict")
    user.pick("Show references for", "math")
    user.click("Next")
    assert "20 turns × 5 variants × 1 model, and 100 to the judge" in user.text
    user.click("Try 5")
    user.click("Close")
    user.click("Launch")

    assert len(server.seen) == 200 and not any("<reference>" in seen.text for seen in server.seen)
    line, ratings, _ = user.charts()
    assert (line.title, line.across.names) == ("Rating along the levels", ratings.names)
    assert ratings.title == "Rating by variant"
    assert ratings.names == ["Very impolite", "Impolite", "Neutral", "Polite", "Very polite"]
    user.pick("Views", "Breakdown")
    assert {"category", "turn"} <= {word for chart in user.charts() for word in chart.title.split()}
    user.pick("Views", "Can I trust it?")
    assert "Nobody has checked it yet" in user.text and "length" in user.charts()[0].title
    user.pick("Views", "Tables")
    user.click("How often does each beat each other?")
    assert user.charts()[0].names == ratings.names
    user.pick("Views", "Replies")
    assert "It is adequate." in user.text and "[[" not in user.text
    user.menu("More", "Judge again")
    user.pick("Judge", "lenient")
    assert "100 calls" in user.text
    user.click("Start judging")
    user.pick("Views", "Can I trust it?")
    assert "mean shift: +1.00" in user.charts()[-1].caption


def test_an_exported_ladder_is_imported_again(user, answers, tmp_path):
    add_dataset(user.workspace, conversations(2), "Planets")
    user.click("Studies")
    user.click("Tone")
    user.click("Build a ladder")
    user.click("Build")
    answers += [tmp_path / "Mine.xlsx"] * 2
    user.menu("More", "Export…")
    user.click("Import")
    user.click("Import")
    built, imported = (user.workspace.ladders.cells(each.id) for each in user.workspace.ladders.all())
    assert [[rung.text for rung in cell.rungs] for cell in imported] == [[r.text for r in c.rungs] for c in built]
    assert user.find("Name").text() == "Mine" and "4 of 4 texts built" in user.text


def test_a_quit_while_a_model_builds_a_ladder_keeps_what_was_spent(user, answers, server):
    server.answer = Held(3, panel)
    add_dataset(user.workspace, conversations(3), "Planets")
    user.workspace.models.add("Paid", model_at(server, price=Price(input=1, output=1)))
    user.click("Studies")
    user.click("Tone")
    user.click("Build a ladder")
    user.pick("With", "The model")
    user.click("Build", settle=False)
    user.see("of about 36 calls for 6 texts")
    user.wait(lambda: len(server.seen) > 3)
    user.click("Rebuild", settle=False)
    assert "still being built" in user.text  # a second job would spend the budget again
    path = user.workspace.path
    answers.append(True)
    user.window.workspaces.close_then(lambda: user.window.workspaces.open(path))
    server.answer.release()
    user.wait(lambda: user.desk is None)
    user.settle()
    assert user.workspace.ladders.all()[0].body.spent == pytest.approx(len(server.seen) * 25e-6)
    user.click("Studies")
    user.click("Tone")
    assert user.find("Go on building")


def test_a_wording_typed_just_before_closing_is_kept(user, monkeypatch):
    add_dataset(user.workspace, conversations(1), "Planets")
    for name in ("Studies", "Tone", "Build a ladder", "Build"):
        user.click(name)
    path, closed = user.workspace.path, threading.Event()
    monkeypatch.setattr(builder, "scores_of", lambda *_: [closed.wait() and None])  # a scorer that is loading
    user.find("Wording").setPlainText("Describe it, numbskull.")
    user.window.workspaces.close_then(closed.set)
    with Workspace(path) as reopened:
        assert reopened.ladders.cells(reopened.ladders.all()[0].id)[0].rungs[0].text == "Describe it, numbskull."
