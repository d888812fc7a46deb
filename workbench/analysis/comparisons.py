"""Each variant's score, and the tests of the planned question, item by item."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
import pandas as pd

from workbench.analysis import effects
from workbench.analysis.analysis import Analysis
from workbench.analysis.levels import trend_order
from workbench.analysis.setting import Setting
from workbench.analysis.stats.contrasts import contrast, mean_range
from workbench.analysis.stats.effect_sizes import standard_deviation, statistic_of
from workbench.analysis.stats.samples import ModelScores, names
from workbench.analysis.stats.significance import holm
from workbench.analysis.values import Cell, Comparison, Effect, EffectKind
from workbench.system.errors import UserError
from workbench.system.text.phrases import listing

_SECOND_MINUS_FIRST = np.array([-1.0, 1.0])

Test = TypeVar("Test", Comparison, Effect)


def analyze(trials: pd.DataFrame, setting: Setting) -> Analysis:
    [analysis] = analyze_together([(trials, setting)])
    return analysis


def analyze_together(measures: Sequence[tuple[pd.DataFrame, Setting]]) -> list[Analysis]:
    """Several measures of the same trials, with one correction for all their comparisons, and one for their effects."""
    measures = [(trials, _completed(trials, setting)) for trials, setting in measures]
    pairs = 0
    planned = 0
    for trials, setting in measures:
        models = len(names(trials, "model"))
        pairs += models * len(_pairs(names(trials, "variant"), setting))
        planned += setting.question.planned_tests(names(trials, "model"), names(trials, "variant"), setting)
    searches = max((setting.searches for _, setting in measures), default=1)
    pairs *= searches
    analyses = [_analysis(trials, setting, pairs, max(1, planned)) for trials, setting in measures]
    is_sequential = any(setting.sequential for _, setting in measures)
    shares = pairs if is_sequential or searches > 1 else None
    comparisons = _corrected([analysis.comparisons for analysis in analyses], shares)
    tested = corrected_effects([analysis.effects for analysis in analyses], max(1, planned) if is_sequential else None)
    return [
        replace(analysis, comparisons=own_comparisons, effects=own_effects)
        for analysis, own_comparisons, own_effects in zip(analyses, comparisons, tested, strict=True)
    ]


def uncorrected(trials: pd.DataFrame, setting: Setting) -> Analysis:
    """Each test by itself: for a rule that must be kept, where to miss a break is the costly error."""
    analysis = _analysis(trials, _completed(trials, setting), 1, 1)
    [comparisons] = _corrected([analysis.comparisons], 1)
    [tested] = _corrected([analysis.effects], 1)
    return replace(analysis, comparisons=comparisons, effects=tested)


def is_settled(analysis: Analysis, model: str) -> bool:
    """Whether every comparison is decided, or surely too small to matter."""
    bound = analysis.setting.smallest * analysis.scale.span
    return all(
        comparison.found or comparison.within(bound) for comparison in analysis.comparisons if comparison.model == model
    )


def _completed(trials: pd.DataFrame, setting: Setting) -> Setting:
    """With what only the table can tell: the baseline, the order of a trend, and the top of an open scale."""
    variants = names(trials, "variant")
    baseline = variants[0] if setting.baseline is None else setting.baseline
    if baseline not in variants:
        raise UserError(f"There is no {setting.compared} “{baseline}”. Choose {listing(variants[:20], 'or')}.")
    setting.question.check(variants, setting.factors)
    if setting.question.has_order:
        setting = replace(setting, order=trend_order(variants, setting.order))
    if setting.scale.is_stated and "parsed" in trials:
        setting = replace(setting, scale=replace(setting.scale, currency=_currency(trials)))
    if setting.scale.is_stated and trials["score"].nunique() > 1:
        seen = replace(setting.scale, low=float(trials["score"].min()), high=float(trials["score"].max()))
        setting = replace(setting, scale=seen)
    elif setting.scale.is_stated and trials["score"].any():
        low, high = sorted((0.0, 2 * float(trials["score"].max())))
        setting = replace(setting, scale=replace(setting.scale, low=low, high=high))
    elif setting.scale.open_ended and trials["score"].max() > setting.scale.high:
        setting = replace(setting, scale=replace(setting.scale, high=float(trials["score"].max())))
    return replace(setting, baseline=baseline)


def _currency(trials: pd.DataFrame) -> str:
    """The sign that most of the numbers were read with, if none had another."""
    read = trials.loc[trials["score"].notna(), "parsed"].dropna().astype(str)
    signs = read.str.extract(r"^([^\w\s-])", expand=False).dropna()
    return str(signs.iloc[0]) if signs.nunique() == 1 and 2 * len(signs) > len(read) else ""


def _pairs(variants: Sequence[str], setting: Setting) -> list[tuple[str, str]]:
    assert setting.baseline is not None
    return setting.question.pairs(variants, setting.baseline)


def corrected_effects(groups: Sequence[list[Effect]], shares: int | None) -> list[list[Effect]]:
    """An effect that only describes the others must pass beside them, but does not make them harder to find."""
    together = _corrected(groups, shares)
    if shares:
        together = [_shared_among_parts(group) for group in together]
    planned = _corrected([_deciding(group) for group in groups], shares)
    merged = []
    for whole, own in zip(together, map(iter, planned), strict=True):
        merged.append([effect if effect.kind.describes else next(own) for effect in whole])
    return merged


def _shared_among_parts(effects: Sequence[Effect]) -> list[Effect]:
    """A moderator's parts have one share between them, as their anytime-valid intervals do."""
    parts = Counter((effect.model, effect.factors) for effect in effects if effect.kind is EffectKind.SIMPLE)
    shared = []
    for effect in effects:
        if effect.kind is EffectKind.SIMPLE and effect.p_adjusted is not None:
            effect = replace(effect, p_adjusted=min(1, effect.p_adjusted * parts[effect.model, effect.factors]))
        shared.append(effect)
    return shared


def _deciding(effects: Sequence[Effect]) -> list[Effect]:
    return [effect for effect in effects if not effect.kind.describes]


def _corrected(groups: Sequence[list[Test]], shares: int | None) -> list[list[Test]]:
    """By Holm's method over all the groups, or with the 5% cut into equal `shares`."""
    p_values = [test.p for test in itertools.chain(*groups) if test.p is not None]
    adjusted = iter(holm(p_values) if shares is None else [min(1, p * shares) for p in p_values])
    corrected = []
    for group in groups:
        corrected.append([test if test.p is None else replace(test, p_adjusted=next(adjusted)) for test in group])
    return corrected


def _analysis(trials: pd.DataFrame, setting: Setting, pairs: int, planned: int) -> Analysis:
    """`pairs` and `planned` say how many comparisons, and how many effects, are corrected together."""
    assert setting.baseline is not None
    models = names(trials, "model")
    variants = names(trials, "variant")
    cells = []
    comparisons = []
    tested = []
    wordings = []
    clusters = 0
    for model in models:
        scores = ModelScores(trials, model, setting.stock_openings)
        cells += [_cell(scores, variant, setting) for variant in variants]
        comparisons += [_compared(scores, *pair, setting, pairs) for pair in _pairs(variants, setting)]
        tested += effects.tested(trials, scores, setting, planned)
        wordings += scores.wording_scores()
        clusters = max(clusters, scores.clusters)
    tested += effects.between_models(trials, setting, planned)
    if setting.across_models and len(models) > 1 and len(variants) > 1:
        tested.append(effects.across_models(trials, setting))
    return Analysis(setting, models, variants, setting.baseline, cells, comparisons, pairs, tested, wordings, clusters)


def _cell(scores: ModelScores, variant: str, setting: Setting) -> Cell:
    sample = scores.sample([variant])
    if not len(sample):
        return Cell(scores.model, variant, 0, None, None)
    interval = mean_range(sample, setting)
    deviation = standard_deviation(sample.scores)
    return Cell(scores.model, variant, len(sample), float(sample.scores.mean()), interval, deviation)


def _compared(scores: ModelScores, baseline: str, variant: str, setting: Setting, planned: int) -> Comparison:
    sample = scores.sample([baseline, variant])
    blank = Comparison(scores.model, variant, baseline, len(sample))
    if not blank.n:
        return blank
    found = contrast(sample, _SECOND_MINUS_FIRST, setting, planned)
    differences = (sample.scores @ _SECOND_MINUS_FIRST).round(12)
    return replace(
        blank,
        difference=found.estimate,
        interval=found.interval,
        p=found.p,
        disagreement=float((differences**2).mean()) / setting.scale.span**2,
        test=found.test,
        units=found.units._replace(are_replies=setting.fixed_items > 0),
        statistic=statistic_of(sample, _SECOND_MINUS_FIRST[None, :], found),
        baseline_mean=float(sample.scores[:, 0].mean()),
    )
