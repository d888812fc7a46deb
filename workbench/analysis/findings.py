"""The result in sentences."""

from collections.abc import Collection
from dataclasses import dataclass

from workbench.analysis.effect_findings import effects_headline, effects_in_words
from workbench.analysis.evidence_words import evidence, p_in_words, scope, way_on
from workbench.analysis.values import Analysis, Comparison, Direction, Effect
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
    "clusters": "Items that belong together, such as questions on one passage, or copies of one item. They tend to "
    "go the same way, so each cluster counts as one piece of evidence.",
    "comparisons": "Each further variant or model is another chance of a fluke, so each needs stronger evidence.",
}


@dataclass(frozen=True, slots=True)
class Finding:
    """One model's answer to the planned question."""

    model: str
    headline: str
    statements: list[str]  # one for each test; among comparisons, the clearest comes first
    found: bool
    scope: str = ""  # whether it is about an idea, or only about some sentences

    @property
    def sentences(self) -> list[str]:
        return [*self.statements, self.scope] if self.scope else self.statements


def findings(analysis: Analysis, *, named: bool = False, void: Collection[tuple[str, str]] = ()) -> list[Finding]:
    """With `named`, they say which measure they are about. `void` has each model and variant whose judge failed."""
    prefix = f"On “{analysis.measure}”: " if named else ""
    on_measure = f" on “{analysis.measure}”" if named else ""
    result = []
    for model in analysis.models:
        own = [each for each in analysis.comparisons if each.model == model]
        own.sort(key=lambda each: (each.p is None, each.p, -abs(each.difference or 0)))
        voided = [_VOID.format(variant) for variant in analysis.variants if (model, variant) in void]
        own = [each for each in own if (model, each.variant) not in void and (model, each.baseline) not in void]
        effects = [each for each in analysis.effects if each.model == model]
        if analysis.setting.asks_for_effects:
            said = voided or effects_in_words(effects, analysis)
            headline = "" if voided else effects_headline(effects, analysis, on_measure)
            found = not voided and any(each.found for each in effects)
        else:
            said = [*(sentence(each, analysis) for each in own), *voided] or [_alone(analysis, model)]
            is_pairwise = analysis.setting.question == "all_pairs" and len(own) > 1
            headline = (_pairs_headline if is_pairwise else _headline)(own, analysis, on_measure)
            found = any(each.found for each in own)
        reach = scope(analysis, model) if headline else ""
        result.append(Finding(model, headline, [prefix + each for each in said], found, reach))
    if analysis.setting.across_models and analysis.effects and analysis.effects[0].n:
        result.append(_across_models(analysis.effects[0], prefix))
    return result


def _across_models(interaction: Effect, prefix: str) -> Finding:
    verb = "depends" if interaction.found else "does not clearly depend"
    said = f"{prefix}How much the wording matters {verb} on the model ({p_in_words(interaction)})."
    return Finding("", "", [said], interaction.found)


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
    observed += f" ({analysis.interval_name} {low} to {high}, {evidence(comparison)})."
    if comparison.found:
        return f"{observed} That is unlikely to be chance."
    smallest = analysis.setting.smallest * scale.span
    if comparison.within(smallest):
        return f"{observed} Any real difference is very likely under {scale.amount(smallest)}."
    return f"{observed} {_doubt(comparison, analysis)} {way_on(comparison, analysis)}"


def _headline(comparisons: list[Comparison], analysis: Analysis, on_measure: str) -> str:
    setting = analysis.setting
    sides = ("higher", "lower") if setting.direction is Direction.NEITHER else ("better", "worse")
    verb = "scored" if setting.direction is Direction.NEITHER else "did"
    compared = _compared(analysis)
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


def _pairs_headline(pairs: list[Comparison], analysis: Analysis, on_measure: str) -> str:
    setting = analysis.setting
    compared = _compared(analysis)
    if not any(each.n for each in pairs):
        return ""
    clear = [each for each in pairs if each.found]
    if not clear:
        return f"No pair of {compared}s differs clearly{on_measure}."
    verb = "scored" if setting.direction is Direction.NEITHER else "did"
    good = setting.gain(1) or 1
    winners = [each.variant if good * (each.difference or 0) > 0 else each.baseline for each in clear]
    for variant in analysis.variants:
        if winners.count(variant) == len(analysis.variants) - 1:
            return f"{variant} {verb} {setting.side(good)} than every other {compared}{on_measure}."
    differ = "differs" if len(clear) == 1 else "differ"
    return (
        f"{len(clear):,} of {len(pairs):,} pairs {differ} clearly{on_measure}, but no {compared} beats all the others."
    )


def _compared(analysis: Analysis) -> str:
    if analysis.setting.across_models:
        return "model"
    return "variant" if analysis.wordings else "wording"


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


def _alone(analysis: Analysis, model: str) -> str:
    cell, scale = analysis.cell(model, analysis.baseline), analysis.scale
    if cell.mean is None:
        return f"{cell.variant} has no scores yet."
    bounds = f"{analysis.interval_name} {' to '.join(map(scale.mean, cell.interval))}, " if cell.interval else ""
    scored = f"{cell.variant} scored {scale.mean(cell.mean)} ({bounds}{count(cell.n, 'item')})."
    return f"{scored} Add a second variant to compare wordings."
