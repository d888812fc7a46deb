import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from tests.support.auditing import controls, faults
from tests.support.driving import start_run
from tests.support.experiments import design_for, model_at
from ui.window import PLACES

Key = Qt.Key


@pytest.fixture
def press(user):
    user.window.activateWindow()
    user.wait(user.window.isActiveWindow)

    def press(key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(QApplication.focusWidget() or user.window, key, modifier)
        user.settle()

    return press


def tab_to(press, name):
    for _ in range(60):
        if QApplication.focusWidget().accessibleName() == name:
            return
        press(Key.Key_Tab)
    pytest.fail(f"Tab never came to {name}")


def test_tab_visits_every_control_of_every_screen(user, press, server):
    start_run(user, design_for(user.workspace, [model_at(server)]))
    user.workspace.models.add("Mine", model_at(server))
    user.workspace.templates.add("Mine", design_for(user.workspace, []).variants[0].template)
    for number, name in enumerate(PLACES, 1):
        press(getattr(Key, f"Key_{number}"), Qt.KeyboardModifier.ControlModifier)
        assert type(user.screen).__name__ == f"{name}Screen"
        wanted = {each for each in controls(user.window) if each.isEnabled() and user.screen.isAncestorOf(each)}
        assert wanted
        for _ in range(3 * len(wanted) + 10):
            press(Key.Key_Tab)
            wanted.discard(QApplication.focusWidget())
        assert not [each.accessibleName() for each in wanted], name


def test_a_charts_marks_lead_to_their_trials_by_keyboard(user, press, server):
    start_run(user, design_for(user.workspace, [model_at(server)]))
    tab_to(press, "Accuracy by wording")
    press(Key.Key_Down)
    press(Key.Key_Return)
    assert "20 replies" in user.text and user.find("Variant").currentText() == "Polite"


def test_a_dialog_starts_at_its_first_field_and_enter_confirms_it(user, press, server):
    run = start_run(user, design_for(user.workspace, [model_at(server)]))
    user.menu("More", "Rename")
    QTest.keyClicks(user.front.focusWidget(), "Pilot")
    QTest.keyClick(user.front.focusWidget(), Key.Key_Return)
    user.settle()
    assert user.workspace.runs.get(run).name == "Pilot" and user.find("Run").currentText().startswith("Pilot")


def test_the_audit_notices_a_control_with_no_name_or_no_way_to_it(user):
    stray = QPushButton(user.screen)
    stray.show()
    assert "no accessible name" in next(faults(user.window))
    stray.setText("Stray")
    assert list(faults(user.window)) == ["Tab does not lead to Stray"]
    stray.hide()


def test_the_focus_stays_in_the_screen_when_its_button_goes_away(user, press):
    user.window.go("Experiments")
    tab_to(press, "New experiment")
    press(Key.Key_Return)
    tab_to(press, "Next")
    for _ in range(4):
        press(Key.Key_Return)
    press(Key.Key_Tab)
    assert QApplication.focusWidget().accessibleName() == "Items"


def test_the_arrow_keys_move_through_the_sidebar(user, press):
    tab_to(press, "Home")
    for name in ("Prompts", "Data"):
        press(Key.Key_Down)
        assert type(user.screen).__name__ == f"{name}Screen" and QApplication.focusWidget().accessibleName() == name
