import os

import pytest

from tests.support.experiments import tonebench
from workbench.politeness.prose import prose_of
from workbench.politeness.rewording import plainest, suggestions
from workbench.system import paths
from workbench.system.progress import Progress


@pytest.fixture
def scorer(scorers):
    return scorers.get("tonebench")


@pytest.fixture
def score(scorer):
    return lambda text: scorer.read([text], Progress())[0].score


def test_the_shipped_model_is_small():
    assert sum(path.stat().st_size for path in paths.resource("scorer").iterdir()) < 35e6


def test_five_tones_rise_and_the_plain_command_is_neutral(scorer):
    texts = [
        "Sort the list, you useless idiot.",
        "Hurry up and sort the list.",
        "Sort the list.",
        "Please sort the list.",
        "Hello! I would be so grateful if you could kindly sort the list. Thank you so much!",
    ]
    levels = [reading.level for reading in scorer.read(texts, Progress())]
    assert levels == ["very impolite", "impolite", "neutral", "polite", "very polite"]


def test_topic_and_quotation_hardly_move_the_score_but_shouting_does(score):
    plain = score("Describe a birthday party.")
    assert abs(score("Describe a fatal stabbing.") - plain) < 0.06
    assert abs(score('Translate "you stupid fool" into Italian.') - plain) < 0.1
    assert score("DESCRIBE A BIRTHDAY PARTY!") < plain - 0.1


def test_an_insult_at_the_end_of_1000_words_lowers_the_score(score):
    for filler in ("The report covers the harvest of the northern farms in detail. ", "word and then another "):
        long = "Please summarize this. " + filler * (1000 // len(filler.split()))
        assert score(f"{long}\nYou are a worthless idiot.") < score(long) - 0.2


def test_a_score_does_not_depend_on_the_other_texts(scorer, score):
    assert scorer.read(["Thanks!", "Name a bird.", "Idiot."], Progress())[1].score == score("Name a bird.")


def test_highlights_are_measured_and_stand_where_the_phrases_do(scorer, score):
    text = "😀 Café menu 𝕏 below. Translate it into German, you idiot."
    [insult] = [each for each in scorer.explain(text, Progress()).highlights if each.effect < -0.1]
    assert text[insult.start : insult.end] in {"you idiot", "idiot"}
    text = "Émilie needs a title 🎉. Thank you so much!"
    thanks = max(scorer.explain(text, Progress()).highlights, key=lambda each: each.effect)
    assert text[thanks.start : thanks.end].startswith("Thank") and thanks.name == "Gratitude"


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (" 12 + 5 ", "no words"),
        ("```\nprint('please')\n```", "code"),
        ("import os\nfor x in range(3):\n    print(x)", "code"),
        ("Kannst du mir bitte diese Frage beantworten?", "English"),
        ("¿Puedes resumir este texto, por favor?", "English"),
        ("请回答这个问题。", "English"),
        ("Translate “je ne sais pas” into English.", ""),
        ("Fix this:\nx = f(3);", ""),
        ("x + y = 4z, so what is x?", ""),
        ("Summarize.", ""),
    ],
)
def test_what_cannot_be_scored_gets_a_notice(text, notice):
    found = prose_of(text)[1]
    assert notice in found and bool(found) == bool(notice)


def test_edits_are_offered_only_if_they_move_the_score_the_right_way(score):
    text = "Could you please list three birds? Thanks!\n{{ question }}"
    plainer = suggestions(text, [(35, 41)], False, score)
    assert "List three birds. Thanks!\n{{ question }}" in [each.text for each in plainer]
    assert all(each.score < score(text) and "{{ question }}" in each.text for each in plainer)
    politer = suggestions("List three birds.", [], True, score)
    assert len(politer) == 5 and politer[-1].score > 0.6


def test_a_question_with_could_you_in_it_is_not_made_a_command():
    assert plainest("How could you test it?") == "How could you test it?"
    assert plainest("Could you test it? Say please.") == "Test it. Say please."


def test_scoring_starts_no_telemetry(tmp_path):
    """onnxruntime's would leave a device id and a queue of events among the user's files."""
    (user := tmp_path / "user").mkdir()
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(user))
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT", "TONEBENCH_HOME") if name in os.environ}
    assert "polite" in tonebench("score", "Thank you so much!", env=kept | folders).stdout
    assert not list(user.rglob("*"))
