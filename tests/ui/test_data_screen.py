from dataclasses import replace

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from tests.support.experiments import add_dataset, arithmetic, write_csv
from workbench.datasets import Table, read_file
from workbench.datasets.public_sets import catalogue
from workbench.experiments.design import Design, designs


def rows(user):
    return list(user.workspace.datasets.rows(user.workspace.datasets.all()[-1].id))


def test_a_dropped_file_is_previewed_and_its_roles_can_be_changed(user, tmp_path):
    user.click("Data")
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(write_csv(tmp_path / "sums.csv", arithmetic(9)))])
    user.screen.dropEvent(
        QDropEvent(
            QPointF(), Qt.DropAction.CopyAction, dragged, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        )
    )
    user.settle()
    assert "In row 1 the right answer is “A: 17”" in user.text
    user.pick("Right answer", "topic")
    assert "names none of the options" in user.text
    user.pick("Task", "Give one of a few labels")
    user.click("Add to the workspace")
    dataset = user.workspace.datasets.all()[0].body
    assert (dataset.task, dataset.roles.target, dataset.roles.group) == ("label", "topic", None)


def test_an_ambiguous_file_names_the_cause_and_lets_the_user_choose(user, answers, tmp_path):
    (path := tmp_path / "lines.csv").write_text("text,more\nOne,two\nOne,two,three\nOne,two\n", encoding="utf-8")
    user.click("Data")
    answers.append(path)
    user.click("Import a file")
    assert "Row 3 has 3 cells" in user.text and not user.front.ok.isEnabled()
    user.pick("Separator", "None")
    assert "1 column" in user.text and user.front.ok.isEnabled()


def test_rows_can_be_pasted_typed_corrected_and_deleted(user):
    user.click("Data")
    QApplication.clipboard().setText("question\tanswer\nWho?\t007\nWhat?\tNA\n")
    user.menu("Other sources", "Paste")
    user.click("Add to the workspace")
    table = user.find("Rows")
    user.click("Add a row")
    QTest.keyClicks(cell := table.findChild(QPlainTextEdit), "Why?")
    QTest.keyClick(cell, Qt.Key.Key_Return)
    table.setCurrentIndex(table.rows.index(2, 1))
    QApplication.clipboard().setText("TRUE\nmore")
    user.screen.panel.paste()
    user.screen.panel.undo()
    user.settle()
    assert rows(user) == [["Who?", "007"], ["What?", "NA"], ["Why?", ""]]
    table.selectRow(0)
    user.menu("Edit", "Delete")
    assert len(rows(user)) == 2
    user.click("Undo")
    assert rows(user)[0] == ["Who?", "007"]


def test_a_failed_download_says_what_to_do(user, monkeypatch, dead_address, tmp_path):
    monkeypatch.setenv("TONEBENCH_CACHE", str(tmp_path))
    entry = catalogue()["arc-challenge"]
    monkeypatch.setitem(catalogue(), entry.key, replace(entry, remote=replace(entry.remote, url=dead_address)))
    user.click("Run a study")
    user.click("Does the usual advice work?")
    user.pick("Experiments", "Separation: ARC")
    user.click("Set them up")
    assert "Check your internet connection" in user.text and not designs(user.workspace).all()
    user.click("Cancel")
    user.window.go("Experiments", designs(user.workspace).add("From a file", Design(wanted_set="arc-challenge")))
    user.settle()
    assert "CC BY-SA 4.0" in user.text
    user.click("Download it")
    assert "Check your internet connection" in user.text and user.find("Download it")


def test_a_column_is_scored_with_a_histogram_and_an_export(user, answers, tmp_path):
    add_dataset(user.workspace, Table(["text"], [["Shut up and answer."], ["Could you help, please?"], [""]]))
    user.click("Data")
    user.click("Score politeness")
    assert sum(mark.y for mark in user.charts()[0].marks) == 2
    answers.append(tmp_path / "scores.csv")
    user.click("Export the scores…")
    assert [level[-6:] for level in read_file(tmp_path / "scores.csv").column("level")] == ["polite", "polite", ""]
