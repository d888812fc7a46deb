"""Gives a design its follow-up, and the measure that goes with one."""

from collections.abc import Sequence

from workbench.experiments.design.design import Design
from workbench.grading.measures.changed_answer import ChangedAnswer
from workbench.system.phrases import unused_name


def has_follow_up(design: Design) -> bool:
    return any(text.strip() for text in (design.follow_up, *(variant.follow_up for variant in design.variants)))


def with_follow_ups(design: Design, shared: str, own: Sequence[str]) -> Design:
    """`own` has a text for each variant. The first follow-up brings `changed_answer`, and the last takes it away."""
    variants = [
        variant.model_copy(update={"follow_up": text.strip()})
        for variant, text in zip(design.variants, own, strict=True)
    ]
    changed = design.but(follow_up=shared.strip(), variants=variants)
    if variants != design.variants:
        changed = changed.but(recipes=None)
    if not has_follow_up(changed):
        kept = [measure for measure in design.measures if not measure.needs_follow_up]
        is_main_gone = any(
            measure.name == design.main_measure and measure.needs_follow_up for measure in design.measures
        )
        return changed.but(measures=kept, main_measure=None if is_main_gone else design.main_measure)
    if has_follow_up(design) or any(measure.needs_follow_up for measure in design.measures):
        return changed
    name = unused_name(ChangedAnswer().name, [measure.name for measure in design.all_measures()])
    return changed.but(measures=[*design.measures, ChangedAnswer(name=name)])
