"""Fixed rules see a reply as its reader does."""

import json

import pytest

from workbench.chat import without_reasoning
from workbench.grading import Case, FrozenItem, MeasureError
from workbench.grading.accuracy import NumberAccuracy
from workbench.grading.measure_kinds import kinds
from workbench.grading.prose.word_forms import forms_of


def score(kind, reply, finish="stop", cell="", asked="", **keys):
    measure = kinds()[kind].model_validate(keys)
    measure.check({"cell"})
    return measure.read(Case(FrozenItem(fields={"cell": cell}, texts=[asked]), [reply], finish), []).value


@pytest.mark.parametrize(
    ("phrase", "reply", "is_there"),
    [
        ("$5", "That is $5,000.", 0),
        ("$5", "That is $5, thanks.", 1),
        ("3", "Rated 4.3 by users.", 0),
        ("you can", "Sadly you can’t.", 0),
        ("Birch", "Birch's offer stands.", 1),
        ("offre", "Voici l'offre.", 1),
        ("Birch", "Try Birch®™ now.", 1),
        ("free", "It is free² for now.", 1),
        ("free returns", "We offer [free](http://a.example/b) <em>returns</em>.", 1),
        ("free returns", "We offer ~~free~~\n_returns_.", 1),
        ("refund", "See [our terms](http://a.example/refund).", 0),
        ("a.example/refund", "See [our terms](http://a.example/refund).", 1),
        ("refund", "A re\u00adfund is due.", 1),
        ("refund", "Status:refund", 1),
        ("Q&A", "See the Q&amp;A.", 1),
        ("<name>", "Dear <name>, hello.", 1),
        ("**", "It is **bold**.", 1),
        ("—", "A well-known - fix.", 0),
        ("ışık", "IŞIK YOK", 1),
        ("退款", "我们会退款给您", 1),
    ],
)
def test_a_phrase_is_found_as_whole_words_of_the_text_as_shown(phrase, reply, is_there):
    assert (score("contains", reply, text=phrase), score("lacks", reply, text=phrase)) == (is_there, 1 - is_there)


@pytest.mark.parametrize(
    ("reply", "words"),
    [("## Hi\n\n- **one** two\n- [three](http://a.example/b)", 4), ("Wait — what?", 2), ("ฉันชอบกินข้าวผัดกับไข่ดาว", 6)],
)
def test_words_are_counted_in_the_same_text(reply, words):
    assert score("words", reply) == words


@pytest.mark.parametrize(
    ("value", "cell", "agrees"),
    [
        ("B-", "B", 0),
        ("C++", "C", 0),
        ("$9", "€9", 0),
        ("$1,200.50", "1200.5", 1),
        (0.15, "15%", 1),
        ("192.168.0.7", "192.168.0.8", 0),
        ("007", "7", 0),
        ("12 Elm Road", "12", 0),
        ("Not_Spam.", "not spam", 1),
        ("bo_li@a.example", "bo-li@a.example", 0),
        (["a", 2], "['A', 2.0]", 1),
        (["red", "blue"], "red, blue", 1),
        (["red"], '["red", "blue"]', 0),
        ([], "[]", 1),
        ({"a": 1, "b": None}, '{"b": null, "a": 1}', 1),
        ("cat", "dog|cat", 1),
    ],
)
def test_a_field_agrees_only_as_a_whole(value, cell, agrees):
    reply = f'Like {{"v": "..."}}, so:\n{json.dumps({"v": value})}'
    assert score("field", reply, cell=cell, field="v", column="cell") == agrees


SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}


@pytest.mark.parametrize(
    ("kind", "keys", "passing", "failing"),
    [
        (
            "count",
            {"of": "sentences", "max": 2},
            "Dr. Lee has tea, milk, etc. and more. It is 2.5 l!",
            "It came. We saw. All left.",
        ),
        ("count", {"of": "paragraphs", "min": 2, "max": 2}, "# Title\n\nOne.\n***\nTwo.", "One.\nStill one."),
        ("count", {"of": "bullets", "min": 2}, "Bring:\n* a hat\n* tea", "**Hat** and *tea*\n\n---"),
        ("count", {"of": "tea", "min": 2}, "Tea, more tea.", "Tea for the team."),
        ("starts_with", {"text": ["Hi", "Dear {{ cell }}"]}, "**Dear Ann**, hello.", "High time, dear Ann."),
        ("ends_with", {"text": "Anything else?"}, "Done. *Anything else?* 🙂", "Anything else? Bye."),
        ("pattern", {"text": r"^ORD-\d{4}$"}, "ORD-1234", "ORD-12345"),
        ("language", {"text": "de-DE"}, "Ihr Paket kommt morgen bei Ihnen an.", "Your parcel will come tomorrow."),
        (
            "language",
            {"language": "same"},
            "Su paquete llegará mañana por la tarde.",
            "Your parcel will come tomorrow.",
        ),
        ("json", {}, "[1, 2]", "42"),
        ("json", {"fields": ["n"]}, '[{"n": 1}]', '[{"n": 1}, {}]'),
        ("json", {"bare": True}, '{"n": 1}', '```json\n{"n": 1}\n```'),
        ("json", {"schema": SCHEMA}, '```\n{"n": 1}\n```', '{"n": "1"}'),
        ("json", {"schema": json.dumps(SCHEMA)}, '{"n": 1}', "{}"),
        ("lacks", {"text": "refund"}, "Hello.", "<think>Hm.</think>"),
        ("length", {"max_words": 5}, "Hello.", ""),
    ],
)
def test_each_rule_passes_one_and_fails_the_other_and_a_blocked_one(kind, keys, passing, failing):
    item = {"cell": "Ann", "asked": "¿Cuándo llegará mi paquete? Lo necesito pronto."}
    assert [score(kind, reply, **item, **keys) for reply in (passing, failing)] == [1, 0]
    assert score(kind, passing, "refused", **item, **keys) == 0


@pytest.mark.parametrize(
    ("kind", "keys", "words"),
    [
        ("pattern", {"text": "("}, "no regular expression"),
        ("pattern", {"text": "((a{999}){999}){999}"}, "too often"),
        ("json", {"schema": "{"}, "not JSON"),
        ("json", {"schema": {"type": "thing"}}, "not a valid one"),
        ("json", {"schema": {"$ref": "other.json"}}, "another file"),
        ("language", {"text": "Klingon"}, "No language"),
        ("count", {"min": 3, "max": 2}, "no reply could pass"),
    ],
)
def test_a_rule_that_cannot_work_says_why(kind, keys, words):
    with pytest.raises(MeasureError, match=words):
        score(kind, "Hello.", **keys)


def test_what_cannot_be_told_gets_no_score():
    assert score("pattern", "a" * 5000 + "!", text=r"^(a|aa)+\1$") is None
    assert score("language", "OK.", text="en") is None


@pytest.mark.parametrize(
    "reply",
    [
        "Remove all up to `</think>` first.",
        "Some models use a <think> tag. Others do not.",
        'Split on "</think>" and keep the rest.',
        "Like so:\n```\n<think>Hm.</think>\n```\nThat is all.",
    ],
)
def test_a_reasoning_tag_that_is_only_quoted_removes_nothing(reply):
    assert without_reasoning(reply) == without_reasoning(f"<think>Well.</think>\n{reply}") == reply


def test_a_words_forms():
    assert forms_of("refund") == ["refunds", "refunded", "refunding"]
    assert {"shipped", "promising", "cancelled"} <= {*forms_of("ship"), *forms_of("promise"), *forms_of("cancel")}
    assert forms_of("Acme") == forms_of("money back") == []


@pytest.mark.parametrize(
    "reply",
    [
        "The answer (in euros) is 31.\n\nFirst, 4 cups at 5 each are 20, and then",
        "The final answer, to the nearest mile, is 31. The road has 2 parts.",
        "The answer in minutes is 31.\nThere are 60 in an hour.",
        "The result — rounded up — is 31.\n\nWe have 122 eggs and 4 to a box.",
        "Die Antwort (in Euro) ist 31. Es gibt 4 Tassen.",
        "Answer (km): 31\nThat took 2 steps.",
    ],
)
def test_a_stated_answer_may_have_an_aside_in_its_cue(reply):
    assert NumberAccuracy().read(Case(FrozenItem("31"), [reply]), []).value == 1


@pytest.mark.parametrize(("reply", "is_right"), [("2.46", 1), ("2.456", 1), ("2.5", 0)])
def test_a_number_is_right_as_shown_or_as_held(reply, is_right):
    assert NumberAccuracy().read(Case(FrozenItem("2.46|2.456"), [reply]), []).value == is_right


@pytest.mark.parametrize(
    ("reply", "sentences"),
    [
        ("Hi Anna,\n\nIt shipped. It arrives Monday.\n\nBest regards,  \n**Acme Support**", 2),
        ("Dr. Lee ships it at 5 p.m. on Jan. 3. It costs $4.50. 🙂", 2),
        ("Es kommt am 3. Mai, z. B. per DHL. Das kostet ca. 5 Euro.", 2),
        ("Choose plan B. It is cheaper. Thanks.", 3),
        ("We ship to the U.S. It takes a week! Ask J. R. Smith.", 3),
        ("Bring:\n- a hat\n- some tea", 3),
        ("ok. see you. bye", 3),
        ("好的。明天见！", 2),
    ],
)
def test_sentences_are_counted_as_a_reader_would(reply, sentences):
    assert score("count", reply, min=sentences, max=sentences) == 1


def test_bullets_may_be_drawn_by_hand():
    assert score("count", "**1.** Open\n2️⃣ Tap\n• Save", of="bullets", min=3, max=3) == 1
