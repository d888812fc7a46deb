"""A prompt's owner compares, takes the rewrite, keeps what went wrong, and comes back."""

from PySide6.QtWidgets import QApplication

from tests.support.scenarios.comparing import CURRENT, REWRITE, add_models, sheet_of_tickets, shop
from workbench.datasets import Roles, Table
from workbench.experiments.design import designs
from workbench.experiments.plan import plan_of
from workbench.prompts import Template
from workbench.system import Progress

NAME = "Answer the customers of a shop"


def test_a_compared_prompt_is_under_prompts_with_its_history_and_its_inputs(user, server):
    add_models(user.workspace, server)
    server.answer = shop(lambda seen: "Order sent." if "warm" in str(seen.body) else "Parcel sent.")
    user.click("Compare my two prompts")
    user.find("Current prompt").setPlainText(CURRENT)
    user.find("Rewrite prompt").setPlainText(REWRITE)
    QApplication.clipboard().setText(sheet_of_tickets(40))
    for name in ("Next", "Paste them", "Add to the workspace", "Next", "Next", "Compare"):
        user.click(name)
    user.click("Use the rewrite from now on")
    user.pick("Views", "Replies")
    user.click("Add to inputs")
    assert f"Nothing was added: “{NAME}” is already tested on this input." in user.text

    table = Table(["Text", "Customer name"], [["My kettle leaks.", "Ann"]])
    log = user.workspace.datasets.add_table("October", table, Roles(question="Text"), "open", Progress())
    user.window.go("Data", log)
    user.settle()
    user.find("Rows").selectRow(0)
    user.click("Add to a prompt's inputs")
    assert "now has 41 inputs" in user.text

    user.click("Prompts")
    assert user.find("Prompt's text").text == REWRITE and "41 inputs" in user.text and "Politeness" not in user.text
    assert "Never promise a refund: 40 of 40 replies passed." in user.find("Scores over time").accessibleDescription()
    user.click("Add one that went wrong")
    user.find("Conversation").setPlainText("Where is my toaster?")
    user.click("Add it")
    assert "42 inputs" in user.text
    user.click("Undo")
    assert "41 inputs" in user.text
    assert "calls, for about $" in user.text
    server.answer = shop(lambda seen: "Order lost, have a refund.")
    user.click("Check again")
    run = user.workspace.runs.all()[0]
    assert run.name.startswith(f"{NAME}, version 2, checked on ") and plan_of(run).items == 41
    user.click("Prompts")
    assert "Version 2 now does worse" in user.text and "“Never promise a refund”" in user.text
    assert "Version 2 did better than version 1 on “Better reply”." in user.text
    assert "Never promise a refund: 0 of 41 replies passed." in user.find("Scores over time").accessibleDescription()
    user.click("Edit the text")
    assert not user.screen.studio.gauge.isVisible() and "Customer 0" in user.find("Preview").text
    user.click("Compare with a rewrite")
    draft = user.screen.designer.draft
    assert draft.pasted.texts[0] == REWRITE and draft.dataset.rows == 41 and len(draft.design.measures) == 3

    user.click("Home")
    user.click("Improve my prompt")
    user.find("Current prompt").setPlainText(CURRENT)
    user.see(f"This is “{NAME}”, so its inputs and measures came along.")
    assert draft.dataset.rows == 41 and len(user.workspace.templates.all()) == 1


def test_a_written_prompt_is_tested_by_itself_and_an_edit_is_compared_with_it(user, server):
    add_models(user.workspace, server)
    server.answer = shop(lambda seen: "Have a refund." if "A-1" in seen.text else "Parcel sent.")
    user.click("Test my prompt")
    assert "leave the rewrite empty" in user.text and designs(user.workspace).all()[0].name == "Test my prompt"
    user.window.go("Prompts", user.workspace.templates.add("Shop", Template(system=CURRENT)))
    user.settle()
    user.click("History")
    user.click("Test it")
    QApplication.clipboard().setText(sheet_of_tickets(40))
    for name in ("Next", "Paste them", "Add to the workspace", "Next"):
        user.click(name)
    assert user.find("Measures").item(0).text() == "At most 60 words" and "main measure" not in user.text
    user.click("Next")
    assert "nothing will be compared" not in user.text
    user.click("Try 5")
    assert "Better reply" not in user.text and "the one to beat" not in user.text
    user.click("Close")
    user.click("Test it")
    assert "Your prompt fails “Never promise a refund” in 11 of 40 replies." in user.text and "50.0%" not in user.text
    user.click("Read what failed")
    assert "Have a refund." in user.text and "Parcel sent." not in user.text
    user.click("Prompts")
    assert "in 11 of 40 replies" in user.text and user.find("Check again").isEnabled()
    user.click("Edit the text")
    user.screen.studio.system.setPlainText(REWRITE)
    user.click("History")
    assert "Version 2 is in use, and has not been tested yet." in user.text
    user.click("Compare it with version 1")
    assert user.screen.designer.draft.pasted.texts == (CURRENT, REWRITE)
