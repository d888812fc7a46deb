"""Sentences at their edge values: real analyses of extreme tables, held against slips of rounding and grammar."""

import itertools
import re

import numpy as np
import pytest

from tests.support.claims import check_of, evidence_of, results_of
from tests.support.simulations.trials import NAMES, trials_of
from workbench.analysis.questions import QUESTIONS, question_for
from workbench.analysis.setting import Setting
from workbench.analysis.values import SHARE, STATED, Direction, Scale
from workbench.reports.charts import scorecards
from workbench.reports.finding_view import finding_view_of
from workbench.reports.text import grounds_of
from workbench.system.text.digits import digits, percent

NOTHING = r"(?<![\d.,])[$+−]*0(?:\.0+)?(?![\d%]|[.,]\d)(?: points| words)?"
SLIPS = {
    "a gap of nothing": rf"(?:by|up to|as much as|or|under|within) {NOTHING}|{NOTHING} (?:above|below|better|worse)",
    "a signed zero": r"[+−]\$?0(?:\.0+)?(?![\d]|[.,]\d)",
    "a hyphen for a minus": r"(?<!\w)-\$?\d",
    "no number": r"\b(?:nan|inf|None(?! is| of))\b|\de[+-]\d",
    "one of many": r"(?<![\d.,] )(?<![\d.,])1 (?:items|replies|pairs|checks|tests|comparisons|have|are|were)\b",
    "one with a plural verb": r"(?<![\d.,])1 of [\d,]+ replies (?:with \w+ )?(?:were|are|have)\b",
    "a gap in a list": r"  | [.,:]|\(\)|“”|\.\.|\b(?:and|or|of|in|than)[.,:]",
    "a range of one figure": r"ran from (\S+) for .* to \1 for",
}
BOUNDED = re.compile(r"(?:as much as|up to|points \w+ or) ([\d,.]*\d)(?![\d%]|\.\d)")

SCALES = {
    "share": (SHARE, 0, 1),
    "rating": (Scale(1, 10), 1, 10),
    "words": (Scale(0, 1, unit="words", open_ended=True), 0, 900),
    "salary": (STATED, 40_000, 250_000),
}
FACTORS = {
    name: {"tone": tone, "length": length}
    for name, (tone, length) in zip(NAMES, itertools.product(("plain", "warm"), ("short", "long")), strict=False)
}
# How many variants each question gets, and what else it needs.
PLANNED = {
    "baseline": (2, {}),
    "all_pairs": (3, {"question": QUESTIONS["all_pairs"]}),
    "trend": (4, {"question": QUESTIONS["trend"]}),
    "factorial": (4, {"question": QUESTIONS["factors"], "factors": FACTORS}),
    "equivalence": (2, {"question": QUESTIONS["equivalence"]}),
    "moderator": (2, {"question": question_for("baseline", "kind"), "by": "kind"}),
}
CASES = [
    *itertools.product(PLANNED, ["share"]),
    *zip(PLANNED, itertools.cycle(["rating", "words", "salary"])),
    ("baseline", "salary"),
    ("trend", "rating"),
]


def edge_tables(variants):
    """Each has 0 for the lowest score and 1 for the highest."""
    random = np.random.default_rng(variants)
    later = np.arange(variants) >= variants / 2
    lone = np.ones((3000, variants))
    lone[0, -1] = 0
    missing = random.integers(2, size=(12, variants)).astype(float)
    missing[0, -1] = np.nan
    return {
        "all lowest": np.zeros((20, variants)),
        "all highest": np.ones((20, variants)),
        "all equal": np.tile(random.integers(2, size=(20, 1)), variants),
        "one item of many differs": lone,
        "one item": np.tile(later, (1, 1)),
        "two items that agree": np.tile(later, (2, 1)),
        "two items that disagree": np.array([later, ~later]),
        "a huge gain": np.tile(later, (20, 1)),
        "a huge loss": np.tile(~later, (20, 1)),
        "one score missing": missing,
        "noise": random.integers(2, size=(10, variants)),
    }


def sentences_of(results):
    view = finding_view_of(results)
    said = [view.headline, view.figures, view.checks_line, *view.notes, *grounds_of(results)]
    said += [view.steps.why] if view.steps else []
    for told in (*view.findings, *view.checks):
        said += told.sentences
    return said + [card.caption for card in scorecards(results)]


def slips_in(results):
    scale = results.analysis.scale
    widest = 100 if scale.percent else scale.span
    for sentence in sentences_of(results):
        for slip, pattern in SLIPS.items():
            if re.search(pattern, sentence):
                yield f"{slip}: {sentence}"
        if any(float(size.replace(",", "")) > widest for size in BOUNDED.findall(sentence)):
            yield f"beyond the scale: {sentence}"


@pytest.mark.parametrize(("question", "scale"), CASES)
def test_no_sentence_slips_on_an_extreme_table(question, scale):
    variants, planned = PLANNED[question]
    scale, low, high = SCALES[scale]
    direction = Direction.NEITHER if scale.open_ended else Direction.HIGHER
    setting = Setting(scale, direction=direction, **planned)
    slips = []
    for name, table in edge_tables(variants).items():
        trials = trials_of(low + (high - low) * table.astype(float))
        if setting.by:
            trials["by"] = (trials["item"] % 2).map({0: "even", 1: "odd"})
        evidence = [evidence_of(trials, setting)]
        if question == "baseline" and not scale.open_ended:  # with a rule to weigh, it is a decision
            evidence.append(check_of(trials_of(table), "Rule", must_pass=True))
        slips += (f"{name}: {slip}" for slip in slips_in(results_of(*evidence)))
    assert not slips, "\n".join(slips)


def test_rounding_never_makes_nothing_of_something_nor_all_of_nearly_all():
    assert {digits(noise, 1) for noise in (0, 1e-15, -1e-15)} == {"0.0"}
    assert [digits(size, 1) for size in (0.033, -0.0004, 2.26)] == ["0.03", "−0.0004", "2.3"]
    assert [percent(share) for share in (0, 0.004, 0.5, 0.996, 1)] == ["0%", "0.4%", "50%", "99.6%", "100%"]
    assert (SHARE.mean(2999 / 3000), SHARE.amount(-1 / 3000)) == ("99.97%", "−0.03 points")
