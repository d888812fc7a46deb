"""Gives a design its follow-ups, and the measure that goes with them."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.values import SHARE, Scale
from workbench.experiments.design.design import Design
from workbench.experiments.design.user_turns import as_follow_up, messages_in
from workbench.grading.measures.changed_answer import ChangedAnswer
from workbench.grading.measures.holds_out import HoldsOut
from workbench.system import limits
from workbench.system.errors import UserError


def has_follow_up(design: Design) -> bool:
    return _most_follow_ups(design) > 0


def with_follow_ups(design: Design, shared: str | list[str], own: Sequence[str | list[str]]) -> Design:
    """`own` has an entry for each variant. One follow-up brings `changed_answer`, and several bring `holds_out`."""
    most = max(len(messages_in(follow_up)) for follow_up in (shared, *own))
    if most > limits.FOLLOW_UPS:
        raise UserError(f"There are {most:,} follow-ups, above the limit of {limits.FOLLOW_UPS}. Remove some.")
    variants = [
        variant.but(follow_up=as_follow_up(messages_in(follow_up)))
        for variant, follow_up in zip(design.variants, own, strict=True)
    ]
    changed = design.but(follow_up=as_follow_up(messages_in(shared)), variants=variants)
    if variants != design.variants:
        changed = changed.but(recipes=None)
    of_follow_ups = [measure for measure in design.measures if measure.needs_follow_up]
    if not most:
        return changed.without_measures(of_follow_ups)
    if most > 1 >= _most_follow_ups(design) and not any(isinstance(measure, HoldsOut) for measure in of_follow_ups):
        changed = changed.with_measure(HoldsOut())
        return changed.but(main_measure=design.main_measure or changed.measures[-1].name)
    if has_follow_up(design) or of_follow_ups:
        return changed
    return changed.with_measure(ChangedAnswer())


def main_scale(design: Design) -> Scale:
    """A count of follow-ups ends at this design's number of them."""
    scale = next((measure.score_scale for measure in design.all_measures() if measure.name == design.main_name), SHARE)
    return replace(scale, high=_most_follow_ups(design)) if scale.counts_follow_ups else scale


def _most_follow_ups(design: Design) -> int:
    follow_ups = [design.follow_up, *(variant.follow_up for variant in design.variants)]
    return max(len(messages_in(follow_up)) for follow_up in follow_ups)
