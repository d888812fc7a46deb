"""Tests of several variants at once, as a question plans them."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from workbench.analysis.factor_contrasts import interaction
from workbench.analysis.setting import PlannedEffect, Setting
from workbench.analysis.stats.contrasts import contrast, joint_test
from workbench.analysis.stats.effect_sizes import statistic_of
from workbench.analysis.stats.intervals import Scores
from workbench.analysis.stats.samples import ModelScores, PairedSample, names
from workbench.analysis.values import Effect, Weights


def tested(scores: ModelScores, effects: Sequence[PlannedEffect], setting: Setting, planned: int) -> list[Effect]:
    """The `effects` are all about the same variants. `planned` is how many tests are corrected together."""
    if not effects:
        return []
    sample = scores.sample(effects[0].variants)
    return [_tested(scores.model, effect, sample, setting, planned) for effect in effects]


def across_models(trials: pd.DataFrame, setting: Setting) -> Effect:
    """Whether the variants' differences depend on the model. It is the same test with the two columns swapped."""
    columns = names(trials, "variant")
    cells: dict[str, dict[str, str]] = {}
    for row, column in itertools.product(names(trials, "model"), columns):
        cells[str(len(cells))] = {"variant": row, "model": column}
    codes = trials["model"].cat.codes.astype(int) * len(columns) + trials["variant"].cat.codes
    crossed = trials.assign(variant=pd.Categorical.from_codes(codes, pd.Index(list(cells))), model="")
    scores = ModelScores(crossed, "", setting.stock_openings)
    [effect] = tested(scores, [interaction(list(cells), cells, ("variant", "model"))], setting, planned=1)
    return effect


def _tested(model: str, effect: PlannedEffect, sample: PairedSample, setting: Setting, planned: int) -> Effect:
    blank = Effect(model, effect.kind, effect.factors)
    if not len(sample):
        return blank
    contrasts = _matrix(effect.contrasts, effect.variants)
    if len(contrasts) == 1:
        found = contrast(sample, contrasts[0], setting, planned)
    else:
        levels = _matrix(effect.levels, effect.variants) if effect.levels else None
        found = joint_test(sample, contrasts, setting, levels)
    return replace(
        blank,
        n=len(sample),
        estimate=found.estimate,
        interval=found.interval,
        p=found.p,
        test=found.test,
        units=found.units,
        statistic=statistic_of(sample, contrasts, found),
    )


def _matrix(rows: Sequence[Weights], variants: Sequence[str]) -> Scores:
    return np.array([[weights.get(variant, 0.0) for variant in variants] for weights in rows])
