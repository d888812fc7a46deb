"""A curve over levels, or the effects of factors, in sentences."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from workbench.analysis.analysis import Analysis
from workbench.analysis.levels import factor_levels
from workbench.analysis.values import Effect, EffectKind
from workbench.reports.text.claims.evidence import MORE_WORDINGS, basis, p_in_words
from workbench.system.phrases import count

_UNLIKELY = "That is unlikely to be chance."


@dataclass(frozen=True, kw_only=True)
class EffectWords:
    """What one kind of effect is called, and how its test is told."""

    sentence: Callable[[Effect, Analysis], str]
    subject: str  # of its sentence in a paper, where {} stands for the effect's name
    in_a_table: str = ""  # if it does not go by its own name
    in_a_paper: str = ""  # the same, for a paper's table


def across_models(interaction: Effect) -> str:
    verb = "depends" if interaction.found else "does not clearly depend"
    return f"How much the wording matters {verb} on the model ({p_in_words(interaction)})."


def effects_in_words(effects: Sequence[Effect], analysis: Analysis) -> list[str]:
    if not any(effect.n for effect in effects):
        return ["No item has a score for every variant yet."]
    said = [EFFECT_WORDS[effect.kind].sentence(effect, analysis) for effect in effects]
    if not any(effect.found for effect in effects):
        said[-1] += f" {MORE_WORDINGS}" if effects[0].units.wordings else " More items would narrow that."
    return said


def _trend(effect: Effect, analysis: Analysis) -> str:
    order = analysis.setting.order
    slope = effect.estimate or 0
    moves = f"{'goes up' if slope > 0 else 'goes down'} by {analysis.scale.amount(abs(slope))} a step"
    if not float(analysis.scale.points(abs(slope))):
        moves = "is level"
    said = f"A straight line from {order[0]} to {order[-1]} {moves} {_range(effect, analysis)}."
    return f"{said} {_verdict(effect, analysis, 'from end to end, the change', len(order) - 1)}"


def _bend(effect: Effect, analysis: Analysis) -> str:
    bend = effect.estimate or 0
    side = "above" if bend > 0 else "below"
    lies = f"{analysis.scale.amount(abs(bend))} {side}" if bend else "level with"
    said = f"The middle of a curve through the levels lies {lies} its ends {_range(effect, analysis)}."
    return f"{said} {_verdict(effect, analysis, 'the bend')}"


def _overall(effect: Effect, analysis: Analysis) -> str:
    means = {name: analysis.cell(effect.model, name).mean or 0 for name in analysis.setting.order}
    return f"The levels ran {_spread(means, analysis)} ({p_in_words(effect)}). {_joint_verdict(effect)}"


def _main(effect: Effect, analysis: Analysis) -> str:
    [factor] = effect.factors
    levels = factor_levels(analysis.variants, analysis.setting.factors)[factor]
    if effect.estimate is None:
        means = {f"“{level}”": level_mean(analysis, effect.model, factor, level) for level in levels}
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


def level_mean(analysis: Analysis, model: str, factor: str, level: str) -> float:
    own = [name for name in analysis.variants if analysis.setting.factors[name][factor] == level]
    return statistics.fmean(analysis.cell(model, name).mean or 0 for name in own)


def _spread(means: dict[str, float], analysis: Analysis) -> str:
    ranked = sorted(means, key=means.__getitem__)
    low, high = (f"{analysis.scale.mean(means[name])} for {name}" for name in (ranked[0], ranked[-1]))
    return f"from {low} to {high}"


def _range(effect: Effect, analysis: Analysis) -> str:
    if effect.interval is None:
        return f"({basis(effect)})"
    low, high = map(analysis.scale.points, effect.interval)
    return f"({analysis.interval_name} {low} to {high}, {basis(effect)})"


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


EFFECT_WORDS = {
    EffectKind.TREND: EffectWords(
        sentence=_trend,
        subject="linear trend, for each step,",
        in_a_table="trend, for each step",
        in_a_paper="Linear trend, for each step",
    ),
    EffectKind.OVERALL: EffectWords(
        sentence=_overall,
        subject="difference among the levels",
        in_a_table="any difference",
        in_a_paper="Any difference among the levels",
    ),
    EffectKind.CURVE: EffectWords(
        sentence=_bend,
        subject="quadratic contrast, as the middle’s height above the ends,",
        in_a_table="curve, middle above ends",
        in_a_paper="Quadratic, middle above ends",
    ),
    EffectKind.MAIN: EffectWords(sentence=_main, subject="main effect of {}"),
    EffectKind.INTERACTION: EffectWords(sentence=_interaction, subject="{} interaction"),
}
