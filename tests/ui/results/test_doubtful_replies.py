"""Replies that the rules cannot read, or are unsure of."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.driving import start_run
from tests.support.experiments import design_for, model_at
from workbench.datasets import Table
from workbench.experiments.plan import plan_of, save_plan
from workbench.grading import Score
from workbench.providers import Price
from workbench.store.runs.scores import NewScore

WORDINGS = {"Plain": "{{ question }}", "Chatty": "Dear friend: {{ question }}"}


def answer(seen):
    """All are right, but the chatty wording adds another number to half of its replies."""
    if seen.body["model"] == "reader":
        return f"[[{re.search(r'I make it ([0-9]+)', seen.text)[1]}]]"
    n = int(re.search(r"double (\d+)", seen.text)[1])
    return f"I make it {2 * n}." + " My aunt has 777 cats." * ("friend" in seen.text and n % 2)


@pytest.fixture
def doubtful(user, server):
    server.answer = answer
    table = Table(["question", "answer"], [[f"What is double {n}?", str(2 * n)] for n in range(10, 30)])
    return start_run(
        user, design_for(user.workspace, [model_at(server)], wordings=WORDINGS, table=table, task="number")
    )


def test_they_are_shown_by_variant_and_settled_by_keyboard(user, doubtful):
    assert "The replies differ in form: 10 of 20 replies with Chatty" in user.text
    user.click("Settle them myself")
    assert "Chatty" not in user.text and "read as “777”, unsure" in user.text
    user.front.activateWindow()
    user.wait(user.front.isActiveWindow)
    for place in range(1, 11):
        user.see(f"Reply {place} of 10.")
        QTest.keyClick(user.front, Qt.Key.Key_R)
    user.see("You corrected 10 grades")
    assert "replies in doubt" not in user.text and "100.0% against 100.0% for Plain" in user.text


def test_a_model_reads_just_those_and_sees_neither_the_answer_nor_the_wording(user, server, doubtful):
    user.workspace.models.add("reader", model_at(server, "reader", price=Price(input=1, output=2)))
    user.click("Have a model read them")
    user.pick("Read by", "reader")
    assert "10 calls, for about $" in user.text and len(server.seen) == 40
    user.click("Read them")
    assert "100.0% against 100.0% for Plain" in user.text and "For 10 replies in doubt, a model" in user.text
    for seen in server.seen[40:]:
        right = re.search(r"I make it (\d+)", seen.text)[1]
        assert "friend" not in str(seen.body) and str(seen.body["messages"]).count(right) == 1
    assert len(server.seen) == 50 and user.workspace.runs.get(doubtful).spent > 0


def test_a_run_that_older_rules_graded_keeps_its_grades_until_it_is_graded_again(user, server, doubtful):
    workspace = user.workspace
    plan = plan_of(workspace.runs.get(doubtful))
    save_plan(workspace, doubtful, plan.but(readers=1))
    trials = list(workspace.reading.all(doubtful))
    workspace.scores.add([NewScore(trial.id, plan.main.key, Score("incorrect", 0)) for trial in trials])
    user.window.go("Home")
    user.window.go("Results", doubtful)
    user.settle()
    assert [mark.x for mark in user.charts()[0].marks] == [0, 0]
    user.click("Grade it again")
    assert [mark.x for mark in user.charts()[1].marks] == [1, 0.5]
    assert "earlier Tonebench" not in user.text and len(server.seen) == 40
