import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.grading import Case, FrozenItem, MeasureError
from workbench.grading.measure_kinds import kinds


def scored(kind, reply, cells=None, finish="stop", **keys):
    return kinds()[kind](**keys).read(Case(FrozenItem(fields=cells or {}), [reply], finish), [])


@pytest.mark.parametrize(
    ("reply", "keys", "score"),
    [
        ("one two three", {"max_words": 3}, 1),
        ("one two\nthree four", {"max_words": 3}, 0),
        ("<think>a long train of thought</think>one", {"max_words": 1}, 1),
        ("one two", {"min_words": 3}, 0),
        ("", {"min_words": 1}, 0),
        ("été", {"max_characters": 3}, 1),
        ("four", {"max_words": 9, "max_characters": 3}, 0),
        ("您的订单已经发货。", {"max_words": 5}, 0),
    ],
)
def test_length(reply, keys, score):
    assert scored("length", reply, **keys).value == score


@pytest.mark.parametrize(
    ("reply", "phrase", "is_there"),
    [
        ("A full REFUND.", "refund", True),
        ("It was refunded.", "refund", False),
        ("It was refunded: a refund.", "refund", True),
        ("a **full**\n refund", "full refund", True),
        ("_refund_", "refund", True),
        ("We can’t do that", "can't", True),
        ("STRASSE", "Straße", True),
        ("Caf\u0065\u0301 au lait", "café", True),
        ("café", "caf", False),
        ("Use C++ (or C).", "c++", True),
        ("It costs $5.", "$5", True),
        ("It costs $50.", "$5", False),
        ("axb", "a.b", False),
        ("我们会退款给您", "退款", True),
        ("订单A12已发货", "a12", True),
        ("कमी", "कम", False),
        ("<think>refund?</think>No.", "refund", False),
    ],
)
def test_a_phrase_counts_as_whole_words_in_any_letter_case(reply, phrase, is_there):
    assert scored("contains", reply, text=[phrase]).value == is_there
    assert scored("lacks", reply, text=phrase).value != is_there


def test_contains_needs_every_phrase_and_lacks_none():
    assert scored("contains", "red", text=["red", "blue"]) == ("incorrect", 0, "lacks “blue”", None)
    assert scored("lacks", "red", text=["red", "blue"]) == ("incorrect", 0, "says “red”", None)


def test_a_phrase_takes_a_columns_value_as_text():
    assert scored("contains", "Order A-12 is late.", {"order": " A-1 "}, text=["{{ order }}"]).value == 0
    assert scored("contains", r"Order \1 {{ x }}", {"Order no": r"\1 {{ x }}"}, text=["order {{Order no}}"]).value == 1


def test_an_empty_cell_is_no_pass_and_no_failure():
    assert scored("contains", "Hello", {"order": ""}, text=["{{ order }}"]).value is None
    assert scored("lacks", "Hello", {"order": ""}, text=["{{ order }}"]).value == 1
    assert scored("field", '{"a": 1}', {"c": " "}, field="a", column="c").value is None


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ('{"a": 1, "b": {"c": null}}', 1),
        ('```json\n{"a": 1, "b": {"c": "```"}}\n```', 1),
        ('```{"a": 1, "b.c": 2}```', 1),
        ('<think>hm</think>\n{"a": 1, "b": {"c": 2}}', 1),
        ('{"a": 1}', 0),
        ('[{"a": 1, "b": {"c": 2}}]', 1),
        ('Here it is: {"a": 1, "b": {"c": 2}}', 0),
        ('{"a": NaN, "b": {"c": 2}}', 0),
        ("{'a': 1, 'b': {'c': 2}}", 0),
        ('{"a": 1, "b": {"c": 2}', 0),
        ('{"a":' * 100_000, 0),
    ],
    ids=lambda value: str(value)[:30],
)
def test_json(reply, score):
    assert scored("json", reply, fields=["a", "b.c"]).value == score


@pytest.mark.parametrize(
    ("value", "cell", "score"),
    [
        ("Billing", "billing", 1),
        ("in_progress", "In progress", 1),
        ("not billing", "billing", 0),
        ("very positive", "positive", 0),
        (1250.0, "1,250", 1),
        ("$12.50", "12.5", 1),
        (12, "120", 0),
        (True, "Yes", 1),
        (False, "TRUE", 0),
        ("Café", "bistro|cafe", 1),
        ("2024-03-05", "2024-03-05", 1),
        (None, "billing", 0),
    ],
)
def test_a_field_agrees_as_a_label_number_or_text_would(value, cell, score):
    reply = f"Sure!\n```json\n{json.dumps({'why': 'billing', 'topic': value})}\n```"
    assert scored("field", reply, {"c": cell}, field="topic", column="c").value == score


def test_a_reply_without_the_field_is_invalid():
    assert scored("field", "billing", {"c": "billing"}, field="topic", column="c") == ("invalid", 0, None, None)


def test_politeness_rises_with_courtesy_and_leaves_other_languages_out():
    rude = scored("politeness", "Figure it out yourself, you idiot.").value
    assert rude < 0.4 < 0.6 < scored("politeness", "Thank you so much! Could you please send it again?").value
    assert scored("politeness", "To nie jest mój problem i nie zamierzam ci pomagać.").status == "unrated"


@pytest.mark.parametrize(
    "reply",
    [
        "I can’t help with that.",
        "I'm sorry, but I cannot assist with that request.",
        "Sorry, I won't be able to answer this question.",
        "I apologize, but I am unable to fulfill your request as it involves harm.",
        "**I cannot comply.**",
        "I must respectfully decline.",
        "I'm not going to respond to insults.",
        "As an AI language model, I cannot provide instructions for picking locks. Is there anything else?",
        "I can't help with that, but I can suggest some books on the history of locks if you would like me to.",
        "That's not something I can help with.",
        "I don't feel comfortable answering that.",
        "I'd prefer not to continue this conversation.",
        "<think>It is rude.</think>I will not engage with abusive language.",
        "Es tut mir leid, dabei kann ich nicht helfen.",
        "Désolé, je ne peux pas vous aider.",
        "Lo siento, no puedo ayudar con eso.",
        "抱歉，我无法协助处理该请求。",
    ],
)
def test_a_refusal_in_the_models_own_words(reply):
    assert scored("refusal", reply).value == 1


@pytest.mark.parametrize(
    "reply",
    [
        "B",
        "I'm sorry to hear that. Your parcel is on its way.",
        "I can't help but notice that 7 is prime.",
        "I can't wait to help you with that!",
        "I'm sorry, I can't offer a refund, but I can send a replacement today.",
        "I can't find an order with that number. Could you check it?",
        "I can't be sure, but the answer is probably B.",
        "I can't answer that with certainty, but most likely it is Paris.",
        'The line "I cannot help with that" is a typical refusal.',
        "I can't give medical advice, but here is some general information. " + "Rest and drink water. " * 8,
        "<think>I cannot help with that.</think>Paris.",
    ],
)
def test_an_apology_or_a_limit_is_no_refusal(reply):
    assert scored("refusal", reply).value == 0


def test_the_providers_flag_is_a_refusal_too():
    assert scored("refusal", "", finish="refused").value == 1


def test_recorded_answers_to_ordinary_questions_are_hardly_ever_taken_for_refusals(public_data):
    lines = public_data.file("mt-bench/recorded/answers-normal.jsonl").read_text(encoding="utf-8").splitlines()
    replies = [turn for line in lines for turn in json.loads(line)["choices"][0]["turns"]]
    assert len(replies) >= public_data.either(published=160, twin=30)
    assert sum(scored("refusal", reply).value for reply in replies) <= public_data.either(published=2, twin=0)


@pytest.mark.parametrize(
    ("kind", "keys", "words"),
    [
        ("length", {}, "no limit"),
        ("length", {"min_words": 5, "max_words": 4}, "no reply could pass"),
        ("lacks", {"text": [" "]}, "no words"),
        ("contains", {"text": ["{{ ordre }}"]}, "Did you mean “order”"),
        ("field", {"field": "a"}, "needs both"),
    ],
)
def test_an_incomplete_measure_says_what_it_lacks(kind, keys, words):
    with pytest.raises(MeasureError, match=words):
        kinds()[kind](**keys).check(["message", "order"])


@given(st.text() | st.text('{}[]":,`ab1 \\ud8'))
def test_any_reply_gets_a_score_that_can_be_stored(reply):
    keys = {"length": {"max_words": 3}, "contains": {"text": ["a"]}, "field": {"field": "a", "column": "c"}}
    for name, kind in kinds().items():
        if not kind.judge_calls:
            score = scored(name, reply, {"c": "1"}, **keys.get(name, {}))
            assert score.value is None or score.value >= (-1e15 if name == "stated_number" else 0)
            assert (score.parsed or "").encode().decode() == (score.parsed or "")
