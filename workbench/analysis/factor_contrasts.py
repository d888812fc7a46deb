"""The weights that compare the levels of factors."""

import itertools
from collections.abc import Sequence

from workbench.analysis.setting import PlannedEffect
from workbench.analysis.values import EffectKind, Factors, Weights


def interaction(variants: Sequence[str], factors: Factors, pair: tuple[str, str]) -> PlannedEffect:
    """Differences of differences, each against the two factors' first levels."""
    first, second = (against_first(means_of(variants, factors, factor)) for factor in pair)
    contrasts = [crossed(one, other) for one, other in itertools.product(first, second)]
    return PlannedEffect(EffectKind.INTERACTION, variants, contrasts, pair)


def means_of(variants: Sequence[str], factors: Factors, factor: str) -> list[Weights]:
    """For each of the factor's levels, the weights that average its variants."""
    own = [factors[variant][factor] for variant in variants]
    means: list[Weights] = []
    for level in dict.fromkeys(own):
        share = 1 / own.count(level)
        means.append({variant: share * (factors[variant][factor] == level) for variant in variants})
    return means


def against_first(levels: Sequence[Weights]) -> list[Weights]:
    return [minus(level, levels[0]) for level in levels[1:]]


def minus(one: Weights, other: Weights) -> Weights:
    return {variant: one[variant] - other[variant] for variant in one}


def crossed(one: Weights, other: Weights) -> Weights:
    return {variant: one[variant] * other[variant] * len(one) for variant in one}


def cell_name(model: str, variant: str) -> str:
    """Of one model's scores with one variant, in a contrast that spans models."""
    return repr((model, variant))
