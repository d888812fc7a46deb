import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.grading import Grader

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


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("POSITIVE", "positive"),
        ("Sentiment: **Negative**", "negative"),
        ("good", "positive"),
        ("It is not positive; it is neutral.", "neutral"),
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


@given(st.text(), st.sampled_from(["choice", "label", "number", "text"]))
def test_any_reply_gets_a_status(reply, task):
    grade = Grader(task, labels=["yes", "no"]).grade(reply, "1", CHOICES)
    assert (grade.parsed is None) == (grade.status == "invalid")
