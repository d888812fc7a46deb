"""A curve over levels, or the effects of factors, in sentences."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import Claim, Curve, Shape
from workbench.analysis.item_parts import FEWEST_IN_A_PART
from workbench.analysis.levels import factor_levels
from workbench.analysis.values import Effect, EffectKind
from workbench.reports.text.claims.comparisons import gap_between
from workbench.reports.text.claims.evidence import MORE_WORDINGS, basis, p_in_words
from workbench.system.text.phrases import count

_UNLIKELY = "That is unlikely to be chance."


@dataclass(frozen=True, kw_only=True)
class EffectWords:
    """What one kind of effect is called, and how its test is told."""

    sentence: Callable[[Effect, Analysis], str]
    subject: str  # of its sentence in a paper, where {} stands for the effect's name
    in_a_table: str = ""  # if it does not go by its own name
    in_a_paper: str = ""  # the same, for a paper's table


def across_models(interaction: Effect, analysis: Analysis) -> str:
    verb = "depends" if interaction.found else "does not clearly depend"
    return f"How much the wording matters {verb} on the model ({p_in_words(interaction, analysis)})."


def under_a_turn(effect: Effect, claims: Sequence[Claim]) -> str:
    """What must be said of a clear slope, where the levels form a peak or a dip."""
    if effect.kind is EffectKind.TREND and effect.found:
        for claim in claims:
            if isinstance(claim, Curve) and claim.shape in (Shape.PEAK, Shape.DIP) and not claim.objection:
                turn = "peak" if claim.shape is Shape.PEAK else "dip"
                return f"The finding is the {turn}, which a straight line does not describe."
    return ""


def effects_in_words(effects: Sequence[Effect], analysis: Analysis, claims: Sequence[Claim] = ()) -> list[str]:
    """A slope under a peak or a dip comes last."""
    if not any(effect.n for effect in effects) and not analysis.setting.question.needs_a_column:
        return ["No item has a score for every variant yet."]
    said = []
    in_order = sorted(effects, key=lambda effect: bool(under_a_turn(effect, claims)))
    for effect in in_order:
        sentence = EFFECT_WORDS[effect.kind].sentence(effect, analysis)
        said.append(sentence.replace(_UNLIKELY, under_a_turn(effect, claims) or _UNLIKELY))
    is_open = not any(effect.found for effect in effects) and not analysis.setting.question.has_margin
    if is_open and in_order[-1].interval:
        said[-1] += f" {MORE_WORDINGS}" if effects[0].units.wordings else " More items would narrow that."
    return said


def _trend(effect: Effect, analysis: Analysis) -> str:
    order = analysis.setting.order
    slope = effect.estimate or 0
    moves = f"{'goes up' if slope > 0 else 'goes down'} by {analysis.scale.amount(abs(slope))} a step"
    if analysis.scale.is_nothing(slope):
        moves = "neither rises nor falls"
    said = f"A straight line from {order[0]} to {order[-1]} {moves} {_range(effect, analysis)}."
    return f"{said} {_verdict(effect, analysis, 'from end to end, the change', len(order) - 1)}"


def _bend(effect: Effect, analysis: Analysis) -> str:
    bend = effect.estimate or 0
    side = "above" if bend > 0 else "below"
    lies = "level with" if analysis.scale.is_nothing(bend) else f"{analysis.scale.amount(abs(bend))} {side}"
    said = f"The middle of a curve through the levels lies {lies} its ends {_range(effect, analysis)}."
    return f"{said} {_verdict(effect, analysis, 'the bend')}"


def _overall(effect: Effect, analysis: Analysis) -> str:
    means = {name: analysis.cell(effect.model, name).mean or 0 for name in analysis.setting.order}
    return f"The levels {_spread(means, effect, analysis)}"


def _main(effect: Effect, analysis: Analysis) -> str:
    [factor] = effect.factors
    levels = factor_levels(analysis.variants, analysis.setting.factors)[factor]
    if effect.estimate is None:
        means = {f"“{level}”": level_mean(analysis, effect.model, factor, level) for level in levels}
        return f"By {factor}, scores {_spread(means, effect, analysis)}"
    observed = f"By {factor}, " + gap_between(f"“{levels[1]}”", f"“{levels[0]}”", effect.estimate, analysis)
    return f"{observed} {_range(effect, analysis)}. {_verdict(effect, analysis, 'the difference')}"


def _interaction(effect: Effect, analysis: Analysis) -> str:
    first, second = effect.factors
    if effect.estimate is None:
        verb = "depends" if effect.found else "does not clearly depend"
        return f"The effect of {first} {verb} on {second} ({p_in_words(effect, analysis)})."
    levels = factor_levels(analysis.variants, analysis.setting.factors)
    gap = f"{analysis.scale.amount(abs(effect.estimate))} {'higher' if effect.estimate > 0 else 'lower'}"
    gap, than = ("the same", "as") if analysis.scale.is_nothing(effect.estimate) else (gap, "than")
    observed = (
        f"The lead of “{levels[first][1]}” over “{levels[first][0]}” was {gap} "
        f"with {second} “{levels[second][1]}” {than} with “{levels[second][0]}”"
    )
    return f"{observed} {_range(effect, analysis)}. {_verdict(effect, analysis, 'the difference')}"


def _between_models(effect: Effect, analysis: Analysis) -> str:
    verb = "differ" if effect.found else "do not clearly differ"
    return f"The models' curves over the levels {verb} in shape ({p_in_words(effect, analysis)})."


def _moderator(effect: Effect, analysis: Analysis) -> str:
    subject = moderated(effect, analysis)
    column = f"“{analysis.setting.by}”"
    if effect.p is None:
        return f"It takes two values of {column} with {FEWEST_IN_A_PART} scored items each to test {subject}."
    if effect.step is None or effect.estimate is None:
        verb = "depends" if effect.found else "does not clearly depend"
        return f"T{subject[1:]} {verb} on {column} ({p_in_words(effect, analysis)})."
    changes = _changes(effect.estimate, analysis)
    said = f"For each {effect.step:.10g} more of {column}, {subject} {changes} {_range(effect, analysis)}."
    return f"{said} {_verdict(effect, analysis, 'that change')}"


def _simple(effect: Effect, analysis: Analysis) -> str:
    where = f"Where “{analysis.setting.by}” is “{effect.value}”"
    if effect.estimate is None:
        return f"{where}, people have rated too few items to tell."
    if analysis.setting.question.has_order:
        said = f"the score {_changes(effect.estimate, analysis)} a step"
        if analysis.scale.is_nothing(effect.estimate):
            said = "the score is level"
    else:
        said = _against_baseline(effect, analysis)
    return f"{where}, {said} {_range(effect, analysis)}. {_verdict(effect, analysis, 'the difference')}"


def _equivalence(effect: Effect, analysis: Analysis) -> str:
    margin = analysis.setting.margin
    the_margin = f"the margin of {analysis.scale.amount(margin)}"
    if effect.estimate is None or effect.interval is None:
        return f"{effect.name} has too few scores to be held against {the_margin}."
    said = f"{_against_baseline(effect, analysis)} {_range(effect, analysis)}"
    low, high = effect.interval
    if effect.found:
        return f"{said}, which is clearly within {the_margin}."
    if low > margin or high < -margin:
        return f"{said}, which is outside {the_margin}."
    if -margin < low and high < margin:
        said += f", but allowing for all {count(len(analysis.effects), 'test')} it may still be outside {the_margin}."
    else:
        said += f", which may be inside or outside {the_margin}."
    return f"{said} {MORE_WORDINGS if effect.units.wordings else 'More items would narrow that.'}"


def _against_baseline(effect: Effect, analysis: Analysis) -> str:
    return gap_between(effect.factors[0], analysis.baseline, effect.estimate or 0, analysis)


def moderated(effect: Effect, analysis: Analysis) -> str:
    """What a moderator's test asks about."""
    return "the trend" if analysis.setting.question.has_order else f"the effect of {effect.factors[0]}"


def name_in_full(effect: Effect, analysis: Analysis) -> str:
    """With what its figures cannot be read without."""
    if effect.kind is EffectKind.EQUIVALENCE:
        return f"{effect.name} − {analysis.baseline}, within ±{analysis.scale.amount(analysis.setting.margin)}"
    if effect.kind is not EffectKind.MODERATOR or effect.estimate is None:
        return effect.name
    if effect.step:
        return f"{effect.name} (for each {effect.step:.10g})"
    _, first, second = (
        own.value for own in analysis.effects if own.n and (own.model, own.factors) == (effect.model, effect.factors)
    )
    return f"{effect.name} ({second} − {first})"


def level_mean(analysis: Analysis, model: str, factor: str, level: str) -> float:
    own = [name for name in analysis.variants if analysis.setting.factors[name][factor] == level]
    return statistics.fmean(analysis.cell(model, name).mean or 0 for name in own)


def _spread(means: dict[str, float], effect: Effect, analysis: Analysis) -> str:
    ranked = sorted(means, key=means.__getitem__)
    p = p_in_words(effect, analysis)
    lowest, highest = (analysis.scale.mean(means[name]) for name in (ranked[0], ranked[-1]))
    if lowest == highest:
        verdict = "They differ, but by very little." if effect.found else "That does not show them equal."
        return f"all stood at about {lowest} ({p}). {verdict}"
    verdict = "So wide a spread is unlikely to be chance." if effect.found else "That spread could be chance."
    return f"ran from {lowest} for {ranked[0]} to {highest} for {ranked[-1]} ({p}). {verdict}"


def _range(effect: Effect, analysis: Analysis) -> str:
    if effect.interval is None:
        return f"({basis(effect)})"
    low, high = map(analysis.scale.points, effect.interval)
    return f"({analysis.interval_of(effect)} {low} to {high}, {basis(effect)})"


def _verdict(effect: Effect, analysis: Analysis, subject: str, steps: int = 1) -> str:
    if effect.interval is None:
        return "Too few items to tell."
    if effect.found:
        return _UNLIKELY
    if not effect.interval.holds_zero:
        tests = count(len(analysis.effects), "test")
        return f"Allowing for all {tests} of this question, that could be chance ({p_in_words(effect, analysis)})."
    most = steps * max(map(abs, effect.interval))
    if most >= analysis.scale.span:
        return f"Too few {analysis.setting.counted} to tell: {subject} may really be nothing, or very large."
    if analysis.scale.is_nothing(effect.estimate or 0):
        return f"{subject.capitalize()} may still be as much as {analysis.scale.amount(most)}."
    return f"That could be chance: {subject} may really be nothing, or as much as {analysis.scale.amount(most)}."


def _changes(estimate: float, analysis: Analysis) -> str:
    scale = analysis.scale
    return (
        "does not change"
        if scale.is_nothing(estimate)
        else f"changes by {scale.signed(estimate)} {scale.unit}".rstrip()
    )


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
    EffectKind.BETWEEN_MODELS: EffectWords(
        sentence=_between_models,
        subject="difference between the models’ curves (model × level)",
        in_a_table="curves differ between models",
        in_a_paper="Model × level",
    ),
    EffectKind.MODERATOR: EffectWords(sentence=_moderator, subject="{} interaction"),
    EffectKind.SIMPLE: EffectWords(sentence=_simple, subject="simple effect ({})"),
    EffectKind.EQUIVALENCE: EffectWords(sentence=_equivalence, subject="equivalence test of {},"),
}
