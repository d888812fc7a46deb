"""Tests of several variants at once, as a question plans them."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from workbench.analysis.factor_contrasts import cell_name, interaction
from workbench.analysis.moderators import with_simple_effects
from workbench.analysis.setting import PlannedEffect, Setting
from workbench.analysis.stats.contrasts import contrast, joint_test
from workbench.analysis.stats.effect_sizes import statistic_of
from workbench.analysis.stats.equivalence import within_margin
from workbench.analysis.stats.intervals import Scores
from workbench.analysis.stats.samples import ModelScores, PairedSample, names
from workbench.analysis.values import Effect, EffectKind, Weights


def tested(trials: pd.DataFrame, scores: ModelScores, setting: Setting, planned: int) -> list[Effect]:
    """One model's. `planned` is how many tests are corrected together."""
    samples: dict[tuple[str, ...], PairedSample] = {}
    found = []
    for effect in setting.question.effects(names(trials, "variant"), setting):
        variants = tuple(effect.variants)
        if effect.kind is EffectKind.MODERATOR:
            found += with_simple_effects(trials, scores.model, effect, setting, planned)
            continue
        if variants not in samples:
            samples[variants] = scores.sample(variants)
        found.append(_tested(scores.model, effect, samples[variants], setting, planned))
    return found


def between_models(trials: pd.DataFrame, setting: Setting, planned: int) -> list[Effect]:
    """The planned tests that span all the models."""
    effects = setting.question.between_models(names(trials, "model"), setting)
    return [_over_cells(trials, effect, setting, planned) for effect in effects]


def across_models(trials: pd.DataFrame, setting: Setting) -> Effect:
    """Whether the variants' differences depend on the model. It is the same test with the two columns swapped."""
    cells: dict[str, dict[str, str]] = {}
    for row, column in itertools.product(names(trials, "model"), names(trials, "variant")):
        cells[cell_name(row, column)] = {"variant": row, "model": column}
    return _over_cells(trials, interaction(list(cells), cells, ("variant", "model")), setting, planned=1)


def _over_cells(trials: pd.DataFrame, effect: PlannedEffect, setting: Setting, planned: int) -> Effect:
    """Each pair of a model and a variant stands for one variant."""
    variants = names(trials, "variant")
    cells = [cell_name(*pair) for pair in itertools.product(names(trials, "model"), variants)]
    codes = trials["model"].cat.codes.astype(int) * len(variants) + trials["variant"].cat.codes
    crossed = trials.assign(variant=pd.Categorical.from_codes(codes, pd.Index(cells)), model="")
    sample = ModelScores(crossed, "", setting.stock_openings).sample(effect.variants)
    return _tested("", effect, sample, setting, planned)


def _tested(model: str, effect: PlannedEffect, sample: PairedSample, setting: Setting, planned: int) -> Effect:
    blank = Effect(model, effect.kind, effect.factors)
    if not len(sample):
        return blank
    contrasts = _matrix(effect.contrasts, effect.variants)
    if effect.kind is EffectKind.EQUIVALENCE:
        found = within_margin(sample, contrasts[0], setting, planned)
    elif len(contrasts) == 1:
        found = contrast(sample, contrasts[0], setting, planned)
    else:
        levels = _matrix(effect.levels, effect.variants) if effect.levels else None
        found = joint_test(sample, contrasts, setting, levels)
    statistic = statistic_of(sample, contrasts, found)
    if effect.kind is EffectKind.EQUIVALENCE:  # that statistic is against zero, and not against the margin
        statistic = statistic._replace(values=(), freedom=())
    units = found.units._replace(are_replies=setting.fixed_items > 0)
    return replace(found.as_effect(blank, len(sample)), statistic=statistic, units=units)


def _matrix(rows: Sequence[Weights], variants: Sequence[str]) -> Scores:
    return np.array([[weights.get(variant, 0.0) for variant in variants] for weights in rows])
