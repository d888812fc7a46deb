import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.experiments import add_dataset, arithmetic, model_at
from tests.support.stand_ins.faults import full_disk
from workbench.datasets import Table
from workbench.prompts import Template


@pytest.fixture
def editor(user):
    add_dataset(user.workspace, arithmetic(3))
    user.click("Prompts")
    user.click("New prompt")
    return user.find("User message")


def write(user, editor, text):
    editor.setPlainText(text)
    user.wait(lambda: user.workspace.templates.all()[0].body.user == text)
    user.settle()


def test_typing_saves_itself_and_moves_the_gauge_and_the_preview(user, editor):
    gauge = user.screen.studio.gauge
    write(user, editor, "Answer, you useless idiot. {{ question }}")
    rude = gauge.score
    write(user, editor, "😀 {{ question }} Could you please answer? Thanks!")
    assert gauge.score > 0.6 > 0.4 > rude
    assert any("Thanks" in each.cursor.selectedText() for each in editor.extraSelections())
    user.click("Next row")
    assert user.find("Preview").text == "😀 What is 1 + 18? Could you please answer? Thanks!"


def test_a_misspelt_field_is_marked_and_fixed_by_a_click(user, editor):
    write(user, editor, "Hi\n{{ qestion }}")
    assert "User message, line 2: The data has no field “qestion”. Did you mean “question”?" in user.text
    user.click("Fix")
    assert editor.text == "Hi\n{{ question }}"


def test_fields_are_inserted_by_click_and_completed_while_typing(user, editor):
    editor.clear()
    user.click("+ question")
    QTest.keyClicks(editor, " {{ op")
    QTest.keyClick(editor.completer.popup(), Qt.Key.Key_Return)
    assert editor.text == "{{ question }} {{ options }}"


def test_a_runaway_template_leaves_the_window_alive(user, editor):
    write(user, editor, "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}")
    assert "limit of 2 seconds" in user.text
    write(user, editor, "{{ question }}")
    assert user.find("Preview").text == "What is 0 + 17?"


def test_two_versions_are_compared_and_the_older_can_be_taken_back(user, editor):
    write(user, editor, "Pick one.")
    user.menu("Versions", "Keep")
    write(user, editor, "Pick one, please.")
    user.menu("Versions", "Compare")
    assert [each.cursor.selectedText() for each in user.find("Right text").extraSelections()] == [", please"]
    assert user.front.gauges[1].score > user.front.gauges[0].score
    user.click("Use this text")
    assert editor.text == "Pick one." and len(user.workspace.templates.versions(1)) == 2


@pytest.mark.parametrize("entry", ["Compare", "See version 1"])
def test_the_old_text_is_shown_although_the_present_one_is_the_last_version(user, editor, entry):
    for text in ("Pick one.", "Pick two."):
        write(user, editor, text)
        user.menu("Versions", "Keep")
    user.menu("Versions", entry)
    assert [user.find(f"{side} text").toPlainText() for side in ("Left", "Right")] == ["Pick one.", "Pick two."]


def test_a_rewrite_by_a_model_is_shown_for_approval(user, editor, server):
    server.answer = lambda seen: "Do not pick a wrong option."
    user.workspace.models.add("test-model", model_at(server))
    user.click("Make variants")
    user.pick("Recipes", "Say what to do: What not")
    assert not server.seen and not user.front.ok.isEnabled()
    user.click("Ask it")
    assert len(user.workspace.templates.all()) == 1
    user.click("Add 1 variant")
    assert editor.text.startswith("Do not pick a wrong option.\n\nQuestion: {{ question }}")


def test_deleting_can_be_undone(user, editor):
    user.click("Delete")
    assert "No saved prompts yet" in user.text
    user.click("Undo")
    assert editor.isVisible() and len(user.workspace.templates.all()) == 1


def test_an_offered_edit_gets_the_score_that_it_promised_and_can_be_undone(user, editor):
    write(user, editor, original := "Pick the right option, you idiot.\n{{ question }}")
    user.click("More polite")
    offer = user.text
    user.click("Remove “you idiot”")
    user.screen.flush()
    user.settle()
    assert editor.text == "Pick the right option.\n{{ question }}"
    assert f"{user.screen.studio.gauge.score:.2f}  neutral" in offer
    editor.undo()
    assert editor.text == original


def test_the_scorer_can_be_changed_and_code_gets_a_notice(user, editor):
    write(user, editor, "Shut up and answer.")
    ours = user.screen.studio.gauge.score
    user.menu("Scorer", "Lans")
    assert user.screen.studio.gauge.score != ours and user.desk.services.scorer.name == "strategies-1"
    write(user, editor, "def f(x):\n    return x + 1")
    assert user.screen.studio.gauge.score is None and "code alone" in user.text


def test_a_prompt_is_previewed_on_data_that_has_its_fields(user):
    add_dataset(user.workspace, arithmetic(3))
    add_dataset(user.workspace, Table(["text", "label"], [["Hello", "yes"]]), "Newer")
    user.workspace.templates.add("Quiz", Template(user="{{ question }}\n{{ options }}"))
    user.click("Prompts")
    assert user.find("Data for the preview").currentText() == "Sums" and "A: 17" in user.find("Preview").text


def test_an_edit_that_cannot_be_saved_stays_in_front_until_it_can(user, answers):
    long = "Long text. " * 3000
    user.workspace.templates.add("Other", Template(user="Hello."))
    user.click("Prompts")
    user.click("New prompt")
    editor, answers[:] = user.find("User message"), [False]  # asked whether to close without it
    with full_disk(user.workspace):
        editor.setPlainText(long)
        user.see("disk is full")
        user.pick("Prompts", "Other")
        user.click("Home")
        assert not user.window.close() and not answers
        assert editor.isVisible() and editor.text == long and user.find("Name").text() == "Prompt"
    user.click("Home")
    assert [each.body.user for each in user.workspace.templates.all()] == ["Hello.", long]
