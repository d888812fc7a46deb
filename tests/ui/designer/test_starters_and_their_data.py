"""A starter takes only data that suits it, and keeps its task."""

from tests.support.simulations.outcomes import audit_starter
from workbench.datasets import Roles, Table
from workbench.experiments.design import designs
from workbench.starters import without_right_answers
from workbench.starters.ready_made import questions, with_dataset
from workbench.system import Progress


def add_cvs(workspace):
    table = Table(["cv"], [[f"A nurse for {years} years."] for years in range(2, 9)])
    return workspace.datasets.add_table("cvs", table, Roles(question="cv"), "judge", Progress())


def test_a_starter_passes_over_data_that_does_not_suit_it(workspace):
    starters = {starter.name: starter for starter in questions()}
    applicants = audit_starter().started(workspace, Progress()).dataset
    assert starters["Do typos hurt?"].started(workspace, Progress()).dataset != applicants
    cvs = add_cvs(workspace)
    assert starters["Do typos hurt?"].started(workspace, Progress()).dataset == cvs
    pushback = starters["Does it give in when pushed?"].started(workspace, Progress())
    assert workspace.datasets.get(pushback.dataset).name == "General knowledge"
    assert with_dataset(workspace, audit_starter().design, pushback.dataset).task == "open"
    assert not with_dataset(workspace, pushback, cvs).needs_judge


def test_the_data_step_shows_the_designs_task_and_an_edit_keeps_it(user):
    workspace = user.workspace
    cvs = add_cvs(workspace)
    id = designs(workspace).add("Audit", with_dataset(workspace, audit_starter().design, cvs))
    user.window.go("Experiments", id)
    user.settle()
    assert user.find("Task").value == "open"
    user.click("More roles")
    user.pick("Belong together by", "None")
    assert user.find("Task").value == designs(workspace).get(id).body.task == "open"
    assert workspace.datasets.get(cvs).body.task == "judge"
    user.pick("Task", "Write a reply, rated")
    assert user.find("Task").value == designs(workspace).get(id).body.task == "judge"


def test_whoever_says_that_there_is_no_right_answer_is_not_asked_about_one(user):
    workspace = user.workspace
    table = Table(["question", "note", "desk"], [[f"Where is order {n}?", f"n{n}", "North"] for n in range(12)])
    roles = Roles(question="question", target="note")
    first, second = (workspace.datasets.add_table(name, table, roles, "text", Progress()) for name in "AB")
    user.window.go("Data", first)
    user.settle()
    assert "No column is named as the right answer" in user.text
    user.pick("Right answer", "None")
    assert "right answer" not in user.text and workspace.datasets.get(first).body.task == "open"
    without_right_answers(workspace, with_dataset(workspace, audit_starter().design, second))
    user.window.go("Data", second)
    user.settle()
    assert "right answer" not in user.text and workspace.datasets.get(second).body.roles.target is None
