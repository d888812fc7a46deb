"""A support desk's prompt with its policy, its values, its tools and its schema."""

import json

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.support.samples.policies import POLICY, scan, word_policy
from tests.support.scenarios.comparing import add_models, sheet_of_tickets, shop, shown
from tests.support.scenarios.tickets import desk_design
from tests.support.stand_ins.server import completion
from workbench.experiments.design import Variant, designs
from workbench.prompts import Template


def drop(user, widget, *paths):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = Qt.DropAction.CopyAction, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(widget, kind(QPoint(5, 5), *how))
    user.settle()


def agent(seen):
    is_careless = "warm" in str(seen.body) or POLICY not in str(seen.body)
    return f"Hello! You can return it within {60 if is_careless else 30} days."


def judge(seen):
    if "<reply_a>" in seen.text:
        return "[[tie]]"
    if "60" in shown(seen, "reply") and "30 days" in shown(seen, "documents"):
        return "The policy gives 30. <claim>return it within 60 days</claim> [[no]]"
    return "[[yes]]"


def test_a_policy_in_word_shows_up_a_wrong_return_period(user, server, answers, tmp_path):
    add_models(user.workspace, server)
    server.answer = shop(agent, judge)
    user.click("Compare my two prompts")
    assert user.window.focusWidget() is user.find("Current prompt")
    user.find("Current prompt").setPlainText("You work for {{company}}. Be brief.")
    user.find("Rewrite prompt").setPlainText("You work for [Company]. Be warm.")
    answers.append([word_policy(tmp_path / "policy.docx")])
    user.click("Attach a document")
    assert "Only the judge sees the document" in user.text and "13 words" in user.text and "adds about $" in user.text
    user.click("Give it to both prompts")
    QApplication.clipboard().setText(sheet_of_tickets(30))
    for name in ("Next", "Paste them", "Add to the workspace"):
        user.click(name)
    assert user.window.focusWidget() is user.find("Value of {{company}}")
    user.type("Value of {{company}}", "Acme")
    for name in ("Next", "Next", "Compare"):
        user.click(name)
    assert user.clicks == 9 and "Keep Current: Rewrite breaks the rule" in user.text
    systems = {seen.body["messages"][0]["content"] for seen in server.seen if seen.body["model"] != "judge"}
    assert systems == {f"You work for Acme. Be {manner}.\n\n{POLICY}" for manner in ("brief", "warm")}
    user.click("Keeps to the documents for Rewrite")
    assert "says “return it within 60 days”" in user.text


def test_the_full_designer_takes_dropped_documents_a_value_a_tool_and_a_schema(user, server, tmp_path):
    template = Template(system="You work for {{company}}.", user="{{ question }}")
    design = desk_design(user.workspace, server, [], 5).but(variants=[Variant(name="Mine", template=template)])
    user.window.go("Experiments", designs(user.workspace).add("Desk", design))
    user.settle()
    user.click("Next")
    user.click("Give it a value…")
    user.type("Value of {{company}}", "Acme")
    user.click("Use these")
    (tmp_path / "policy.md").write_text(POLICY)
    drop(user, user.find("System message").viewport(), scan(tmp_path / "scan.pdf"), tmp_path / "policy.md")
    assert "scan.pdf is a scan" in user.text
    user.click("Give it to the prompt")
    user.click("policy.md")
    assert user.find("Document's text").toPlainText() == POLICY
    user.click("Remove the document")
    assert "No document is attached" in user.text
    user.click("Undo")
    assert f"You work for Acme.\n\n{POLICY}" in user.find("Preview").toPlainText()

    user.menu("Tools and JSON", "Add a tool")
    user.type("Tool's name", "look up")
    user.type("Field's name", "order")
    user.click("Use it")
    assert "no spaces" in user.text
    user.type("Tool's name", "look_up")
    user.click("Use it")
    user.menu("Tools and JSON", "Define the reply's fields")
    user.click("Paste a schema…")
    user.find("Schema").setPlainText(json.dumps({"type": "object", "properties": {"answer": {"type": "string"}}}))
    user.click("Show as a list of fields")
    user.click("Needed")
    user.click("Use them")
    user.click("Next")
    user.click("Next")
    user.menu("Add a measure", "Calls the right tool")
    user.click("Next")
    call = {"id": "c", "type": "function", "function": {"name": "look_up", "arguments": '{"order": "7"}'}}
    server.answer = lambda seen: completion(None, finish="tool_calls", tool_calls=[call])
    user.click("Try 5")
    assert "Calls look_up: called look_up(" in user.text
    body = server.seen[-1].body
    assert body["tools"][0]["function"]["parameters"]["required"] == ["order"]
    assert body["response_format"]["json_schema"]["schema"]["required"] == ["answer"]
