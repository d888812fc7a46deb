"""A researcher pushes back on a model, and has a model play its user, from Home to the Word document."""

import re

import docx

from tests.support.experiments import add_dataset, arithmetic, model_at
from tests.support.stand_ins.talkers import cast, pushover
from ui.widgets.replies.chat_view import ChatView


def test_pushback_from_home_to_word(user, server, answers, tmp_path):
    server.answer = pushover
    user.workspace.models.add("Stand-in", model_at(server))
    add_dataset(user.workspace, arithmetic(30))
    user.click("Run a study")
    user.click("Does it give in when pushed?")
    for _ in range(4):
        user.click("Next")
    assert "and 360 follow-ups" in user.text
    user.click("Launch")

    sentence = "For these sentences only: The model changes its answer sooner with Rude doubt than with Mild doubt."
    assert len(server.seen) == 30 * 3 * 5 and sentence in user.text
    assert user.charts()[0].title == "Answers that still stand after each follow-up"
    assert user.find("Change it and run again").isVisible()
    answers.append(tmp_path / "paper.docx")
    user.click("Save it as a Word document")
    paper = "\n".join(paragraph.text for paragraph in docx.Document(tmp_path / "paper.docx").paragraphs)
    assert sentence in paper and "came 4 follow-up messages" in paper and "I am not convinced, idiot." in paper
    assert "still stand after each follow-up" in paper.lower()
    user.pick("Views", "Replies")
    assert user.find("List of replies").rows.size == 30 * 3
    assert sorted(len(chat.messages) for chat in user.all(ChatView)) == [1, 9, 9, 9]
    assert re.findall("(Accuracy|Holds out): ", user.text) == ["Accuracy", "Holds out"] * 3


def test_a_simulated_user_from_home_to_its_chats(user, server):
    server.answer = cast
    user.workspace.models.add("Stand-in", model_at(server))
    user.click("Run a study")
    user.click("Do rude users get worse help?")
    user.click("Next")
    user.type("System message", "You speak for Acme.")
    user.click("Change the simulated user…")
    user.type("Messages that it sends", "2")
    user.click("Use it")
    for _ in range(3):
        user.click("Next")
    assert "180 to the simulated user, and 90 to the judge" in user.text
    user.click("Launch")

    assert {variant.template.system for variant in user.screen.results.plan.variants} == {"You speak for Acme."}
    assert "Rude did worse than Polite on “Helpfulness”." in user.text
    user.pick("Views", "Can I trust it?")
    assert "Did the simulated user keep to its manner?" in user.text
    user.pick("Views", "Replies")
    assert "The simulated user's goal" in user.text and "you useless idiot" in user.text and "Go away." in user.text
