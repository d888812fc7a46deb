"""From a plan to a Word document and a package, and from that package to another model, by clicks."""

import re

import docx

from tests.support.driving import start_run
from tests.support.experiments import model_at
from tests.support.scenarios.kinds_of_runs import KINDS, save_package, sums
from workbench.experiments.design import designs
from workbench.experiments.plan import plan_of


def text_of(path):
    return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)


def test_a_study_is_registered_written_up_packed_and_run_again_elsewhere(user, server, answers, tmp_path):
    user.window.go("Experiments", designs(user.workspace).add("Sums", sums(user.workspace, server, items=12)))
    user.screen.designer.go(4)
    user.settle()
    assert user.find("Save a plan to preregister…").parent() is user.find("Launch").parent()
    user.click("Save a plan to preregister…")
    user.click("Save")
    user.see("no hypothesis yet")
    user.type("Hypothesis", "Please helps.")
    user.click("Save")
    user.see("Choose what you expect of the test of H1")
    user.pick("I expect", "Accuracy is higher with “Polite”")
    user.click("Add a hypothesis")
    user.click("Remove this hypothesis")
    answers.append(tmp_path / "plan.docx")
    user.click("Save")
    user.see("the design matches it")
    assert "H1: Please helps. Its test: Accuracy is higher" in text_of(tmp_path / "plan.docx") and not server.seen
    assert "The planned sample of 12 items has a power of" in text_of(tmp_path / "plan.docx")
    user.type("Items", "10")
    user.see("as the report will say: Sample.")
    user.click("Launch")
    assert user.text.count("H1 (") == 1 and "H1:" not in user.text
    assert re.search("design fingerprint [0-9a-f]{8}…", user.text)

    answers += [tmp_path / "paper.docx", tmp_path / "wide.csv", tmp_path / "run.zip"]
    user.menu("Save as", "Word document")
    user.see("Saved paper.docx")
    assert "Sample was changed" in text_of(tmp_path / "paper.docx")
    assert "than with “Plain”) was not supported" in text_of(tmp_path / "paper.docx")
    assert "Manipulation Check" in text_of(tmp_path / "paper.docx")
    user.menu("Save as", "A row for each item")
    user.see("wide codebook.csv beside it")
    user.menu("Save as", "Package")
    assert "Sums: 10 rows" in user.text and "Left out: 2 rows" in user.text and "no licence" in user.text
    user.click("Save")
    user.see("Saved run.zip, with its data")

    user.window.workspaces.open(tmp_path / "other.tonebench")
    user.wait(lambda: user.desk and user.workspace.path.stem == "other")
    user.workspace.models.add("newer-model", model_at(server, "newer-model"))
    server.seen.clear()
    answers.append(tmp_path / "run.zip")
    next(each for each in user.window.menuBar().actions()[0].menu().actions() if "package" in each.text()).trigger()
    user.settle()
    user.click("The finding in full")
    assert "No model was called" in user.text and "Polite scored" in user.text and not server.seen
    user.click("Run it on another model")
    user.pick("Models", "newer-model")
    user.click("Next")
    user.click("Next")
    user.click("Launch")
    assert [seen.body["model"] for seen in server.seen] == ["newer-model"] * 20
    assert plan_of(user.workspace.runs.all()[0]).registration is None


def test_every_view_of_a_package_without_its_data_shows_and_a_damaged_one_is_refused(user, server, answers, tmp_path):
    id = start_run(user, KINDS["several measures"](user.workspace, server))
    answers.append(tmp_path / "run.zip")
    user.menu("Save as", "Package")
    user.click("Include the data, with the prompts and replies")
    user.click("Save")
    user.see("without its data")
    answers.append(tmp_path / "run.zip")
    user.menu("More", "Open a package")
    assert "It came without its data" in user.text and user.screen.results.run.id != id
    for view in user.look_at_every_view():
        assert "Where is my parcel" not in user.text, view
    (tmp_path / "cut.zip").write_bytes(save_package(user.workspace, id, tmp_path / "whole.zip").read_bytes()[:-99])
    answers.append(tmp_path / "cut.zip")
    user.menu("More", "Open a package")
    assert "cut.zip is damaged" in user.text and len(user.workspace.runs.all()) == 2
