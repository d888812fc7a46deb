"""The Bin screen, and Ctrl+Z."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from workbench.prompts import Template


def names(user):
    return [entry.name for entry in user.workspace.templates.all()]


def test_the_first_of_two_deleted_things_is_restored_and_the_bin_is_emptied(user, answers):
    for name in ("Older", "Newer"):
        user.workspace.templates.add(name, Template(user=name))
    user.click("Prompts")
    user.click("Delete")
    user.click("Delete")
    user.click("Bin")
    table = user.find("What was deleted")
    assert [list(table.rows.cells(row)[:2]) for row in range(2)] == [["Older", "Prompt"], ["Newer", "Prompt"]]
    table.selectRow(1)
    user.click("Restore")
    assert "Restored “Newer”" in user.text and names(user) == ["Newer"]
    answers.append(True)
    user.click("Empty the bin…")
    assert "The bin is empty" in user.text
    user.click("Prompts")
    assert "Undo" not in [button.text() for button in user.all(QPushButton)] and names(user) == ["Newer"]


def test_ctrl_z_takes_back_typing_first_and_then_what_the_banner_offers(user):
    def undo():
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        user.settle()

    for name in ("Older", "Newer"):
        user.workspace.templates.add(name, Template(user=name))
    user.window.activateWindow()
    user.wait(user.window.isActiveWindow)
    user.click("Prompts")
    user.click("Delete")
    user.find("Prompts").setFocus()
    undo()
    assert names(user) == ["Older", "Newer"]

    user.click("Delete")
    field = user.screen.library.name_field
    field.setFocus()
    field.end(False)
    QTest.keyClicks(field, "x")
    undo()
    assert field.text() == "Older" and names(user) == ["Older"]
    undo()
    assert names(user) == ["Older", "Newer"]


def test_ctrl_a_selects_every_line_and_all_are_restored_at_once(user):
    for name in ("One", "Two", "Three"):
        user.workspace.templates.delete(user.workspace.templates.add(name, Template(user=name)))
    user.click("Bin")
    QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    user.click("Restore")
    assert "Restored 3 things." in user.text and sorted(names(user)) == ["One", "Three", "Two"]
