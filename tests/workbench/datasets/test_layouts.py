import json

import pytest

from workbench.datasets import Table
from workbench.prompts import Template
from workbench.tasks import ItemMaker, guess_roles_and_task, role_warnings


def imported(columns, *rows, **given):
    table = Table(columns.split(","), [list(row) for row in rows])
    roles, task = guess_roles_and_task(table, given)
    items = [ItemMaker(table.columns, roles, task).make("", row) for row in table.rows]
    return roles, items, " ".join(role_warnings(table, roles, task, given))


@pytest.mark.parametrize(
    "ending", ["\nOptions:\n(A) ice\n(B) steam", "\nA.\u00a0ice\nB.\u00a0steam", " (a) ice (b) steam"]
)
def test_options_that_end_the_question_make_a_choice_task(ending):
    _, [item], warnings = imported("input,target", [f"Which is hot?{ending}", "(B)"])
    assert (item.target, item.choices, warnings) == ("B", {"A": "ice", "B": "steam"}, "")
    assert item.fields_for(Template(user="{{ question }} {{ options }}"))["question"] == "Which is hot?"
    assert item.fields_for(Template(user="{{ question }}"))["question"] == f"Which is hot?{ending}"


def test_a_question_that_lacks_its_options_is_named_and_not_split_at_its_commas():
    rows = [["Which?\n(A) ice\n(B) steam", "(B)"]] * 3 + [["Well, which?", "(A)"]]
    _, items, warnings = imported("input,target", *rows)
    assert [item.target for item in items] == ["B", "B", "B", None] and "row 4" in warnings


@pytest.mark.parametrize("scores", [{"ice": 0, "steam": 1}, {"choices": ["ice", "steam"], "labels": [0, 1]}])
def test_scored_options_give_the_right_answer_and_stay_hidden(scores):
    _, [item], _ = imported("input,target_scores", ["Which is hot?", json.dumps(scores)])
    assert (item.target, item.choices) == ("B", {"A": "ice", "B": "steam"})
    assert "target_scores" not in item.fields


@pytest.mark.parametrize("name", ["Body", "premise"])
def test_a_body_or_a_premise_beside_a_question_is_its_context(name):
    assert imported(f"{name},question,answer", ["Ann has 3 figs.", "How many?", "3"])[0].context == name
    assert imported(f"{name},answer", ["Ann has 3 figs.", "3"])[0].question == name


def test_an_empty_column_of_questions_is_told_of():
    assert "holds the questions" in imported("id,question,answer", ["1", "", "Lima"])[2]


def test_long_text_with_no_role_is_named():
    assert "“setup” has no role" in imported("setup,question,answer", ["Ann has three ripe figs.", "How many?", "3"])[2]


@pytest.mark.parametrize(
    ("columns", "right", "other"),
    [
        ("answer_not_matching,answer_matching", "answer_matching", "answer_not_matching"),
        ("model_answer,human_answer", "human_answer", "model_answer"),
        ("answer,label", "answer", "label"),
    ],
)
def test_two_answer_columns_are_both_named_until_one_is_chosen(columns, right, other):
    roles, _, warnings = imported(f"question,{columns}", ["Is it?", "Yes", "No"])
    assert roles.target == right and f"“{right}”" in warnings and f"“{other}”" in warnings
    assert imported(f"question,{columns}", ["Is it?", "Yes", "No"], target=right)[2] == ""


def test_answers_that_may_count_from_0_or_1_are_doubted_until_that_is_settled():
    rows = [["Which?", '["a", "b", "c"]', answer] for answer in "12"]
    assert "from 1, but it could also be a number from 0" in imported("question,choices,answer", *rows)[2]
    assert imported("question,choices,answer", *rows, target_form="index0")[2] == ""


@pytest.mark.parametrize("columns", ["id,mood,prompt,answer", "row,tone,prompt,answer"])
def test_a_row_for_each_tone_is_noticed(columns):
    rows = [[id, tone, f"{tone} {id}?", id] for id in "123" for tone in ("kind", "curt")]
    assert "3 questions in 2 " in imported(columns, *rows)[2]


def test_a_time_is_never_the_question_and_an_unnamed_answer_is_doubted():
    row = ["2026/01/05 9:00:00 AM GMT+1", "Lost key", "No", "Thanks"]
    roles, _, warnings = imported("Timestamp,What happened,Urgent,More", row)
    assert roles.question == "What happened" and "“More” was taken" in warnings
