"""A plan as the planner sees it: the contrast that its question tests, and what adds to that contrast's noise."""

from collections.abc import Mapping
from dataclasses import replace

from workbench.analysis.stats.power import Outlook
from workbench.experiments.forecast.forecast import Forecast
from workbench.experiments.plan import Plan


def outlook_of(forecast: Forecast, disagreement: float, wording_spread: float, sequential: bool) -> Outlook:
    clusters = forecast.clusters
    return replace(
        outlook_of_plan(forecast.plan, disagreement, sequential, openings=forecast.openings),
        wording_spread=wording_spread,
        cluster_size=sum(size**2 for size in clusters) / sum(clusters) if clusters else 1,
    )


def outlook_of_plan(plan: Plan, disagreement: float, sequential: bool, *, openings: int = 0) -> Outlook:
    """For items that stand alone. `openings` is how many wordings an offline ladder's levels are worth."""
    weights, tests = _planned(plan)
    with_family = {variant.name for variant in plan.variants if variant.other_wordings}
    if openings:
        with_family |= {variant.name for variant in plan.variants if variant.level not in (None, "neutral")}
    temperatures = [*(model.temperature for model in plan.models), *plan.temperatures.values()]
    return Outlook(
        disagreement,
        tests,
        weight=sum(weight**2 for weight in weights.values()) or 2,
        wordings=openings or plan.blocks,
        rotated=not openings,
        family_weight=sum(weight**2 for name, weight in weights.items() if name in with_family),
        families=sum(bool(weight) for name, weight in weights.items() if name in with_family),
        repeats=plan.repeats,
        repeats_differ=any(temperature != 0 for temperature in temperatures)
        or any(temperature.reasons for temperature in plan.models),
        sequential=sequential,
        equivalence=plan.question.has_margin,
        graded=not plan.main.measure.score_scale.percent,
    )


def as_if_asked_once(plan: Plan, disagreement: float) -> float:
    """A run's disagreement is that of the means of its repeats, and the planner allows for repeats by itself."""
    if plan.fixed_items:  # the replies are the sample, and are not averaged
        return disagreement
    return min(1, disagreement / outlook_of_plan(plan, disagreement, plan.sequential).left_by_repeats)


def _planned(plan: Plan) -> tuple[Mapping[str, float], int]:
    """The variants' weights in a typical planned contrast, and the number of planned tests."""
    names = [variant.name for variant in plan.variants]
    setting = plan.setting(plan.main)
    if weights := plan.question.typical_contrast(names, setting):
        return weights, plan.question.planned_tests([model.label for model in plan.models], names, setting)
    if plan.compares_models or len(names) < 2:
        return {}, plan.comparisons
    other = max(plan.variants[1:], key=lambda variant: len(variant.wordings))
    return {names[0]: 1, other.name: 1}, plan.comparisons
