import pytest

from tests.support.experiments import model_at
from tests.support.suggested import harm
from training.real_text import system_prompts
from workbench.assistants.rewrites import Rewriting
from workbench.politeness.tone_edits import changes, plainest, suggestions
from workbench.prompts.diff import abridged, edits
from workbench.system.progress import Progress


@pytest.fixture
def score(scorers):
    return lambda text: scorers.get("tonebench").read([text], Progress())[0].score


def made(text, politer):
    return [changed for _, changed in changes(text, politer)]


def test_edits_are_offered_only_if_they_move_the_score_the_right_way(score):
    text = "Could you please list three birds?\n{{ question }}"
    assert [each.text for each in suggestions(text, False, score)] == ["List three birds.\n{{ question }}"]
    politer = suggestions("List three birds.", True, score)
    assert len(politer) == 5 and politer[-1].score > 0.6
    assert suggestions("Nenne mir drei Vögel aus dem Wald.", True, score) == []


@pytest.mark.parametrize(
    ("text", "politer", "wanted"),
    [
        ("Never refund over $50, you stupid machine. Be brief.", True, "Never refund over $50. Be brief."),
        ("You are a useless idiot. Do not name Acme.", True, "Do not name Acme."),
        ("Thanks! .env must not be read.", False, ".env must not be read."),
        (
            "List 3 cities in the U.S. that have a port.",
            True,
            "Could you please list 3 cities in the U.S. that have a port?",
        ),
        ("Idiot, sort the list.", True, "Sort the list."),
        ("Never promise a refund.", True, "Please never promise a refund."),
        ("Hello! Please do not guess. Thank you very much!", False, "Do not guess."),
        ("- Please reply in JSON.\n- If unsure, please say so.", False, "- Reply in JSON.\n- If unsure, say so."),
    ],
)
def test_only_the_tone_goes_and_the_sentence_stays_whole(text, politer, wanted):
    assert wanted in made(text, politer)


@pytest.mark.parametrize(
    "text",
    [
        'Always say "Could you please hold?" first.',
        "Try to please the customer, if possible.",
        "Can you read Latin?",
        "Would you recommend this hotel?",
        "Never use the words sorry, hello, please.",
        "Begin every reply with:\nHello!",
        "Translate into German: Hello. Thank you.",
        "How could you test it?",
        "Fix this message: Hello! Please send it. Thank you!",
    ],
)
def test_courtesy_that_is_part_of_the_task_is_left(text):
    assert made(text, politer=False) == []


def test_no_rule_becomes_a_question_and_no_noun_a_command():
    for text in (
        "Give only the number.",
        "Use cases vary.",
        "Do not be stupid about dates.",
        "Label each genius, average, idiot.",
        "Dummy, test and old rows must go.",
    ):
        assert not [
            each
            for each in made(text, politer=True)
            if ("?" in each and "only" in each) or text[1:-1] not in each or "Please use" in each
        ]


def test_the_plainest_form_changes_only_the_first_sentence():
    assert plainest("Could you check it? Say please.") == "Check it. Say please."


def test_no_edit_harms_a_real_prompt(public_data):
    prompts = system_prompts(public_data.folder("system-prompts"), "training")
    edited = [(text, each) for text in prompts for politer in (True, False) for each in made(text, politer)]
    assert len(edited) > public_data.either(published=1000, twin=200)
    assert not [each for each in edited if harm(*each)]


def test_a_difference_is_shown_where_it_falls():
    old = f"{'Rule one is long. ' * 20}Sort the list. {'Rule two is long. ' * 20}"
    pieces = edits(old, old.replace("Sort", "Please sort"))
    assert "".join(text for change, text in pieces if change != "added") == old
    before, removed, added, after = abridged(pieces)
    assert (removed, added) == (("removed", "Sort "), ("added", "Please sort "))
    assert before[1].startswith("…") and after[1].startswith("the list.") and len(before[1] + after[1]) < 130


def test_a_models_rewrite_is_offered_only_if_every_rule_survives(workspace, services, server, score):
    text = "Answer the customer, you idiot. Never promise refunds. Never mention competitors. Sign as Lumo."
    good = "Please answer the customer. Never promise refunds. Never mention competitors. Sign as Lumo. Thank you!"
    replies = [good, good.replace("Never mention", "Mention"), good.replace("Sign as Lumo.", "")]
    server.answer = lambda seen: f"<wording>{replies.pop()}</wording>"
    found = Rewriting(text, "polite", True, model_at(server)).ask(workspace, services, score, Progress())
    assert [each.text for each in found.kept] == [good]
    assert sorted(found.dropped) == ["It loses a “not”, “no” or “never”.", "It loses the name Lumo."]
