"""What do crossed factors do, alone and together?"""

import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import Claim, FactorEffect
from workbench.analysis.factor_contrasts import against_first, crossed, interaction, means_of, minus
from workbench.analysis.levels import factor_levels
from workbench.analysis.questions.question import Question
from workbench.analysis.setting import FirstChart, PlannedEffect, Setting
from workbench.analysis.values import Effect, EffectKind, Factors, Lead, Weights

if TYPE_CHECKING:
    from workbench.analysis.evidence import Evidence


class Factorial(Question):
    """Each main effect is tested, then each interaction of two factors."""

    name = "factors"
    title = "What does each factor do, alone and together?"
    rank = 40
    first_chart = FirstChart.INTERACTIONS
    has_factors = True

    def check(self, variants: Sequence[str], factors: Factors) -> None:
        factor_levels(variants, factors)

    def effects(self, variants: Sequence[str], setting: Setting) -> list[PlannedEffect]:
        means = _level_means(variants, setting.factors)
        planned = []
        for factor, levels in means.items():
            planned.append(PlannedEffect(EffectKind.MAIN, variants, against_first(levels), (factor,), levels))
        for pair in itertools.combinations(means, 2):
            planned.append(interaction(variants, setting.factors, pair))
        return planned

    def typical_contrast(self, variants: Sequence[str], setting: Setting) -> Weights:
        levels = max(_level_means(variants, setting.factors).values(), key=len)
        return minus(levels[1], levels[0])

    def claims(self, measures: Sequence["Evidence"], model: str) -> list[Claim]:
        analysis = measures[0].analysis
        claims: list[Claim] = []
        for effect in analysis.effects:
            if effect.model == model and effect.n:
                leads = (_largest_contrast(effect, analysis),) if effect.found else ()
                claims.append(FactorEffect(model=model, among=tuple(analysis.variants), leads=leads, effect=effect))
        return claims


def _largest_contrast(effect: Effect, analysis: Analysis) -> Lead:
    """A joint test has no one contrast, so the largest stands for it in the challenges."""
    choices = []
    for factor in effect.factors:
        levels = means_of(analysis.variants, analysis.setting.factors, factor)
        choices.append([minus(later, earlier) for earlier, later in itertools.combinations(levels, 2)])
    contrasts = choices[0] if len(choices) == 1 else [crossed(*two) for two in itertools.product(*choices)]

    def size(weights: Weights) -> float:
        return sum(weight * (analysis.cell(effect.model, name).mean or 0) for name, weight in weights.items())

    largest = max(contrasts, key=lambda weights: abs(size(weights)))
    return Lead.of(largest, effect.estimate or size(largest))


def _level_means(variants: Sequence[str], factors: Factors) -> Mapping[str, list[Weights]]:
    return {factor: means_of(variants, factors, factor) for factor in factor_levels(variants, factors)}
