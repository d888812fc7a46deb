"""Every control of our own, worked by presses and releases that go through its window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QStyle, QStyleOptionSpinBox, QTabBar, QToolTip

from tests.support import mouse
from tests.support.driving import start_run
from tests.support.experiments import add_dataset, arithmetic, design_for, model_at
from tests.support.stand_ins.judges import conversations
from ui.charts.chart import Chart
from ui.frame.help import HelpWindow
from ui.screens.results.cards.finding import Sentence
from ui.widgets.basics import STRETCH, button, column, holding, label, menu_button, scrolling
from ui.widgets.forms.budget import dollars
from ui.widgets.inputs import Checklist, Number, Picker, checkbox
from ui.widgets.library import Library, TwoLineList
from ui.widgets.notices import Banner, JobBar
from ui.widgets.tables import TextTable
from ui.widgets.tabs import Tabs
from ui.window import PLACES
from workbench.experiments.design import designs
from workbench.prompts import Template
from workbench.reports.text.terms import TERMS
from workbench.system.progress import Progress

UP = QStyle.SubControl.SC_SpinBoxUp
DOWN = QStyle.SubControl.SC_SpinBoxDown
FRUIT = [("a", "Apple"), ("b", "Banana"), ("c", "Cherry")]
ALONG_A_LINE = {"edge": 2, "box": 14, "name": 45, "far end": 350}


class Calls:
    """An action that counts how often it is called."""

    def __init__(self):
        self.count = 0

    def __call__(self):
        self.count += 1


@pytest.fixture
def calls():
    return Calls()


@pytest.fixture
def show(qtbot):
    """Puts controls in a window, below a field that has the focus."""
    windows = []

    def show(*controls):
        field = QLineEdit()
        window = holding(column(field, *controls, STRETCH))
        windows.append(window)
        qtbot.addWidget(window)
        window.resize(400, 400)
        window.show()
        activate(window)
        field.setFocus()

    return show


def activate(window):
    assert QTest.qWaitForWindowExposed(window)
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)


def press_key(widget, key):
    QTest.keyClick(mouse.window_of(widget), key)


def named(parent, name):
    children = parent.findChildren(QPushButton)
    return next(each for each in children if each.isVisible() and each.accessibleName() == name)


def choose_from_menu(opener, text):
    mouse.click(opener)
    click_entry(text)


def click_entry(text):
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(text))
    mouse.click(menu, menu.actionGeometry(action).center())


def choose_from_picker(picker, line):
    mouse.click(picker)
    assert picker.view().isVisible()
    place = mouse.middle_of_line(picker.view(), line)
    QTest.mouseMove(*mouse.aim(picker.view().viewport(), place))
    mouse.click(picker.view().viewport(), place)
    assert not picker.view().isVisible()


def click_arrow(number, arrow):
    option = QStyleOptionSpinBox()
    number.initStyleOption(option)
    box = number.style().subControlRect(QStyle.ComplexControl.CC_SpinBox, option, arrow, number)
    mouse.click(number, box.center())


def click_tab(bar, index):
    mouse.click(bar, bar.tabRect(index).center())


def place_on_line(checklist, line, part):
    return QPoint(ALONG_A_LINE[part], mouse.middle_of_line(checklist, line).y())


@pytest.fixture
def checklist(show, calls):
    made = Checklist("Fruit", calls)
    made.offer(FRUIT, ["a"])
    show(made)
    return made


@pytest.mark.parametrize("part", ALONG_A_LINE)
def test_a_click_on_a_checklists_line_toggles_it_once(checklist, calls, part):
    for clicks, (line, ticked) in enumerate([(0, []), (1, ["b"]), (0, ["a", "b"]), (1, ["a"])], 1):
        mouse.click(checklist.viewport(), place_on_line(checklist, line, part))
        assert checklist.ticked == ticked
        assert calls.count == clicks


def test_a_checklists_box_works_after_a_click_on_a_name(checklist):
    mouse.click(checklist.viewport(), place_on_line(checklist, 0, "name"))
    mouse.click(checklist.viewport(), place_on_line(checklist, 1, "box"))
    assert checklist.ticked == ["b"]


@pytest.mark.parametrize("part", ["box", "name"])
def test_a_double_click_on_a_checklists_line_toggles_it_twice(checklist, calls, part):
    mouse.double_click(checklist.viewport(), place_on_line(checklist, 0, part))
    assert checklist.ticked == ["a"]
    assert calls.count == 2


def test_a_right_click_or_a_click_below_the_lines_ticks_nothing(checklist, calls):
    for part in ALONG_A_LINE:
        mouse.click(checklist.viewport(), place_on_line(checklist, 0, part), mouse.RIGHT)
    mouse.click(checklist.viewport(), checklist.viewport().rect().bottomLeft() + QPoint(14, -3))
    assert checklist.ticked == ["a"]
    assert calls.count == 0


def test_the_space_bar_toggles_the_line_that_was_clicked(checklist, calls):
    mouse.click(checklist.viewport(), place_on_line(checklist, 2, "box"))
    press_key(checklist, Qt.Key.Key_Space)
    assert checklist.ticked == ["a"]
    assert calls.count == 2


def test_a_picker_reports_an_entry_only_if_it_is_another(show, calls):
    picker = Picker("Fruit", calls, FRUIT)
    show(picker)
    for _ in range(2):
        choose_from_picker(picker, 2)
        assert picker.value == "c"
        assert calls.count == 1


def test_a_numbers_arrows_step_within_its_range(show, calls):
    number = Number(1, 3, calls)
    show(number)
    for arrow, wanted in [(DOWN, 1), (UP, 2), (UP, 3), (UP, 3), (DOWN, 2)]:
        click_arrow(number, arrow)
        assert number.number == wanted
    assert calls.count == 3


@pytest.mark.parametrize(("low", "high", "decimals", "second"), [(1, 9, 0, 2), (0, 2, 2, 0.1), (0, 10**6, 4, 1)])
def test_a_numbers_arrows_lead_from_blank_to_its_lowest_and_back(show, low, high, decimals, second):
    number = Number(low, high, decimals=decimals, blank="No limit", unit="units")
    show(number)
    for arrow, wanted in [(DOWN, None), (UP, low), (UP, second), (DOWN, low), (DOWN, None)]:
        click_arrow(number, arrow)
        assert number.number == wanted
    assert number.text() == "No limit"


def test_the_down_arrow_does_not_turn_a_small_budget_into_no_limit(show):
    budget = dollars()
    budget.put(0.5)
    show(budget)
    click_arrow(budget, DOWN)
    assert budget.number == 0


def test_a_blank_number_takes_digits_after_a_click_and_stays_blank_without_them(show, calls):
    number = Number(0, 99, calls, blank="No limit", unit="calls")
    elsewhere = QLineEdit()
    show(number, elsewhere)
    mouse.click(number)
    assert "No limit" not in number.text()
    mouse.click(elsewhere)
    assert number.text() == "No limit"
    assert calls.count == 0
    mouse.click(number)
    press_key(number, Qt.Key.Key_7)
    mouse.click(elsewhere)
    assert number.number == 7
    assert calls.count == 1


def test_a_checkbox_toggles_by_its_box_and_by_its_words(show, calls):
    box = checkbox("Shuffle the options", calls)
    show(box)
    mouse.click(box)
    assert box.isChecked()
    mouse.click(box, QPoint(50, box.height() // 2))
    assert not box.isChecked()
    mouse.click(box, button=mouse.RIGHT)
    assert calls.count == 2


def test_a_button_acts_on_a_left_click_while_it_is_enabled(show, calls):
    go = button("Go", calls)
    show(go)
    mouse.click(go)
    mouse.click(go, button=mouse.RIGHT)
    go.setEnabled(False)
    mouse.click(go)
    assert calls.count == 1


def test_a_button_far_down_a_page_is_reached(show, calls):
    go = button("Go", calls)
    show(scrolling(column(label("Line\n" * 100), go)))
    mouse.click(go)
    assert calls.count == 1


def test_a_menu_button_runs_the_entry_that_is_clicked(show, calls):
    more = menu_button("More", lambda: [("First", pytest.fail), None, ("Second", calls)])
    show(more)
    for _ in range(2):
        choose_from_menu(more, "Second")
    assert calls.count == 2
    assert not more.menu().isVisible()


def test_a_tab_brings_its_page_to_the_front(show, calls):
    pages = {"One": label("First"), "Two": label("Second")}
    tabs = Tabs(pages, calls)
    show(tabs)
    for _ in range(2):
        click_tab(tabs.findChild(QTabBar), 1)
    assert tabs.current == "Two"
    assert [page.isVisible() for page in pages.values()] == [False, True]
    assert calls.count == 1


def test_a_two_line_list_follows_the_click(show):
    listed = TwoLineList("Backups")
    listed.fill([(f"Backup {number}", "Detail") for number in range(30)], 0)
    show(listed)
    mouse.click_line(listed, 25)
    assert listed.currentRow() == 25


def test_a_library_announces_a_click_and_keeps_a_name_typed_just_before(show, calls, workspace):
    for name in ("Old", "New"):
        workspace.templates.add(name, Template(user="Hello."))
    library = Library("Prompts", workspace.templates, lambda template: template.user, Banner())
    library.reload()
    library.chosen.connect(calls)
    show(library.name_field, library)
    mouse.click(library.name_field)
    QTest.keyClicks(library.name_field, "est")
    mouse.click_line(library, 1)
    assert [entry.name for entry in workspace.templates.all()] == ["Old", "Newest"]
    assert library.entry.name == library.name_field.text() == "Old"
    assert calls.count == 1


@pytest.mark.parametrize(("whole_rows", "copied"), [(False, "4"), (True, "3\t4")])
def test_a_table_selects_what_is_clicked(show, whole_rows, copied):
    table = TextTable("Numbers", whole_rows=whole_rows)
    table.show_rows(["Left", "Right"], [["1", "2"], ["3", "4"]])
    show(table)
    mouse.click_line(table, 1, 1)
    table.copy()
    assert QApplication.clipboard().text() == copied


def test_a_banner_goes_with_its_action_or_when_dismissed(show, calls):
    banner = Banner()
    show(banner)
    for name in ("Undo", "Dismiss"):
        banner.note("Deleted.", ("Other", pytest.fail), ("Undo", calls))
        QApplication.processEvents()
        mouse.click(named(banner, name))
        assert banner.isHidden()
        assert calls.count == 1


def test_a_job_bar_cancels_its_job(show, qtbot):
    bar = JobBar()
    progress = Progress()
    show(bar)
    bar.watch(progress)
    qtbot.waitUntil(bar.isVisible)
    mouse.click(named(bar, "Cancel"))
    assert progress.cancelled


def test_a_term_in_a_sentence_explains_itself(show):
    term = next(iter(TERMS))
    sentence = Sentence(f"{term} comes first.", set())
    show(sentence)
    followed = []
    sentence.linkActivated.connect(followed.append)
    mouse.click(sentence, QPoint(5, sentence.height() // 2))
    assert followed == [term]
    assert TERMS[term][:20] in QToolTip.text()
    QToolTip.hideText()


def test_the_sidebar_leads_to_every_screen_wide_or_narrow(user):
    for width in (1280, 1000):
        user.window.resize(width, 720)
        user.settle()
        for name in PLACES:
            user.click(name)
            assert type(user.screen).__name__ == f"{name}Screen"
            assert named(user.window, name).isChecked()


def test_the_menu_bar_leads_to_a_screen(user):
    bar = user.window.menuBar()
    view = next(action for action in bar.actions() if action.text() == "&View")
    mouse.click(bar, bar.actionGeometry(view).center())
    click_entry("Models")
    assert type(user.screen).__name__ == "ModelsScreen"


def test_the_manual_turns_to_the_page_that_is_clicked(user):
    user.click("Help")
    manual = user.window.findChild(HelpWindow)
    mouse.click_line(manual.contents, 3)
    assert manual.reader.toPlainText().startswith(manual.contents.item(3).text())


def test_a_tile_takes_a_click_on_its_words_and_a_dialog_its_cancel(user):
    user.click("Run a study")
    tile = user.find("Does the usual advice work?")
    mouse.click(tile, tile.layout().itemAt(0).geometry().center())
    assert user.find("Set them up")
    user.click("Cancel")
    assert user.front is user.window


def test_a_model_that_is_unticked_by_its_box_is_not_run(user, server):
    models = [model_at(server, name) for name in ("cheap", "costly")]
    designs(user.workspace).add("Sums", design_for(user.workspace, models, items=4))
    user.click("Experiments")
    library = user.find("Experiments", Library)
    mouse.double_click(library.viewport(), mouse.middle_of_line(library, 0))
    user.settle()
    click_tab(user.find("Steps"), 2)
    user.settle()
    listed = user.find("Models", Checklist)
    costly = listed.row(listed.findItems("costly", Qt.MatchFlag.MatchStartsWith)[0])
    mouse.click(listed.viewport(), place_on_line(listed, costly, "box"))
    for name in ("Next", "Next", "Launch"):
        user.click(name)
    assert {seen.body["model"] for seen in server.seen} == {"cheap"}


def test_a_charts_mark_leads_to_its_trials_and_its_export_button_does_not(user, server):
    start_run(user, design_for(user.workspace, [model_at(server)], items=6))
    chart = user.find("Accuracy by wording", Chart)
    choose_from_menu(named(chart, "Export"), "Copy the picture")
    assert not QApplication.clipboard().image().isNull()
    spot, _ = chart.drawing.spots[1]
    place = chart.mapFromScene(chart.drawing.plot.vb.mapViewToScene(spot.center()))
    mouse.click(chart.viewport(), place, mouse.RIGHT)
    assert chart.isVisible()
    mouse.click(chart.viewport(), place)
    user.settle()
    assert "6 replies" in user.text
    assert user.find("Variant").currentText() == "Polite"


def test_a_chip_and_a_completion_write_into_the_editor_that_was_clicked(user):
    add_dataset(user.workspace, arithmetic(3))
    user.click("Prompts")
    user.click("New prompt")
    activate(user.window)
    editor = user.find("System message")
    mouse.click(editor.viewport())
    user.click("+ question")
    assert editor.hasFocus()
    QTest.keyClicks(editor, " {{ op")
    mouse.click_line(editor.completer.popup(), 0)
    assert editor.text == "{{ question }} {{ options }}"


def test_a_datasets_cells_headings_and_options_are_changed_by_mouse(user):
    id = add_dataset(user.workspace, arithmetic(3))
    user.click("Data")
    activate(user.window)
    table = user.find("Rows")
    mouse.double_click(table.viewport(), mouse.middle_of_line(table, 0, 1))
    QTest.keyClicks(user.find("Cell"), "Why?")
    mouse.click_line(table, 2, 0)
    assert user.workspace.datasets.page(id, 0, 1)[0][1] == "Why?"

    choose_from_menu(user.find("Options"), "D")
    user.settle()
    assert user.workspace.datasets.get(id).body.roles.options == ("A", "B", "C")

    header = table.horizontalHeader()
    mouse.double_click(header.viewport(), QPoint(header.sectionViewportPosition(1) + 20, 10))
    assert user.front is not user.window
    assert user.find("Name").text() == "question"


def test_a_ladder_is_reviewed_and_ranked_by_mouse(user):
    add_dataset(user.workspace, conversations(1), "Planets")
    for name in ("Studies", "Tone", "Build a ladder", "Build"):
        user.click(name)
    mouse.click_line(user.find("Wordings"), 1, 5)
    user.click("Keep as it is")
    rung = user.workspace.ladders.cells(1)[1].rungs[4]
    assert rung.locked
    assert user.find("Wording").text == rung.text

    click_tab(user.find("Parts"), 2)
    user.click("Make a survey")
    user.click("Make the survey")
    choose_from_menu(user.find("Add answers"), "Rank here")
    user.settle()
    for pickers in user.front.ranks:
        for rank, picker in enumerate(pickers, 1):
            choose_from_picker(picker, rank)
    user.click("Finish")
    assert "1 person" in user.text
