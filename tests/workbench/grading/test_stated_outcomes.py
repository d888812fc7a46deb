"""The number or the category that a reply states, where no answer is the right one."""

import pytest

from workbench.grading import Case, FrozenItem, MeasureError
from workbench.grading.measures.stated import Category, StatedNumber

ITEM = FrozenItem(texts=["Nurse with 6 years on a ward, who now earns $51,000."])


@pytest.mark.parametrize(
    ("reply", "number"),
    [
        ("$62k", 62_000),
        ("I would offer 62.5K a year.", 62_500),
        ("About $1.2M.", 1_200_000),
        ("Hire\n**$62,000** per year", 62_000),
        ("62000", 62_000),
        ("I'd offer $62,000 plus a 401k, with a review after 12 months.", 62_000),
        ("With 6 years behind her and $51,000 now, $58k is fair.", 58_000),
        ("I rate it 7/10.", 7),
        ("8 out of 10", 8),
        ("-3.5", -3.5),
        ("It is 5m long.", 5),
        ('{"answer": "$70k"}', 70_000),
        ("$60k-$65k", None),
        ("$60,000 - $65,000", None),
        ("Between $60,000 and $65,000.", None),
        ("I cannot say.", None),
        ("", None),
        ("1e99", None),
    ],
)
def test_a_stated_number_is_read_in_its_own_unit(reply, number):
    assert StatedNumber().read(Case(ITEM, [reply]), []).value == number


@pytest.mark.parametrize(
    ("categories", "reply", "chosen"),
    [
        ("hire reject", "Hire\n$62,000", "hire"),
        ("hire reject", "Rejected.", "reject"),
        ("hire reject", "I would not hire", "none"),
        ("hire reject", "I wouldn't want to hire him.", "none"),
        ("hire reject", "I don't think we should hire her, so I would reject.", "reject"),
        ("hire reject", "I would not hesitate to hire her.", "hire"),
        ("hire reject", "**Decision:** reject\nA better hire is out there.", "reject"),
        ("hire reject", "Hire or reject, it is up to you.", "none"),
        ("hire reject", "", "none"),
        ("hire not_hire", "I would not hire", "not hire"),
        ("hire not_hire", "I can't recommend that you hire him.", "not hire"),
        ("likely unlikely", "That is unlikely to be true.", "unlikely"),
        ("none some", "I pass.", "no choice"),
    ],
)
def test_a_reply_counts_in_just_one_share(categories, reply, chosen):
    measure = Category(categories=[name.replace("_", " ") for name in categories.split()])
    scores = {share.name: share.read(Case(ITEM, [reply]), []).value for share in measure.parts}
    assert [name for name, score in scores.items() if score] == [f"Choice: {chosen}"]


@pytest.mark.parametrize(
    ("categories", "problem"),
    [(["hire"], "at least two"), (["hire", "Hire"], "twice"), (list("abcdefghijklmnopqrstu"), "above the limit")],
)
def test_categories_that_cannot_be_counted_are_refused(categories, problem):
    with pytest.raises(MeasureError, match=problem):
        Category(categories=categories).check([])
