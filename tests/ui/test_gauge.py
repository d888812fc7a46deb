from PySide6.QtWidgets import QApplication

from tests.support import mouse
from tests.support.experiments import model_at
from ui.widgets.texts.difference import Difference
from workbench.prompts import Template

RULES = "You answer a shop's customers.\n- Never promise a refund.\n- Keep to 80 words.\n" * 8


def open_prompt(user, /, **template):
    id = user.workspace.templates.add("Desk", Template(**template))
    user.window.go("Prompts", id)
    user.settle()
    return user.screen.studio


def test_the_strip_leads_to_an_insult_and_its_removal_is_shown_in_place(user):
    studio = open_prompt(user, system=f"{RULES}Sign as <b>Lumo</b>, you idiot.\n{RULES}", user="{{ question }}")
    strip = studio.gauge.strip
    [insult] = strip.marked
    mouse.click(strip, strip.box_of(insult).center().toPoint())
    assert studio.system.textCursor().selectedText() == "Sign as <b>Lumo</b>, you idiot."
    user.click("More polite")
    first = user.all(Difference)[0]
    assert [text for change, text in first.pieces if change == "removed"] == [", you idiot"]
    assert "&lt;b&gt;" in first.text()
    user.click("Remove “you idiot”")
    user.wait(lambda: studio.gauge.score == 0.5)
    assert studio.system.text == f"{RULES}Sign as <b>Lumo</b>.\n{RULES}"


def test_another_language_is_named_and_a_model_rewrites_it(user, server):
    polite = "Könnten Sie bitte den Bericht in 3 Sätzen zusammenfassen? Vielen Dank!"
    server.answer = lambda seen: f"<wording>{polite}</wording>"
    user.workspace.models.add("Writer", model_at(server))
    studio = open_prompt(user, user="Fasse den Bericht in 3 Sätzen zusammen.")
    assert "Read as German. Native raters have not checked" in user.text
    user.click("More polite")
    assert "only in English" in user.text and not server.seen
    user.click("Have a model rewrite it")
    user.click("Rewritten by Writer")
    assert studio.user.text == polite and not QApplication.activeModalWidget()
