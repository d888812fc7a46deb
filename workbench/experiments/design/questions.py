"""The planned question of a design: the one that its variants suggest, and whether they can answer it."""

from collections.abc import Mapping, Sequence

from workbench.analysis.levels import are_tones, trend_order
from workbench.analysis.questions import Question, QuestionName
from workbench.experiments.design.design import Design, Variant
from workbench.politeness import LEVELS


def suggested_question(variants: Sequence[Variant]) -> QuestionName:
    if variants and all(variant.factors for variant in variants):
        return "factors"
    is_ladder = len({variant.level for variant in variants} - {None}) > 2
    return (
        "trend"
        if is_ladder or (len(variants) > 2 and are_tones([variant.name for variant in variants]))
        else "baseline"
    )


def with_variants(design: Design, variants: Sequence[Variant]) -> Design:
    """A whole new set of variants, with the question that they suggest."""
    return design.but(variants=list(variants), recipes=None, compare=suggested_question(variants), order=[], by=None)


def with_edited_variants(design: Design, variants: Sequence[Variant], renamed: Mapping[str, str]) -> Design:
    """The order of a trend follows the variants' names, and a new variant joins it at the end."""
    names = [variant.name for variant in variants]
    known = {renamed.get(variant.name, variant.name) for variant in design.variants}
    order = [name for old in design.order if (name := renamed.get(old, old)) in names]
    if order:
        order += [name for name in names if name not in known]
    return design.but(variants=list(variants), recipes=None, order=order)


def order_of(variants: Sequence[Variant], given: Sequence[str]) -> list[str]:
    """The levels of a trend. A ladder has its own order, in which a second variant of one level has no place."""
    by_level = {variant.level: variant.name for variant in reversed(variants) if variant.level}
    if not given and len(by_level) > 1:
        given = [by_level[level] for level in LEVELS if level in by_level]
    return trend_order([variant.name for variant in variants], given)


def check_question(question: Question, variants: Sequence[Variant]) -> None:
    question.check([variant.name for variant in variants], {variant.name: variant.factors for variant in variants})
