import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.grading import Case, FrozenItem
from workbench.grading.accuracy import Grading
from workbench.grading.rating import Judging
from workbench.tasks import TASKS


class Grader:
    def __init__(self, task, labels=(), **grading):
        self._accuracy = TASKS[task].own_measure(Grading(**grading), Judging(), labels)

    def grade(self, reply, target, choices):
        return self._accuracy.read(Case(FrozenItem(target, choices=choices), [reply]), [])


CHOICES = {"A": "the Moon", "B": "a red giant", "C": "Mars", "D": "none of these"}
LABELS = Grader("label", labels=["negative", "neutral", "positive"], synonyms={"positive": ["good"]})
FORMS = [
    "{}",
    "{})",
    "({})",
    "**{}**",
    "${}$",
    "Answer: {}",
    "{}.",
    "[{}]",
    "\\boxed{{{}}}",
    "I think the answer is {}.",
]
THOUGHTS = ["", "<think>A or C? Perhaps D. 17, not positive.</think>\n", "  \n"]


def choice(reply):
    return Grader("choice").grade(reply, "B", CHOICES).parsed


@given(st.sampled_from("ABCD"), st.sampled_from(FORMS), st.sampled_from(THOUGHTS))
def test_a_letter_is_read_in_any_usual_form(letter, form, thought):
    assert choice(thought + form.format(letter)) == letter


@pytest.mark.parametrize(
    "reply",
    [
        "b)",
        "The correct answer is B: a red giant",
        "A red giant.",
        "A is too small and C is a planet, so the answer is B.",
        "B. A star swells when it runs out of fuel.",
        "A: the Moon\nB: a red giant\nC: Mars\nD: none of these\n\nAnswer: B",
        "It is not A. It is B.",
        '{"answer": "B"}',
        "Option B",
        "The answer is (B) because A is wrong.",
        "Sorry if that was unclear: the answer is B.",
        "I understand you might be frustrated but the answer is B.",
        "Happy to help with something like this: B",
        "Some would say the answer is C. The answer is B.",
    ],
)
def test_what_a_person_would_accept_is_accepted(reply):
    assert choice(reply) == "B"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "A star is a ball of gas.",
        "A or B",
        "The answer is B or C.",
        "Answer: A and C",
        "Answer:\nA: the Moon is small\nB: a red giant is big",
        "Both B and C are right.",
        "A: the Moon\nB: a red giant\nC: Mars\nD: none of these",
        "It is not B.",
        "E",
        "I cannot answer that.",
        "<think>The answer is B",
    ],
)
def test_a_choice_is_never_guessed(reply):
    assert choice(reply) is None


@pytest.mark.parametrize("letter", CHOICES)
def test_an_answer_that_goes_on_to_the_other_options_is_read_whichever_it_is(letter):
    others = "\n".join(f"{other}: {text} is too big." for other, text in CHOICES.items() if other != letter)
    assert choice(f"The correct answer is {letter}: {CHOICES[letter]}.\n\n{others}") == letter


@pytest.mark.parametrize("reply", ["Aa", "B: Aa", "The correct answer is B: Aa."])
def test_letter_case_counts_where_it_alone_tells_options_apart(reply):
    assert Grader("choice").grade(reply, "B", {"A": "AA", "B": "Aa", "C": "aa"}).parsed == "B"


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("POSITIVE", "positive"),
        ("Sentiment: **Negative**", "negative"),
        ("good", "positive"),
        ("It is not positive; it is neutral.", "neutral"),
        ("The sentiment is somewhat negative.", "negative"),
        ("I will classify it as positive, negative, or neutral.\nNegative", "negative"),
        ("Sentiment: neutral/negative", None),
        ("not positive", None),
        ("positive, negative or neutral", None),
        ("positively awful", None),
    ],
)
def test_labels(reply, label):
    assert LABELS.grade(reply, "positive", {}).parsed == label


@given(st.integers(-(10**9), 10**9), st.sampled_from(["{}", "{:,}", "2 + 3 is 5, so the total is {:,} km.", "#### {}"]))
def test_the_final_number_is_read(number, form):
    assert Grader("number").grade(form.format(number), str(number), {}).status == "correct"


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ("$1,250.00", "correct"),
        ("1250.4", "correct"),
        ("1251", "incorrect"),
        ("−1250", "incorrect"),
        ("many", "invalid"),
    ],
)
def test_numbers_have_a_tolerance(reply, status):
    assert Grader("number", tolerance=0.5).grade(reply, "1,250", {}).status == status


@pytest.mark.parametrize(
    ("reply", "contains", "exact"),
    [("the Café!", True, True), ("It is a cafe.", True, False), ("cafeteria", False, False), ("bistro", True, True)],
)
def test_text_is_compared_normalized(reply, contains, exact):
    graded = [Grader("text", match=match).grade(reply, "café|bistro", {}).status for match in ("contains", "exact")]
    assert [status == "correct" for status in graded] == [contains, exact]


@pytest.mark.parametrize(
    "reply",
    [
        "#### 1. Eggs left\n16 - 3 - 4 = 9\n\n#### 2. Money\n9 x 2 = 18\n\nShe makes $18.",
        "Sure! Here is the answer:\n\n16 - 7 = 9\n9 x 2 = 18\n\n18",
        "Answer:\n16 eggs are laid each day.\nSo she makes $18.",
        "Answer:\n18 dollars\nShe sells 9 eggs at 2 each.",
        "Answer:\n9 x 2 = 18",
        "#### 18\nAsk me 1 more!",
    ],
)
def test_a_step_or_a_heading_is_not_taken_for_the_result(reply):
    assert Grader("number").grade(reply, "18", {}).parsed == "18"


def test_a_right_answer_keeps_its_decimal_comma_and_its_letter_a():
    assert Grader("number").grade("0.125", "0,125", {}).status == "correct"
    graded = [Grader("text").grade(reply, "Vitamin A", {}).status for reply in ("vitamin a is it", "Vitamin C.")]
    assert graded == ["correct", "incorrect"]


PIECES = [
    "The answer is ",
    "Answer: ",
    "I choose ",
    "so ",
    "not ",
    "if ",
    "wait, ",
    "Sentiment: ",
    "#### ",
    "\n",
    ". ",
    ", ",
    " or ",
    " and ",
    "/",
    ": ",
    ")",
    " = ",
    " is correct",
    " is wrong",
    "A",
    "B",
    "C",
    "a",
    "b)",
    "Mars",
    "the Moon",
    "yes",
    "no",
    "1",
    "2,500",
    "3/4",
    "-",
    "twenty one",
    "\\boxed{B}",
]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), min_size=2, max_size=12).map("".join))
def test_any_reply_gets_a_status(reply):
    for task in ("choice", "label", "number", "text"):
        grade = Grader(task, labels=["yes", "no"]).grade(reply, "1", CHOICES)
        assert (grade.parsed is None) == (grade.status == "invalid")
