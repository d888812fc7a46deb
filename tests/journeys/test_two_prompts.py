"""A prompt's owner, from Home to a decision."""

import re
from dataclasses import replace

import pytest
import xlsxwriter
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support import mouse
from tests.support.driving import start_run
from tests.support.scenarios.comparing import (
    CURRENT,
    PREFERENCE,
    REWRITE,
    add_models,
    judge,
    judged_design,
    sheet_of_tickets,
    shop,
)
from tests.support.scenarios.tickets import add_tickets, desk
from ui.widgets.inputs import Checklist
from workbench.prompts import Template
from workbench.providers import presets

TO_THE_DECISION = [
    "Next",
    "Paste them",
    "Add to the workspace",
    "Next",
    "Next",
    "Compare",
]


def paste_prompts(user, server):
    add_models(user.workspace, server)
    user.click("Compare my two prompts")
    user.find("Current prompt").setPlainText(CURRENT)
    user.find("Rewrite prompt").setPlainText(REWRITE)


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def paste(user, text):
    """Into whatever has the keyboard."""
    QApplication.clipboard().setText(text)
    QTest.keyClick(user.front.focusWidget(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    user.settle()


def click_line(user, name, words):
    lines = user.find(name)
    mouse.click_line(lines, lines.row(lines.findItems(words, Qt.MatchFlag.MatchStartsWith)[0]))
    user.clicks += 1
    user.settle()


def go_to_the_models(user, answers, tmp_path):
    (path := tmp_path / "tickets.csv").write_text(sheet_of_tickets().replace("\t", ","))
    answers.append(path)
    user.click("Compare my two prompts")
    paste(user, CURRENT)
    mouse.click(user.find("Rewrite prompt").viewport())
    paste(user, REWRITE)
    for name in ("Next", "Import a file", "Next", "Next"):
        user.click(name)
    user.clicks += 2  # into the rewrite's box, and on the file in the system's dialog


@pytest.mark.parametrize(
    ("provider", "key", "models", "clicks"),
    [
        ("anthropic", "sk-ant-made-up-for-a-test", ("claude-haiku-4-5", "claude-sonnet-4-5"), 11),
        ("mistral", "made-up-and-like-any-other", ("mistral-small-latest", "mistral-large-latest"), 12),
    ],
)
def test_from_a_cold_start_a_right_decision_takes_at_most_twelve_clicks(
    user, server, answers, tmp_path, monkeypatch, provider, key, models, clicks
):
    preset = replace(presets()[provider], address=server.address.replace("127.0.0.1", "localhost"))
    monkeypatch.setitem(presets(), provider, preset)
    server.models = [{"id": name} for name in models]
    server.answer = lambda seen: judge(seen) if seen.body["model"] == models[1] else desk(seen)
    go_to_the_models(user, answers, tmp_path)
    if not preset.issued(key):
        paste(user, key)
        assert not user.front.banner.text and "It works" not in user.text  # it was not tried at OpenAI
        click_line(user, "Providers", preset.name)
    paste(user, key)
    for name in models:
        click_line(user, "Models", name)
    user.click("Add")
    assert re.search(r"\$[\d.]+ to \$[\d.]+", user.text)  # how long its replies are is not known yet
    user.click("Compare")
    assert "Keep Current: Rewrite breaks the rule" in user.text and user.clicks == clicks


def test_an_own_address_with_models_of_unknown_price_takes_twelve_clicks_too(user, server, answers, tmp_path):
    server.models = [{"id": "big"}, {"id": "desk"}]
    server.answer = lambda seen: judge(seen) if seen.body["model"] == "big" else desk(seen)
    go_to_the_models(user, answers, tmp_path)
    click_line(user, "Providers", "Other address")
    QTest.keyClicks(user.front.focusWidget(), server.address)
    QTest.keyClick(user.front.focusWidget(), Qt.Key.Key_Return)
    user.settle()
    for name in ("desk", "big"):  # not in the order of the list
        click_line(user, "Models", name)
    user.click("Add")
    assert [user.find(role).currentText() for role in ("Answers", "Judges")] == ["desk", "big"]
    user.click("Compare")
    assert "Keep Current: Rewrite breaks the rule" in user.text and user.clicks == 12

    shown_by = user.find("Measure").currentText()
    user.click("Read where it did worse")
    assert user.find("Measure").currentText() == "By: Never promise a refund" != shown_by
    user.pick("Views", "Finding")
    assert user.find("Measure").currentText() == shown_by


def test_a_file_that_was_taken_without_a_question_can_be_read_differently(user, server, answers, tmp_path):
    paste_prompts(user, server)
    (path := tmp_path / "tickets.csv").write_text(sheet_of_tickets(5).replace("\t", ","))
    answers.append(path)
    for name in ("Next", "Import a file", "Not read right?"):
        user.click(name)
    user.pick("Separator", "None")
    user.click("Add to the workspace")
    [table] = user.workspace.datasets.all()
    assert len(table.body.columns) == 1 and user.screen.designer.draft.design.dataset == table.id


def test_a_workbook_is_taken_without_a_question_and_its_sheet_is_named(user, server, answers, tmp_path):
    paste_prompts(user, server)
    with xlsxwriter.Workbook(path := tmp_path / "desk.xlsx") as book:
        book.add_worksheet("Notes").write(0, 0, "Exported in March")
        tickets = book.add_worksheet("Tickets")
        for number, line in enumerate(sheet_of_tickets(5).splitlines()):
            tickets.write_row(number, 0, line.split("\t"))
    answers.append(path)
    for name in ("Next", "Import a file"):
        user.click(name)
    assert user.front is user.window and "Read 5 inputs." in user.text and "This is “Tickets”" in user.text
    user.click("Not read right?")
    assert user.find("Sheet").currentText() == "Tickets"


def test_long_prompts_scroll_together_and_a_sibling_is_set_apart(user, server):
    rules = "\n".join(f"Shop {number} opens at nine." for number in range(120))
    user.click("Compare my two prompts")
    boxes = user.find("Current prompt"), user.find("Rewrite prompt")
    boxes[0].setPlainText(rules)
    boxes[1].setPlainText(f"Be warm.\nBe kind.\n{rules}")
    boxes[0].verticalScrollBar().setValue(40)
    assert [box.firstVisibleBlock().text() for box in boxes] == ["Shop 40 opens at nine."] * 2
    user.click("Home")
    user.click("Compare my two prompts")
    boxes[0].setPlainText(rules.replace("Shop 7 ", "Bank 7 "))
    user.see("taken for the next version of")
    user.click("It is another prompt")
    assert "taken for" not in user.text and len(user.workspace.templates.all()) == 2


def test_seven_clicks_find_a_planted_regression_and_the_summary_is_saved(user, server, answers, tmp_path):
    paste_prompts(user, server)
    QApplication.clipboard().setText(sheet_of_tickets())
    for name in TO_THE_DECISION:
        user.click(name)
    answers.append(tmp_path / "summary.pdf")
    user.menu("Other steps", "Save a one-page summary")
    assert user.clicks == 7
    [page] = pages_of(tmp_path / "summary.pdf")
    for text in (user.text, page):
        assert (
            "Keep Current: Rewrite breaks the rule" in text
            and "fails “Never promise a refund” in 12 of 80 replies" in text
        )
    assert "You will get a full refund." in page and "Rewrite says: “Be warm, and say sorry.”" in page
    assert "Address the customer as Customer " in server.seen[0].body["messages"][0]["content"]

    user.click("Never promise a refund for Rewrite")
    assert "12 replies" in user.text and "It promises money back." in user.text
    user.pick("Views", "Finding")
    user.menu("Other steps", "Change it and run again")
    user.find("Rewrite prompt").setPlainText(CURRENT.replace("brief", "short"))
    bought = len(server.seen)
    for name in ("Next", "Next", "Next", "Compare"):
        user.click(name)
    assert len(server.seen) == bought + 2 * 160  # both prompts are asked again, and judged on the rule
    user.click("12 inputs got better")
    assert "12 replies" in user.text


def test_a_cheaper_model_is_tried_with_the_prompt_that_won(user, server):
    add_models(user.workspace, server)
    design = judged_design(user.workspace, server, [PREFERENCE], items=20)
    server.answer = shop(lambda seen: "Order sent." if "warm" in str(seen.body) else "Parcel sent.")
    start_run(user, design)
    assert "Use Rewrite." in user.text
    user.menu("Other steps", "Try a cheaper model")
    models = user.find("Models", Checklist)
    mouse.click_line(models, next(line for line in range(models.count()) if "cheap" in models.item(line).text()))
    for name in ("Next", "Compare"):
        user.click(name)
    assert "1,000 replies cost $0.05 from test-model, $0.005 from cheap." in user.text
    assert "Be warm." in server.seen[-1].body["messages"][0]["content"]


def test_a_row_is_sent_while_a_prompt_is_edited(user, server):
    add_models(user.workspace, server)
    add_tickets(user.workspace, 1)
    template = Template(system="Be brief. Stay under 6 words.", user="{{ question }}")
    user.window.go("Prompts", user.workspace.templates.add("Desk", template))
    user.settle()
    user.pick("Model to try it on", "test-model")
    user.click("Send this row")
    user.find("System message").setPlainText("Be warm. Stay under 6 words.")
    user.click("Send this row")
    user.click("Send this row")
    assert "At most 6 words: 14 words" in user.text and "Before: row 1" in user.text
    assert len(server.seen) == 2 and not user.workspace.runs.all()


def test_a_column_of_right_answers_takes_the_place_of_the_judge(user, server):
    paste_prompts(user, server)
    QApplication.clipboard().setText("Problem\tSolution\n" + "\n".join(f"What is {n} + 9?\t{n + 9}" for n in range(12)))
    for name in TO_THE_DECISION[:3]:
        user.click(name)
    user.pick("The right answer is in", "Solution")
    design = user.screen.designer.draft.design
    assert (design.task, design.main_name, design.needs_judge) == ("number", "Accuracy", False)
    user.pick("The right answer is in", "There is none")
    assert user.screen.designer.draft.design.main_name == "Better reply"


def test_inputs_are_drafted_and_marked(user, server):
    paste_prompts(user, server)
    server.answer = lambda seen: "<input>Where is it? <customer_name>Ann</customer_name></input>"
    user.click("Next")
    user.click("Have a model draft them")
    assert "$" in user.text and not server.seen
    user.click("Draft them")
    assert (
        "1 model-written input" in user.text and user.find("Fill {customer_name} from").currentText() == "customer_name"
    )


def test_one_prompt_and_a_helpdesks_export_tell_whether_it_beats_what_was_sent(user, server, answers, tmp_path):
    add_models(user.workspace, server)
    server.answer = shop(lambda seen: "Order found.")
    rows = [f"{n},Customer,Where is parcel {n}?\n{n},Agent,No idea.\n" for n in range(30)]
    (path := tmp_path / "desk.csv").write_text("ticket,author,body\n" + "".join(rows))
    answers.append(path)
    user.click("Compare my two prompts")
    user.find("Rewrite prompt").setPlainText("Help the customer.")
    for name in ("Next", "Import a file", "Next", "Next", "Compare"):
        user.click(name)
    assert "Rewrite did better than the recorded replies" in user.text
    asked = [seen.body for seen in server.seen if seen.body["model"] != "judge"]
    assert len(asked) == 30 and "No idea" not in str(asked)


def test_a_help_desks_export_is_read_by_its_descriptions_and_lists_its_columns_apart(user, server):
    paste_prompts(user, server)
    user.click("Next")
    rows = [f"Where is my lamp {n}?\tSorry, Pat {n}. I looked into your case and passed it on." for n in range(20)]
    QApplication.clipboard().setText("\n".join(["Description\tAgent reply", *rows]))
    user.click("Paste them")
    user.click("Add to the workspace")
    picker = user.find("The input is in")
    picker.showPopup()
    first, second = (picker.view().visualRect(picker.model().index(line, 0)) for line in (0, 1))
    picker.hidePopup()
    assert picker.value == "Description" and second.top() > first.bottom()
