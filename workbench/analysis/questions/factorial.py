"""What do crossed factors do, alone and together?"""

import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from workbench.analysis.claims import Claim, FactorEffect, Lead
from workbench.analysis.questions.levels import factor_levels
from workbench.analysis.questions.question import FirstChart, PlannedEffect, Question
from workbench.analysis.values import Analysis, Effect, EffectKind, Factors, Weights

if TYPE_CHECKING:
    from workbench.analysis.evidence import Evidence
    from workbench.analysis.setting import Setting


class Factorial(Question):
    """Each main effect is tested, then each interaction of two factors."""

    title = "What does each factor do, alone and together?"
    first_chart = FirstChart.INTERACTIONS
    has_factors = True

    def check(self, variants: Sequence[str], factors: Factors) -> None:
        factor_levels(variants, factors)

    def effects(self, variants: Sequence[str], setting: "Setting") -> list[PlannedEffect]:
        means = _level_means(variants, setting.factors)
        planned = []
        for factor, levels in means.items():
            planned.append(PlannedEffect(EffectKind.MAIN, variants, _against_first(levels), (factor,), levels))
        for pair in itertools.combinations(means, 2):
            planned.append(interaction(variants, setting.factors, pair))
        return planned

    def typical_contrast(self, variants: Sequence[str], setting: "Setting") -> Weights:
        levels = max(_level_means(variants, setting.factors).values(), key=len)
        return _minus(levels[1], levels[0])

    def claims(self, measures: Sequence["Evidence"], model: str) -> list[Claim]:
        analysis = measures[0].analysis
        claims: list[Claim] = []
        for effect in analysis.effects:
            if effect.model == model and effect.n:
                leads = (_largest_contrast(effect, analysis),) if effect.found else ()
                claims.append(FactorEffect(model=model, among=tuple(analysis.variants), leads=leads, effect=effect))
        return claims


def interaction(variants: Sequence[str], factors: Factors, pair: tuple[str, str]) -> PlannedEffect:
    """Differences of differences, each against the two factors' first levels."""
    first, second = (_against_first(_means_of(variants, factors, factor)) for factor in pair)
    contrasts = [_crossed(one, other) for one, other in itertools.product(first, second)]
    return PlannedEffect(EffectKind.INTERACTION, variants, contrasts, pair)


def _largest_contrast(effect: Effect, analysis: Analysis) -> Lead:
    """A joint test has no one contrast, so the largest stands for it in the challenges."""
    choices = []
    for factor in effect.factors:
        levels = _means_of(analysis.variants, analysis.setting.factors, factor)
        choices.append([_minus(later, earlier) for earlier, later in itertools.combinations(levels, 2)])
    contrasts = choices[0] if len(choices) == 1 else [_crossed(*two) for two in itertools.product(*choices)]

    def size(weights: Weights) -> float:
        return sum(weight * (analysis.cell(effect.model, name).mean or 0) for name, weight in weights.items())

    largest = max(contrasts, key=lambda weights: abs(size(weights)))
    return Lead.of(largest, effect.estimate or size(largest))


def _level_means(variants: Sequence[str], factors: Factors) -> Mapping[str, list[Weights]]:
    return {factor: _means_of(variants, factors, factor) for factor in factor_levels(variants, factors)}


def _means_of(variants: Sequence[str], factors: Factors, factor: str) -> list[Weights]:
    """For each of the factor's levels, the weights that average its variants."""
    own = [factors[variant][factor] for variant in variants]
    means: list[Weights] = []
    for level in dict.fromkeys(own):
        share = 1 / own.count(level)
        means.append({variant: share * (factors[variant][factor] == level) for variant in variants})
    return means


def _against_first(levels: Sequence[Weights]) -> list[Weights]:
    return [_minus(level, levels[0]) for level in levels[1:]]


def _minus(one: Weights, other: Weights) -> Weights:
    return {variant: one[variant] - other[variant] for variant in one}


def _crossed(one: Weights, other: Weights) -> Weights:
    return {variant: one[variant] * other[variant] * len(one) for variant in one}
