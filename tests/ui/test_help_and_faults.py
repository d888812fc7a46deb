import sys
import threading

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.support.stand_ins.faults import full_disk
from ui.frame.help import HelpWindow
from ui.problems import catch_everything
from ui.window import SCREENS
from workbench import __version__
from workbench.providers.keys import checked


def choose(user, text):
    menus = [action.menu() for action in user.window.menuBar().actions()]
    next(action for menu in menus for action in menu.actions() if action.text().replace("&", "") == text).trigger()
    user.settle()


def test_help_opens_at_the_page_for_each_screen(user):
    for name in SCREENS:
        user.window.go(name)
        user.click("Help")
        title = user.window.findChild(HelpWindow).reader.toPlainText().partition("\n")[0]
        assert (name if name != "Home" else "First steps") in title


def test_the_manual_follows_links_and_can_be_searched(user):
    user.click("Help")
    manual = user.window.findChild(HelpWindow)
    manual.reader.anchorClicked.emit(QUrl("command-line.md#exported-trials"))
    assert manual.contents.currentItem().text() == "The command line" and manual.reader.verticalScrollBar().value()
    QTest.keyClicks(manual.search, "mcnemar")
    assert manual.contents.currentItem().text() == "Methods" and manual.reader.extraSelections()


def test_about_has_the_version_qts_terms_and_each_librarys_licence(user):
    choose(user, "About Tonebench")
    assert __version__ in user.text
    text = user.find("Licence").text
    assert (
        "GNU LESSER GENERAL PUBLIC LICENSE" in text and "GNU GENERAL PUBLIC LICENSE" in text and "source code" in text
    )
    for name, words in (("Jinja2", "Pallets"), ("Python 3", "PYTHON SOFTWARE FOUNDATION")):
        user.pick("Parts", name)
        assert words in user.find("Licence").text


@pytest.mark.qt_no_exception_capture
def test_a_bug_keeps_what_was_just_typed_and_offers_details_without_the_key(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    catch_everything(user.window, user.window.flush)
    user.click("Prompts")
    user.click("New prompt")
    QTest.keyClicks(user.find("User message"), "Half a thought")
    sys.excepthook(None, ValueError(f"bad header {checked('sk-very-secret-0123456789')}"), None)
    assert user.workspace.templates.all()[0].body.user == "Half a thought"
    box = user.window.findChild(QMessageBox, "bug")
    next(each for each in box.buttons() if each.text() == "Copy details").click()
    details = QApplication.clipboard().text()
    assert "ValueError: bad header" in details and __version__ in details and "secret" not in details


def test_a_menu_entry_for_another_screen_waits_for_an_edit_that_cannot_be_saved(user, answers):
    user.click("Prompts")
    user.click("New prompt")
    editor = user.find("User message")
    with full_disk(user.workspace):
        editor.setPlainText("Long text. " * 3000)
        choose(user, "Import data…")
        assert editor.isVisible()
        assert "disk is full" in user.text


def test_a_menu_entrys_problem_is_shown_in_the_windows_banner(user, answers):
    answers.append(user.workspace.path)
    choose(user, "New workspace…")
    assert "never replaces one" in user.window.banner.text


def test_a_workspace_that_macos_hands_over_at_launch_wins_over_the_last_one(user, qapp, tmp_path):
    qapp.file_opened.connect(user.window.workspaces.open)
    user.window.workspaces.open(tmp_path / "last.tonebench")
    qapp.sendEvent(qapp, QFileOpenEvent(str(tmp_path / "clicked.tonebench")))
    user.wait(lambda: user.desk and user.workspace.path.stem == "clicked")
    user.settle()
    assert user.workspace.path.stem == "clicked"
