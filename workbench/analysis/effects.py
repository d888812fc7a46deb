"""Tests of several variants at once: a trend over ordered levels, and the effects of crossed factors."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from workbench.analysis.contrasts import contrast, joint_test
from workbench.analysis.effect_sizes import statistic_of
from workbench.analysis.intervals import Scores
from workbench.analysis.questions import factor_levels
from workbench.analysis.samples import ModelScores, Sample, names
from workbench.analysis.values import Effect, EffectKind, Setting


def planned_effects(variants: Sequence[str], setting: Setting) -> int:
    """How many tests the planned question takes for one model."""
    if setting.question == "trend":
        return 2 if len(setting.order) > 2 else 1
    if setting.question == "factors":
        factors = len(factor_levels(variants, setting.factors))
        return factors * (factors + 1) // 2
    return 0


def trend(scores: ModelScores, setting: Setting, planned: int) -> list[Effect]:
    """The mean of the items' slopes, and whether the levels differ at all, which catches a peak in the middle."""
    sample = scores.sample(setting.order)
    size = len(setting.order)
    steps = np.arange(size) - (size - 1) / 2
    slope = (steps / (steps @ steps))[None, :]
    found = [_tested(Effect(scores.model, EffectKind.TREND), sample, slope, setting, planned)]
    if size > 2:
        levels = np.eye(size)
        overall = Effect(scores.model, EffectKind.OVERALL)
        found.append(_tested(overall, sample, _against_first(levels), setting, planned, levels))
    return found


def factorial(scores: ModelScores, variants: Sequence[str], setting: Setting, planned: int) -> list[Effect]:
    """Each main effect, then each interaction of two factors."""
    sample = scores.sample(variants)
    means = {
        factor: _level_means([setting.factors[variant][factor] for variant in variants], levels)
        for factor, levels in factor_levels(variants, setting.factors).items()
    }
    found = []
    for factor, levels in means.items():
        main = Effect(scores.model, EffectKind.MAIN, (factor,))
        found.append(_tested(main, sample, _against_first(levels), setting, planned, levels))
    for pair in itertools.combinations(means, 2):
        interaction = Effect(scores.model, EffectKind.INTERACTION, pair)
        found.append(_tested(interaction, sample, _crossed(means[pair[0]], means[pair[1]]), setting, planned))
    return found


def across_models(trials: pd.DataFrame, setting: Setting) -> Effect:
    """Whether the variants' differences depend on the model. It is the same test with the two columns swapped."""
    rows = names(trials, "model")
    columns = names(trials, "variant")
    pairs: Mapping[str, tuple[str, str]] = {
        str(place): pair for place, pair in enumerate(itertools.product(rows, columns))
    }
    codes = trials["model"].cat.codes.astype(int) * len(columns) + trials["variant"].cat.codes
    crossed = trials.assign(variant=pd.Categorical.from_codes(codes, pd.Index(list(pairs))), model="")
    sample = ModelScores(crossed, "", setting.stock_openings).sample(list(pairs))
    by_row = _level_means([row for row, _ in pairs.values()], rows)
    by_column = _level_means([column for _, column in pairs.values()], columns)
    blank = Effect("", EffectKind.INTERACTION, ("variant", "model"))
    return _tested(blank, sample, _crossed(by_row, by_column), setting, planned=1)


def _level_means(own: Sequence[str], levels: Sequence[str]) -> Scores:
    """For each level, the weights that average its variants. `own` has each variant's level."""
    members = np.array([[each == level for each in own] for level in levels], dtype=float)
    return np.asarray(members / members.sum(axis=1, keepdims=True))


def _against_first(levels: Scores) -> Scores:
    return np.asarray(levels[1:] - levels[0])


def _crossed(first: Scores, second: Scores) -> Scores:
    """Differences of differences, each against the two factors' first levels."""
    variants = first.shape[1]
    return np.array([one * other * variants for one in _against_first(first) for other in _against_first(second)])


def _tested(
    blank: Effect, sample: Sample, contrasts: Scores, setting: Setting, planned: int, levels: Scores | None = None
) -> Effect:
    if not len(sample):
        return blank
    if len(contrasts) == 1:
        found = contrast(sample, contrasts[0], setting, planned)
    else:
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
