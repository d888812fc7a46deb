"""A trend, or the effects of factors, in sentences."""

import itertools
import statistics
from collections.abc import Sequence

from workbench.analysis.evidence_words import MORE_WORDINGS, evidence, p_in_words
from workbench.analysis.questions import factor_levels
from workbench.analysis.values import Analysis, Effect, EffectKind
from workbench.system.phrasing import count, listing

_UNLIKELY = "That is unlikely to be chance."


def effects_headline(effects: Sequence[Effect], analysis: Analysis, on_measure: str) -> str:
    if not any(each.n for each in effects):
        return ""
    if analysis.setting.question == "trend":
        return _trend_headline(effects, analysis)
    return _factors_headline(effects, on_measure)


def effects_in_words(effects: Sequence[Effect], analysis: Analysis) -> list[str]:
    if not any(each.n for each in effects):
        return ["No item has a score for every variant yet."]
    writers = {
        EffectKind.TREND: _trend,
        EffectKind.OVERALL: _overall,
        EffectKind.MAIN: _main,
        EffectKind.INTERACTION: _interaction,
    }
    said = [writers[each.kind](each, analysis) for each in effects]
    if not any(each.found for each in effects):
        said[-1] += f" {MORE_WORDINGS}" if effects[0].units.wordings else " More items would narrow that."
    return said


def _trend_headline(effects: Sequence[Effect], analysis: Analysis) -> str:
    trend, *overall = effects
    order = analysis.setting.order
    if trend.found:
        way = "rises" if (trend.estimate or 0) > 0 else "falls"
        uneven = " overall, though not every step shows it" if min(_steps(trend, analysis).values()) <= 0 else ""
        return f"{analysis.measure} {way} from {order[0]} to {order[-1]}{uneven}."
    if any(each.found for each in overall):
        return f"{analysis.measure} differs between the levels, but does not clearly rise or fall along them."
    return f"{analysis.measure} shows no clear trend from {order[0]} to {order[-1]}."


def _factors_headline(effects: Sequence[Effect], on_measure: str) -> str:
    mains = [each for each in effects if each.kind is EffectKind.MAIN]
    clear = [each.name for each in mains if each.found]
    said = []
    if clear:
        said.append(f"{listing(clear)} {'makes' if len(clear) == 1 else 'each make'} a difference{on_measure}.")
    for each in effects:
        if each.kind is EffectKind.INTERACTION and each.found:
            said.append(f"The effect of {each.factors[0]} depends on {each.factors[1]}.")
    headline = " ".join(said) or f"No clear effect of {listing((each.name for each in mains), 'or')}{on_measure}."
    return headline[0].upper() + headline[1:]


def _trend(effect: Effect, analysis: Analysis) -> str:
    order = analysis.setting.order
    slope = effect.estimate or 0
    moved = f"{'rose' if slope > 0 else 'fell'} by {analysis.scale.amount(abs(slope))}" if slope else "stayed level"
    said = f"With each step from {order[0]} to {order[-1]}, the score {moved} on average {_range(effect, analysis)}."
    said += f" {_verdict(effect, analysis, 'from end to end, the change', len(order) - 1)}"
    steps = _steps(effect, analysis)
    if effect.found and min(steps.values()) <= 0:
        largest = max(steps, key=steps.__getitem__)
        against = listing(step for step, size in steps.items() if size <= 0)
        said += f" The largest step was {largest}. The trend did not show {against}, so not every step need count."
    return said


def _steps(trend: Effect, analysis: Analysis) -> dict[str, float]:
    """How far the mean moved the trend's way between each two neighbouring levels, by words that name the step."""
    way = 1 if (trend.estimate or 0) > 0 else -1
    means = {name: analysis.cell(trend.model, name).mean or 0 for name in analysis.setting.order}
    return {f"from {low} to {high}": way * (means[high] - means[low]) for low, high in itertools.pairwise(means)}


def _overall(effect: Effect, analysis: Analysis) -> str:
    means = {name: analysis.cell(effect.model, name).mean or 0 for name in analysis.setting.order}
    return f"The levels ran {_spread(means, analysis)} ({p_in_words(effect)}). {_joint_verdict(effect)}"


def _main(effect: Effect, analysis: Analysis) -> str:
    [factor] = effect.factors
    levels = factor_levels(analysis.variants, analysis.setting.factors)[factor]
    if effect.estimate is None:
        means = {f"“{level}”": _level_mean(analysis, effect.model, factor, level) for level in levels}
        return f"By {factor}, scores ran {_spread(means, analysis)} ({p_in_words(effect)}). {_joint_verdict(effect)}"
    gap = f"{analysis.scale.amount(abs(effect.estimate))} {'above' if effect.estimate > 0 else 'below'}"
    observed = f"By {factor}, “{levels[1]}” scored {gap if effect.estimate else 'the same as'} “{levels[0]}”"
    return f"{observed} {_range(effect, analysis)}. {_verdict(effect, analysis, 'the difference')}"


def _interaction(effect: Effect, analysis: Analysis) -> str:
    first, second = effect.factors
    if effect.estimate is None:
        verb = "depends" if effect.found else "does not clearly depend"
        return f"The effect of {first} {verb} on {second} ({p_in_words(effect)})."
    levels = factor_levels(analysis.variants, analysis.setting.factors)
    gap = f"{analysis.scale.amount(abs(effect.estimate))} {'higher' if effect.estimate > 0 else 'lower'}"
    gap, than = (gap, "than") if effect.estimate else ("the same", "as")
    observed = (
        f"The lead of “{levels[first][1]}” over “{levels[first][0]}” was {gap} "
        f"with {second} “{levels[second][1]}” {than} with “{levels[second][0]}”"
    )
    return f"{observed} {_range(effect, analysis)}. {_verdict(effect, analysis, 'the difference')}"


def _level_mean(analysis: Analysis, model: str, factor: str, level: str) -> float:
    own = [name for name in analysis.variants if analysis.setting.factors[name][factor] == level]
    return statistics.fmean(analysis.cell(model, name).mean or 0 for name in own)


def _spread(means: dict[str, float], analysis: Analysis) -> str:
    ranked = sorted(means, key=means.__getitem__)
    low, high = (f"{analysis.scale.mean(means[name])} for {name}" for name in (ranked[0], ranked[-1]))
    return f"from {low} to {high}"


def _range(effect: Effect, analysis: Analysis) -> str:
    if effect.interval is None:
        return f"({evidence(effect)})"
    low, high = map(analysis.scale.points, effect.interval)
    return f"({analysis.interval_name} {low} to {high}, {evidence(effect)})"


def _verdict(effect: Effect, analysis: Analysis, subject: str, steps: int = 1) -> str:
    if effect.interval is None:
        return "Too few items to tell."
    if effect.found:
        return _UNLIKELY
    if not effect.interval.holds_zero:
        tests = count(len(analysis.effects), "test")
        return f"Allowing for all {tests} of this question, that could be chance ({p_in_words(effect)})."
    most = steps * max(map(abs, effect.interval))
    return f"That could be chance: {subject} may really be nothing, or as much as {analysis.scale.amount(most)}."


def _joint_verdict(effect: Effect) -> str:
    return "So wide a spread is unlikely to be chance." if effect.found else "That spread could be chance."
