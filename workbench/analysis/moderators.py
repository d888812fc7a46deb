"""Whether one contrast depends on a column of the data, and what it is at each of that column's values."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from workbench.analysis.item_parts import FEWEST_IN_A_PART, ItemPart, by_item, holds_numbers, parts_of
from workbench.analysis.setting import PlannedEffect, Setting
from workbench.analysis.stats.contrasts import contrast
from workbench.analysis.stats.effect_sizes import statistic_of
from workbench.analysis.stats.moderation import PartMeans, Slope, moderation
from workbench.analysis.stats.samples import ModelScores, PairedSample
from workbench.analysis.values import Effect, EffectKind, Weights


def moderator(trials: pd.DataFrame, model: str, weights: Weights, setting: Setting) -> Effect:
    """It has no p unless two parts have enough items. `trials` have the column as `by`."""
    blank = Effect(model, EffectKind.MODERATOR)
    values = by_item(trials)
    sample = _sample(trials, model, weights, setting)
    parts = _large_parts(values, sample)
    if len(parts) < 2:
        return blank
    places = {item: place for place, part in enumerate(parts) for item in part.items}
    counted = values.dropna().index if holds_numbers(values) else list(places)
    if not sample.items.isin(counted).all():
        sample = _sample(trials[trials["item"].isin(counted)], model, weights, setting)
    fit: PartMeans | Slope
    if holds_numbers(values):
        step = step_of(values)
        fit = Slope(values[sample.items].to_numpy() / step)
        blank = replace(blank, step=step)
    else:
        fit = PartMeans(np.array([places[item] for item in sample.items]))
    found, statistic = moderation(sample, np.array(list(weights.values())), fit, setting)
    return replace(found.as_effect(blank, len(sample)), statistic=statistic)


def with_simple_effects(
    trials: pd.DataFrame, model: str, planned: PlannedEffect, setting: Setting, tests: int
) -> list[Effect]:
    """The moderator's test, and then the contrast in each part. `tests` is how many are corrected together."""
    [weights] = planned.contrasts
    row = np.array(list(weights.values()))
    effects = [replace(moderator(trials, model, weights, setting), factors=planned.factors)]
    parts = _large_parts(by_item(trials), _sample(trials, model, weights, setting))
    for part in parts:
        sample = _sample(trials[trials["item"].isin(part.items)], model, weights, setting)
        found = contrast(sample, row, setting, tests * len(parts))
        blank = Effect(model, EffectKind.SIMPLE, planned.factors, value=part.name, items=part.items)
        effects.append(
            replace(found.as_effect(blank, len(sample)), statistic=statistic_of(sample, row[None, :], found))
        )
    return effects


def step_of(numbers: pd.Series) -> float:
    """What a slope is given for: the power of ten of which the numbers span from 2 to 20."""
    return float(10 ** math.floor(math.log10((numbers.max() - numbers.min()) / 2)))


def _large_parts(values: pd.Series, sample: PairedSample) -> list[ItemPart]:
    scored = set(sample.items)
    return [part for part in parts_of(values) if len(part.items & scored) >= FEWEST_IN_A_PART]


def _sample(trials: pd.DataFrame, model: str, weights: Weights, setting: Setting) -> PairedSample:
    return ModelScores(trials, model, setting.stock_openings).sample(list(weights))
