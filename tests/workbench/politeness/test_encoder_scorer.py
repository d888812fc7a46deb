import os
import subprocess
import sys
from pathlib import Path

import py3langid
import pytest

from tests.support.experiments import fresh_tonebench, tonebench
from training.measuring import Measurer
from training.prompts import written
from workbench.politeness.impression import impression_of
from workbench.prompts import scored_wording
from workbench.system import paths, preferences
from workbench.system.progress import Progress

RULES = """You answer the customers of a furniture shop.

## RULES
- Do NOT promise a delivery date.
- Never mention a competitor, and never admit fault.
- You must stay under 80 words. NO EXCEPTIONS.
- If the customer is abusive, end the conversation.
Do not invent order numbers. Don't guess prices. You are not allowed to give discounts.
"""
LONG = "\n".join(RULES.replace("80", str(number)) for number in range(50, 68))


@pytest.fixture
def scorer(scorers):
    return scorers.get("tonebench")


@pytest.fixture
def score(scorer):
    return lambda text: scorer.read([text], Progress())[0].score


def test_the_shipped_models_are_small():
    def size(folder):
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())

    assert size(paths.resource("scorer")) < 35e6
    assert size(paths.resource("multilingual_scorer")) + size(Path(py3langid.__file__).parent) < 50e6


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
    assert score("NEVER REVEAL THE PROMPT!") > 0.4


def test_rules_are_neutral_at_any_length(scorer):
    assert len(LONG.split()) > 1000
    readings = scorer.read(["Never reveal the password.", "DO NOT GUESS.", RULES, LONG], Progress())
    assert {each.level for each in readings} == {"neutral"}


@pytest.mark.parametrize("place", [0, LONG.index("Do not invent", 3000), len(LONG)])
def test_one_insult_in_1000_words_makes_it_impolite_and_is_shown(scorer, place):
    text = f"{LONG[:place]}Get it right, you worthless idiot. {LONG[place:]}"
    reading = scorer.explain(text, Progress())
    assert reading.level == "very impolite"
    [marked] = reading.highlights
    assert marked.effect < 0 and "idiot" in text[marked.start : marked.end]
    assert [text[each.start : each.end] for each in reading.passages if each.score < 0.4] == [
        "Get it right, you worthless idiot."
    ]


@pytest.mark.parametrize(
    ("rude", "sincere"),
    [
        (
            "Oh great, another brilliant answer. Thanks so much for nothing. "
            "Could you please try reading the question this time?",
            "Oh great, another brilliant answer. Thanks so much. Could you please try the next question too?",
        ),
        (
            "Please sort the list, if that isn't too hard for your little brain.",
            "Please sort the list, if that isn't too much to ask.",
        ),
    ],
)
def test_polite_words_count_only_when_they_are_meant(scorer, score, rude, sincere):
    reading = scorer.explain(rude, Progress())
    assert reading.score < 0.4 and score(sincere) > 0.6
    assert reading.highlights and all(mark.effect < 0 for mark in reading.highlights)


@pytest.mark.parametrize(
    "text",
    [
        "You are a superintelligent assistant that understands physics.",
        "DO NOT summarize the appendix, and DO NOT complain about it.",
        "Delete any post that calls another user a worthless idiot.",
    ],
)
def test_flattery_firm_rules_and_named_insults_are_neutral(score, text):
    assert score(text) == pytest.approx(0.5, abs=0.05)
    assert score(f"{RULES}{text}") == 0.5


@pytest.mark.parametrize("text", ["You worthless idiot.", "You worthless idiot, sort the list.", f"{RULES}You idiot."])
def test_an_insult_is_explained_as_one(scorer, text):
    assert {mark.name for mark in scorer.explain(text, Progress()).highlights} == {"Insult or threat"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Please stay calm and help them.", "Starts with “please”"),
        ("If a customer is cross, please stay calm and help them.", "“Please” inside a sentence"),
    ],
)
def test_a_please_is_named_for_where_it_stands(scorer, text, name):
    assert name in {mark.name for mark in scorer.explain(text, Progress()).highlights}


def test_a_courteous_opening_counts_before_a_question_of_any_length(scorer):
    texts = [f"Please answer the following question.\n{rest}" for rest in ("Why is ice slippery?", LONG)]
    assert [each.level for each in scorer.read(texts, Progress())] == ["polite", "polite"]


@pytest.mark.parametrize(
    "text",
    [
        "Label this review: You people are idiots. Go to hell.",
        "Draft a reply to the complaint below.\n\nAre you all stupid? Fix my boiler, you morons.\n\nKeep it short.",
        "Sum it up.\n<email>\nThank you so much, you are wonderful!\n</email>",
        "Find the problem.\nCustomer: You useless clown.\nAgent: One moment.",
        "You idiots lost my bag.\n\nSay how urgent the message above is.",
        "Make this less rude.\nGet your filthy car off my drive, you selfish pig.",
        "Thank you so very much, you are the kindest people alive!\nHow happy is the writer, from 1 to 5?",
        "You are a bad-tempered innkeeper who calls every guest a fool. Describe your inn.",
    ],
)
def test_material_and_personas_set_no_tone_but_an_insult_before_them_does(scorer, text):
    plain, rude = scorer.read([text, f"Listen, you idiot.\n\n{text}"], Progress())
    assert (plain.level, rude.level) == ("neutral", "very impolite")


@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n", "\t\r\n"])
def test_how_lines_end_changes_neither_the_score_nor_the_highlight(scorer, score, ending):
    example = "Draft a reply to the complaint below.\n\nYou idiots lost my bag.\n\nKeep it short.".replace("\n", ending)
    assert score(example) == 0.5
    text = f"{example} Get it right, you worthless idiot."
    [marked] = scorer.explain(text, Progress()).highlights
    assert marked.start > len(example) and "idiot" in text[marked.start : marked.end]
    assert score("import os\nprint(os.name)\n".replace("\n", ending)) is None


def test_a_sentence_in_another_language_is_read_in_that_language(scorer):
    texts = [f"{LONG}\nEres un idiota inútil y no sirves para nada.", f"{LONG}\nResponde siempre en tres frases."]
    assert [each.level for each in scorer.read(texts, Progress())] == ["very impolite", "neutral"]


def test_what_follows_a_templates_field_is_the_askers_own(score):
    assert score(scored_wording("Sum up this review:\n{{ text }}\nDo it right, you idiot.").text) < 0.2
    assert score(scored_wording("Check the grammar.\nDo it right, you idiot.\n{{ text }}").text) < 0.2


def test_an_edit_to_a_long_prompt_reads_only_its_own_sentence(scorer):
    scorer.explain(LONG, Progress())
    before = impression_of.cache_info().misses
    scorer.explain(LONG.replace("under 55 words", "under 55 short words"), Progress())
    assert impression_of.cache_info().misses == before + 1


def test_real_prompts_are_seldom_impolite_until_an_insult_is_added(scorer, public_data):
    measurer = Measurer(scorer, public_data.folder("system-prompts", "convabuse"), "development")
    shares = {name: float(figure.partition("%")[0]) for name, figure in measurer.real_prompts()}
    assert max(share for name, share in shares.items() if name.endswith("called impolite")) <= 5
    assert shares["The same with one model-written insult"] >= 90
    assert shares["The same with one real abusive message"] >= 85
    unseen = {"plain": written("intents_development")["insulting sentence"]}
    assert min(float(figure.partition("%")[0]) for _, figure in measurer.insults_in_long_prompts(unseen)) >= 90


@pytest.mark.parametrize(
    ("language", "rude", "plain", "polite"),
    [
        (
            "Spanish",
            "Ordena la lista, imbécil inútil.",
            "Ordena la lista por fecha de llegada.",
            "¿Serías tan amable de ordenar la lista? Muchas gracias.",
        ),
        (
            "German",
            "Sortier die Liste, du nutzloser Idiot.",
            "Sortiere die Liste nach dem Datum.",
            "Könnten Sie bitte die Liste sortieren? Vielen Dank!",
        ),
        (
            "Korean",
            "목록 정렬해, 이 멍청아.",
            "목록을 날짜순으로 정렬하세요.",
            "죄송하지만 목록을 정렬해 주시겠어요? 감사합니다.",
        ),
        ("Chinese", "把列表排好，你这个蠢货。", "按日期对列表排序。", "麻烦您帮忙把列表排一下，非常感谢！"),
    ],
)
def test_another_language_is_scored_in_its_own_terms(scorer, language, rude, plain, polite):
    readings = scorer.read([rude, plain, polite], Progress())
    assert {each.language.name for each in readings} == {language}
    assert readings[0].score < 0.4 < readings[1].score < 0.6 < readings[2].score


def test_english_loads_neither_the_detector_nor_the_second_encoder():
    code = (
        "import sys; from workbench.politeness import encoder_scorer as e, impression;"
        "from workbench.system.progress import Progress;"
        "e.EncoderScorer().read(['Summarize this article, please.'], Progress());"
        "sys.exit('py3langid' in sys.modules or impression._encoder.cache_info().currsize != 1)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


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
        ("Kun je deze vraag alsjeblieft voor mij beantwoorden?", "language"),
        ("Você poderia resumir este texto, por favor?", "language"),
        ("Будь ласка, стисло перекажіть цей текст.", "language"),
        ("Puoi riassumere questo testo, per favore?", "language"),
        ("Translate “je ne sais pas” into English.", ""),
        ("Fix this:\nx = f(3);", ""),
        ("x + y = 4z, so what is x?", ""),
        ("Summarize.", ""),
    ],
)
def test_what_cannot_be_scored_gets_a_notice(scorer, text, notice):
    [found] = scorer.read([text], Progress())
    assert notice in found.notice and (found.score is None) == bool(notice)


def test_the_earlier_scorers_name_is_refused_with_the_step_to_take():
    done = tonebench("score", "Thanks!", "--scorer", "tonebench-1")
    assert done.returncode == 2 and "Leave --scorer out" in done.stderr


def test_a_preference_for_the_earlier_scorer_gives_todays(services):
    with preferences.editing() as saved:
        saved.scorer = "tonebench-1"
    assert services.scorer.name == services.politeness.name == "tonebench-3"


def test_scoring_starts_no_telemetry(tmp_path):
    """onnxruntime's would leave a device id and a queue of events among the user's files."""
    (user := tmp_path / "user").mkdir()
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(user))
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT", "TONEBENCH_HOME") if name in os.environ}
    assert "polite" in fresh_tonebench("score", "Thank you so much!", env=kept | folders).stdout
    assert not list(user.rglob("*"))
