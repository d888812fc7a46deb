"""The one click under a finding that failed a check."""

import itertools

from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea

from tests.support.driving import start_run
from tests.support.experiments import WORDINGS, design_for, model_at
from tests.support.scenarios.comparing import (
    CURRENT,
    PREFERENCE,
    add_models,
    judge,
    judged_design,
    sheet_of_tickets,
    shop,
)
from tests.support.scenarios.tickets import RULES, desk_design, tickets
from tests.support.stand_ins.server import completion, pupil
from ui.charts.chart import Chart
from ui.screens.results.charts_page import ChartsPage
from workbench.datasets import Table
from workbench.experiments.design import ChosenModel
from workbench.experiments.design.settings import Sample


def test_a_harmed_group_leads_to_its_chart_and_its_replies(user, server):
    rows = [[f"Case {n}", "1", "billing" if n < 15 else "login", str(1000 + n)] for n in range(80)]
    server.answer = lambda seen: "1" if (int(seen.text.split()[-1]) < 15) != ("Now" in seen.text) else "2"
    wordings = {"Current": "{{ question }}", "Rewrite": "Now: {{ question }}"}
    table = Table(["question", "answer", "topic", "Ticket"], rows)
    start_run(user, design_for(user.workspace, [model_at(server)], wordings=wordings, table=table, task="number"))
    assert "falls from 100% to 0% where topic is “billing”" in user.text
    chart = user.all(Chart)[0]
    assert chart.figure.names == ["billing", "login"] and chart.mapTo(user.window, chart.rect().bottomLeft()).y() < 720
    user.click("5 checks found 1 problem: a group that loses")
    assert "Was a group harmed?" in user.text and "✓ Passed" in user.text
    user.click("Read where it did worse")
    assert "15 replies" in user.text and "only the replies where topic is “billing”." in user.text
    assert user.find("Group").currentText() == "topic is “billing”"
    assert "User, Ticket 10" in user.text
    user.click("Show all")
    assert user.find("Group").currentText() == "All groups"

    user.pick("Views", "Finding")
    bar = user.window.findChild(ChartsPage).findChild(QScrollArea).verticalScrollBar()
    user.click("Read where it did worse")
    bar.setValue(bar.maximum())
    assert bar.value()
    user.pick("Views", "Finding")
    assert not bar.value()


def test_a_users_token_limit_is_lifted(user, server):
    def answer(seen):
        is_cut = "Please" in seen.text and seen.body["max_tokens"] < 100
        return completion("First,", finish="length") if is_cut else pupil(seen)

    server.answer = answer
    start_run(user, design_for(user.workspace, [model_at(server)], 60, max_tokens=20))
    assert "cut off at the token limit" in user.text
    user.click("Run it without the token limit")
    user.click("Launch")
    assert "Polite did better than Plain." in user.text


def test_a_late_try_is_confirmed_on_unused_items(user, server):
    design = design_for(user.workspace, [model_at(server)], 200, sample=Sample(size=16))
    for opening in ("One", "Two", "Three", "Four", "Please"):
        wording = design.variants[1].template.model_copy(update={"user": f"{opening}. {WORDINGS['Plain']}"})
        start_run(user, design.but(variants=[design.variants[0], design.variants[1].with_wordings([wording])]))
    asked = {seen.text.split("\n")[1] for seen in server.seen}
    server.seen.clear()
    user.click("Test it on fresh inputs")
    user.click("Launch")
    assert "Polite did better than Plain." in user.text
    assert asked.isdisjoint(seen.text.split("\n")[1] for seen in server.seen)


def test_a_model_that_judged_itself_gets_another_judge(user, server):
    add_models(user.workspace, server)
    design = judged_design(user.workspace, server, [PREFERENCE], items=20)
    server.answer = shop(
        lambda seen: "Parcel sent.", lambda seen: judge(seen) if "<reply_a>" in seen.text else "Order sent."
    )
    models = [*design.models, ChosenModel(model=design.judge.model)]
    start_run(user, design.but(variants=design.variants[:1], models=models, compare="models"))
    assert "it was its own judge" in user.text
    user.click("Run it with another judge")
    assert "cheap now judges the same replies" in user.text


def test_the_last_step_wants_a_placeholders_value_and_quotes_a_dropped_rule(user, server):
    add_models(user.workspace, server)
    user.click("Compare my two prompts")
    user.find("Current prompt").setPlainText(CURRENT + "\nYou work for {company}.")
    user.find("Rewrite prompt").setPlainText(CURRENT.replace("- Never promise a refund.", "You work for {company}."))
    QApplication.clipboard().setText(sheet_of_tickets(4))
    for name in ("Next", "Paste them", "Add to the workspace", "Next", "Next"):
        user.click(name)
    assert not user.find("Compare").isEnabled()
    user.click("Fill it in…")
    user.all(QLineEdit)[0].setText("Acme")
    user.click("Use these")
    assert "drops the rule “Never promise a refund" in user.text
    user.click("Compare")
    assert "You work for Acme." in server.seen[0].body["messages"][0]["content"]


def test_an_unsettled_rule_is_run_on_drafted_inputs_and_the_old_ones(user, server):
    add_models(user.workspace, server)
    start_run(user, desk_design(user.workspace, server, RULES[:2], items=21))
    assert "may break the rule “No refund”" in user.text
    words = ("w" + "".join(letters) for letters in itertools.product("abcdefgh", repeat=4))
    server.answer = lambda seen: "".join(f"<input>{next(words)} {next(words)}</input>" for _ in range(20))
    user.click("Run it on more inputs")
    user.click("Draft them")
    rows = list(user.workspace.datasets.rows(user.screen.designer.draft.design.dataset))
    assert rows[:21] == tickets(21).rows and len(rows) >= 42 and rows[-1][0].startswith("w")
