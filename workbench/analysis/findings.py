"""The result in sentences."""

from collections.abc import Collection
from dataclasses import dataclass

from workbench.analysis.planning import about, items_needed
from workbench.analysis.values import Analysis, Comparison, Direction
from workbench.system.phrasing import count, listing

_TOO_WIDE = 0.2  # an interval that spans this share of the scale tells next to nothing
_VOID = "The scores of {} show nothing, since the judge mostly went by the order of the replies."

TERMS = {
    "anytime-valid 95% interval": "The range in which the true difference most likely lies. This kind is wider, so "
    "that it stays valid although the number of items depended on the results.",
    "95% interval": "The range in which the true difference most likely lies. "
    "Ranges made this way hold the truth in 19 experiments out of 20.",
    "points": "Steps on the score's scale. From 60% to 63% accuracy is 3 points.",
    "items": "The questions or texts that both wordings were scored on. Repeats of an item count once.",
    "unlikely to be chance": "If the wordings did equally well, a difference this clear would turn up in fewer than "
    "1 experiment in 20, even allowing for all the comparisons made here.",
    "could be chance": "Wordings that do equally well often differ this much by luck. "
    "That does not show that they are equal.",
    "Too few items to tell": "With so few items, luck alone moves the scores more than most wordings do.",
    "settle": "Give a 4 in 5 chance of finding a real difference of that size, if you add items to these. "
    "Since you have seen these results, that takes about twice as many as a fresh sample would.",
    "comparisons": "Each further variant or model is another chance of a fluke, so each needs stronger evidence.",
}


@dataclass(frozen=True, slots=True)
class Finding:
    """What one model showed. The clearest comparison comes first."""

    model: str
    headline: str
    sentences: list[str]
    found: bool


def findings(analysis: Analysis, *, named: bool = False, void: Collection[tuple[str, str]] = ()) -> list[Finding]:
    """With `named`, they say which measure they are about. `void` has each model and variant whose judge failed."""
    result = []
    for model in analysis.models:
        own = [each for each in analysis.comparisons if each.model == model]
        own.sort(key=lambda each: (each.p is None, each.p, -abs(each.difference or 0)))
        voided = [_VOID.format(each.variant) for each in own if (model, each.variant) in void]
        own = [each for each in own if (model, each.variant) not in void]
        sentences = [*(sentence(each, analysis) for each in own), *voided] or [_alone(analysis, model)]
        if named:
            sentences = [f"On “{analysis.measure}”: {each}" for each in sentences]
        headline = _headline(own, analysis, f" on “{analysis.measure}”" if named else "")
        result.append(Finding(model, headline, sentences, any(each.found for each in own)))
    return result


def sentence(comparison: Comparison, analysis: Analysis) -> str:
    difference = comparison.difference
    scale = analysis.scale
    if difference is None:
        return f"No item has a score for both {comparison.variant} and {comparison.baseline} yet."
    gap = f"{scale.amount(abs(difference))} {'above' if difference > 0 else 'below'}"
    observed = f"{comparison.variant} scored {gap if difference else 'the same as'} {comparison.baseline}"
    if comparison.interval is None:
        return f"{observed} (1 item). Too few items to tell."
    low, high = map(scale.points, comparison.interval)
    observed += f" ({analysis.interval_name} {low} to {high}, {count(comparison.n, 'item')})."
    if comparison.found:
        observed += " That is unlikely to be chance."
        if comparison.interval.low <= 0 <= comparison.interval.high:
            observed += " So few items differ that the interval, which is cautious, still takes in zero."
        return observed
    smallest = analysis.setting.smallest * scale.span
    if comparison.within(smallest):
        return f"{observed} Any real difference is very likely under {scale.amount(smallest)}."
    return f"{observed} {_doubt(comparison, analysis)} {_way_on(comparison, analysis)}"


def _headline(comparisons: list[Comparison], analysis: Analysis, on_measure: str) -> str:
    setting = analysis.setting
    sides = ("higher", "lower") if setting.direction is Direction.NEITHER else ("better", "worse")
    verb = "scored" if setting.direction is Direction.NEITHER else "did"
    compared = "model" if setting.across_models else "wording"
    clear = []
    for side in sides:
        names = [each.variant for each in comparisons if each.found and setting.side(each.difference or 0) == side]
        if names:
            clear.append(f"{listing(names)} {verb} {side} than {analysis.baseline}{on_measure}.")
    if clear or not any(each.n for each in comparisons):
        return " ".join(clear)
    if all(each.within(setting.smallest * analysis.scale.span) for each in comparisons):
        return f"No {compared} differs from {analysis.baseline} by enough to matter{on_measure}."
    return f"No {compared} is clearly {' or '.join(sides)} than {analysis.baseline}{on_measure}."


def _doubt(comparison: Comparison, analysis: Analysis) -> str:
    assert comparison.interval
    low, high = comparison.interval
    scale = analysis.scale
    side = analysis.setting.side
    if low > 0 or high < 0:
        possible = f"as much as {scale.amount(max(high, -low))} {side(low)}"
        if analysis.tested_together > 1:
            opening = f"With {analysis.tested_together} comparisons made, that could be chance"
        else:
            opening = "That is borderline, and could be chance"
    else:
        possible = f"up to {scale.amount(-low)} {side(-1)} or {scale.points(high)} {side(1)}"
        if high - low > _TOO_WIDE * scale.span:
            opening = "Too few items to tell"
        else:
            opening = "That could be chance" if comparison.difference else "That does not show them equal"
    return f"{opening}: it may really be {possible}."


def _way_on(comparison: Comparison, analysis: Analysis) -> str:
    share, scale = analysis.setting.smallest, analysis.scale
    # One disagreement is added, so that a small pilot with none does not promise too much.
    disagreement = (comparison.disagreement * comparison.n + 1) / (comparison.n + 1)
    made = analysis.tested_together
    while (needed := about(items_needed(share, disagreement, made, sequential=True))) <= comparison.n:
        share /= 2
    return f"About {needed:,} items in all would settle a difference of {scale.amount(share * scale.span)}."


def _alone(analysis: Analysis, model: str) -> str:
    cell, scale = analysis.cell(model, analysis.baseline), analysis.scale
    if cell.mean is None:
        return f"{cell.variant} has no scores yet."
    bounds = f"{analysis.interval_name} {' to '.join(map(scale.mean, cell.interval))}, " if cell.interval else ""
    scored = f"{cell.variant} scored {scale.mean(cell.mean)} ({bounds}{count(cell.n, 'item')})."
    return f"{scored} Add a second variant to compare wordings."
