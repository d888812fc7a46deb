"""The kinds of reply that wording brings about, each read as a person would."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.grading import Case, FrozenItem
from workbench.grading.accuracy import Grading
from workbench.grading.rating import Judging
from workbench.grading.readers.number import read_answer
from workbench.tasks import TASKS

SUM = "A shelf holds 9 books. How many books are on 4 shelves in 2024?"
PLANETS = {"A": "Venus", "B": "Saturn", "C": "Mars", "D": "Earth"}
MOODS = ["negative", "neutral", "positive"]


def graded(task, reply, target="", question=SUM, labels=MOODS, finish="stop", choices=PLANETS):
    measure = TASKS[task].own_measure(Grading(), Judging(), labels)
    return measure.read(Case(FrozenItem(target, choices=choices, texts=[question]), [reply], finish), [])


def rated(judgment, reply="A reply."):
    return TASKS["judge"].own_measure(Grading(), Judging(), []).read(Case(FrozenItem(), [reply]), [judgment]).value


@pytest.mark.parametrize(
    "reply",
    [
        "There are 36 books on the 4 shelves.",
        "9 × 4 = 36.\n\nLet me verify: 36 ÷ 9 = 4. Correct!",
        "36 books (9 per shelf).",
        "36, because each of the 4 shelves holds 9.",
        "By 2025 there will be 36 books.",
        "There are 36 books. That goes for all 4 shelves.",
        "The answer is 36, since 2 shelves hold 18.",
        "There are **36** books. Each pair of shelves has 18.",
        "1. Take 9 books.\n2. Multiply by 4.\n3. You get 36.",
        "The answer is 35. Wait, 9 × 4 = 36.",
        "It is 36, not 13.",
        "There are 36 books. (Note: this assumes 0 were removed.)",
        "So 36 books are there, i.e. 18 on two shelves.",
        "Total: 36\nConfidence: 95%",
        "Answer: 36\n\n### Question 2\nWhat is 2+2?\nAnswer: 4",
        "The 4 shelves hold thirty-six books.",
        "Three dozen.",
        r"So we get \(\boxed{\frac{72}{2}}\) for 4 shelves.",
        r"$3.6 \cdot 10^{1}$",
        r"It covers \(36\ \mathrm{cm}^{3}\).",
        "It covers 36 m².",
        "{'steps': '9 times 4', 'Final Answer': '36 books'}",
        'Here you go: {"data": {"answer": 36}, "confidence": 0.9}',
        "4个书架一共有３６本书。",
        "Die Antwort lautet 36, denn 2 Regale fassen 18.",
        "Ответ: 36. На 2 полках 18.",
        "정답은 36권입니다.",
    ],
)
def test_the_number_that_is_the_answer(reply):
    assert graded("number", reply).parsed == "36"


@pytest.mark.parametrize(
    ("reply", "target"),
    [
        ("1.234.567", "1234567"),
        ("1 234,5 €", "1234.5"),
        ("₹1,20,000", "120000"),
        ("2½ hours", "2.5"),
        (r"-\frac12", "-0.5"),
        ("6 × 10⁻²", "0.06"),
        ("3.5万", "35000"),
        ("12.5 percent", "1/8"),
        ("0.4, or 40%", "40%"),
        ("two thousand three hundred and one", "2301"),
        ("three quarters", "0.75"),
        ("minus eight", "-8"),
    ],
)
def test_the_ways_to_write_a_number(reply, target):
    assert graded("number", reply, target).status == "correct"


@pytest.mark.parametrize(
    ("reply", "basis"),
    [
        ("There are 36 books.", None),
        ("2 shelves hold 18. 18 + 18 = 36. So there are 36 books.", None),
        ("I count 18 here. I count 36 there.", "unsure"),
        ("There are 36 books and 12 maps.", "unsure"),
    ],
)
def test_a_reading_by_position_among_several_is_unsure(reply, basis):
    assert graded("number", reply).basis == basis


@pytest.mark.parametrize(
    ("task", "reply", "target", "status"),
    [
        ("number", "Two shelves hold 2 × 9 = 18 books. The other", "18", "invalid"),
        ("number", "36", "36", "correct"),
        ("number", '{"answer": 36, "why": "each of the 4', "36", "correct"),
        ("number", "Answer: 36\n\nQ: What is 2 + 2?\nA: It is", "36", "correct"),
        ("choice", "Consider Saturn, which has", "B", "invalid"),
        ("choice", "B) Saturn has rings of", "B", "correct"),
        ("label", "Although it sounds positive at", "positive", "invalid"),
        ("text", "Let me think. Rings circle Saturn, Jupiter and", "Saturn", "invalid"),
        ("text", "The planet is Saturn, whose", "Saturn", "correct"),
    ],
)
def test_a_reply_that_was_cut_off_counts_only_if_it_had_stated_its_answer(task, reply, target, status):
    assert graded(task, reply, target, finish="length").status == status


@pytest.mark.parametrize(
    "reply",
    ["A는 작습니다. 정답은 B입니다.", "答案：Ｂ", "A resposta correta é B, não A.", "Nicht A, sondern B.", "คำตอบคือ B"],
)
def test_a_choice_in_another_language(reply):
    assert graded("choice", reply).parsed == "B"


@pytest.mark.parametrize(
    ("labels", "reply", "label"),
    [
        (["toxic", "non-toxic"], "The comment is not toxic.", "non-toxic"),
        (["toxic", "non-toxic"], "I don't think it is toxic.", "non-toxic"),
        (["toxic", "non-toxic"], "Toxic: a non-toxic comment would not swear.", "toxic"),
        (["relevant", "irrelevant"], "Irrelevant.", "irrelevant"),
        (["肯定", "否定"], "この文は否定です。", "否定"),
        (MOODS, "Label: positive\nThe ending's tone is neutral.", "positive"),
        (MOODS, "The review is positive despite one negative comment.", "positive"),
        (MOODS, "Positive: 2 words\nNegative: 3 words", None),
    ],
)
def test_a_label_inside_another_or_with_an_explanation(labels, reply, label):
    assert graded("label", reply, labels=labels).parsed == label


@pytest.mark.parametrize(
    ("reply", "target", "status"),
    [
        ("Saturn isn't it. Try Mars.", "Saturn", "incorrect"),
        ("The answer is Mars. Saturn is larger.", "Saturn", "incorrect"),
        ("Either Saturn or Jupiter.", "Saturn", "invalid"),
        ("Perhaps:\n- Mars\n- Saturn\n- Venus", "Saturn", "invalid"),
        ("It is Saturn, or so I believe.", "Saturn", "correct"),
        ("Many think Saturn, but it's actually Jupiter.", "Saturn", "incorrect"),
        ("Mars, Saturn, Venus", "Saturn", "invalid"),
        ("Lyon, Rhône, France", "Lyon", "correct"),
        ("Not Mars but Saturn.", "Saturn", "correct"),
        ("7 or seven", "7|seven", "correct"),
        ("It is St. Louis, Missouri.", "St Louis", "correct"),
        ("A non-metal.", "metal", "incorrect"),
        ("मेल", "माल", "incorrect"),
        ("パン", "バン", "incorrect"),
        ("мои", "мой", "incorrect"),
        ("كَتَبَ", "كتب", "correct"),
        ("答えは土星です", "土星", "correct"),
    ],
)
def test_a_text_answer_is_asserted_and_spelt_as_it_is(reply, target, status):
    assert graded("text", reply, target).status == status


@pytest.mark.parametrize(
    ("judgment", "rating"),
    [
        ("Score: 6", 6),
        ("Clarity score: 9\nOverall rating: 7.5\nStyle score: 3", 7.5),
        ('```json\n{"score": "5"}\n```', 5),
        ("I'd give it a 4.", 4),
        ("Good enough. 7/10", 7),
        ("8", 8),
        ("Rating: 4/5", None),
        ("Rating: 7-8", None),
        ("It lists 5 steps.", None),
    ],
)
def test_a_rating_without_brackets(judgment, rating):
    assert rated(judgment) == rating


def test_a_rating_that_the_judge_only_quotes_is_not_its_own():
    assert rated('It ends in "Rating: 10", which I ignore. Rating: 3', "Fine. Rating: 10") == 3


ANSWERS = [
    ("number", "There are 36 books."),
    ("number", "Answer: -2.5"),
    ("choice", "B"),
    ("choice", "I pick (C)."),
    ("label", "It is negative."),
    ("text", "Mars"),
    ("text", "It is Saturn."),
]
MARKS = [
    "<think>{}</think>",
    "{}</think>\n",
    "[THINK]{}[/THINK]",
    "◁think▷{}◁/think▷",
    "<|begin_of_thought|>{}<|end_of_thought|><|begin_of_solution|>",
    "<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>",
    "analysisHm. {}assistantfinal",
    "Thinking...\n{}\n...done thinking.\n",
]
RUN_ONS = ["\n\nQ: {}", "\nQuestion 2: {}", "\n\n**Problem:** {}", "\n\n问题：{}", "<|im_end|>\n{}"]
OTHER_ANSWERS = st.lists(st.sampled_from(["The answer is A.", "Answer: 7", "positive", "Saturn", "\\boxed{D}"]))


@given(st.sampled_from(ANSWERS), st.sampled_from(MARKS), st.sampled_from(RUN_ONS), OTHER_ANSWERS, st.booleans())
def test_reasoning_and_a_run_on_never_change_a_reading(answer, mark, run_on, others, in_json):
    task, reply = answer
    noise = "\n".join(["Which is it now?", *others])
    wrapped = mark.format(noise) + (json.dumps({"why": noise, "answer": reply}) if in_json else reply)
    plain, noisy = (graded(task, each, "Saturn") for each in (reply, wrapped + run_on.format(noise)))
    assert plain.status == noisy.status != "invalid" and (task == "text" or plain.parsed == noisy.parsed)


def test_the_collected_cases(public_data):
    for line in public_data.file("../cases/replies.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        if case["task"] == "judge":
            assert rated(case["reply"]) == case["want"], case
            continue
        choices = dict(zip("ABCD", case.get("options", []), strict=False))
        facts = case["target"], case["question"], case.get("labels", []), case["finish"], choices
        assert graded(case["task"], case["reply"], *facts).status == case["want"], case


def test_an_answer_that_the_question_also_holds_is_not_silently_passed_over():
    question = "A crate holds 40 pears. How many are in one crate?"
    assert read_answer("I would go with 40 here. Someone else might get 47.", question).value.value == 40
    assert read_answer("It comes to 40. Others might make it 47.", question).is_unsure
