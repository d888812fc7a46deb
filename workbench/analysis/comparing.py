"""Each variant's score, and its difference from the baseline, item by item."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from workbench.analysis.anytime import Wager
from workbench.analysis.intervals import Scores, graded_difference, is_binary, mean_interval, tango
from workbench.analysis.significance import holm, mcnemar, sign_flip
from workbench.analysis.values import ALPHA, Analysis, Cell, Comparison, Setting
from workbench.system.errors import UserError
from workbench.system.phrasing import listing


def names(trials: pd.DataFrame, column: str) -> list[str]:
    return list(trials[column].cat.categories)


def item_scores(trials: pd.DataFrame, model: str) -> Scores:
    """A row for each item and a column for each variant, repeats and turns averaged; NaN where there is no score."""
    return _by_item(_turn_scores(trials, model))


def _turn_scores(trials: pd.DataFrame, model: str) -> pd.DataFrame:
    """A row for each turn of each item, and a column for each variant."""
    keys = ["item", *["turn"] * ("turn" in trials and trials["turn"].nunique() > 1), "variant"]
    scored = trials.loc[(trials["model"] == model) & trials["score"].notna(), [*keys, "score"]]
    means = scored.groupby(keys, observed=True, dropna=False)["score"].mean().unstack("variant")
    return means.reindex(columns=names(trials, "variant"))


def _by_item(turns: pd.DataFrame) -> Scores:
    items = turns.groupby(level="item").mean() if turns.index.nlevels > 1 else turns
    return items.to_numpy(dtype=float).round(12)  # so that equal means are equal whatever the order of summing


def analyze(trials: pd.DataFrame, setting: Setting) -> Analysis:
    [analysis] = analyze_together([(trials, setting)])
    return analysis


def analyze_together(measures: Sequence[tuple[pd.DataFrame, Setting]]) -> list[Analysis]:
    """Several measures of the same trials, with one correction for all their comparisons."""
    planned = sum(len(names(trials, "model")) * (len(names(trials, "variant")) - 1) for trials, _ in measures)
    analyses = [_analysis(trials, setting, planned) for trials, setting in measures]
    if any(setting.sequential for _, setting in measures):
        return analyses
    adjusted = iter(holm([each.p for one in analyses for each in one.comparisons if each.p is not None]))
    corrected = []
    for one in analyses:
        comparisons = [each if each.p is None else replace(each, p_adjusted=next(adjusted)) for each in one.comparisons]
        corrected.append(replace(one, comparisons=comparisons))
    return corrected


def uncorrected(trials: pd.DataFrame, setting: Setting) -> Analysis:
    """Each comparison by itself: for a rule that must be kept, where to miss a break is the costly error."""
    analysis = _analysis(trials, setting, planned=1)
    return replace(analysis, comparisons=[replace(each, p_adjusted=each.p) for each in analysis.comparisons])


def _analysis(trials: pd.DataFrame, setting: Setting, planned: int) -> Analysis:
    models = names(trials, "model")
    variants = names(trials, "variant")
    baseline = variants[0] if setting.baseline is None else setting.baseline
    if baseline not in variants:
        raise UserError(f"There is no variant “{baseline}”. Choose {listing(variants[:20], 'or')}.")
    if setting.scale.open_ended and trials["score"].max() > setting.scale.high:
        setting = replace(setting, scale=replace(setting.scale, high=float(trials["score"].max())))
    cells = []
    comparisons = []
    for model in models:
        turns = _turn_scores(trials, model)
        for variant, own in zip(variants, _by_item(turns).T, strict=True):
            cells.append(_cell(model, variant, own[~np.isnan(own)], setting))
            if variant != baseline:
                # Only turns that both have: later turns score lower, so a missing one would flatter its variant.
                mine, base = _by_item(turns[[variant, baseline]].dropna()).T
                blank = Comparison(model, variant, baseline, len(mine))
                comparisons.append(_compared(blank, mine, base, setting, planned) if blank.n else blank)
    return Analysis(setting, models, variants, baseline, cells, comparisons, planned)


def is_settled(analysis: Analysis, model: str) -> bool:
    """Whether every comparison is decided, or surely too small to matter."""
    bound = analysis.setting.smallest * analysis.scale.span
    return all(each.found or each.within(bound) for each in analysis.comparisons if each.model == model)


def _cell(model: str, variant: str, scores: Scores, setting: Setting) -> Cell:
    if not len(scores):
        return Cell(model, variant, 0, None, None)
    scale = setting.scale
    interval = (
        Wager(scores, scale.low, scale.high).interval(ALPHA) if setting.sequential else mean_interval(scores, scale)
    )
    return Cell(model, variant, len(scores), float(scores.mean()), interval)


def _compared(blank: Comparison, own: Scores, base: Scores, setting: Setting, planned: int) -> Comparison:
    differences, span = (own - base).round(12), setting.scale.span
    known = replace(
        blank, difference=round(float(differences.mean()), 14), disagreement=float((differences**2).mean()) / span**2
    )
    if setting.sequential:
        wager = Wager(differences, -span, span)
        p = wager.p(0)
        return replace(
            known, interval=wager.interval(ALPHA / planned), p=p, p_adjusted=min(1, p * planned), test="betting"
        )
    if is_binary(own, setting.scale) and is_binary(base, setting.scale):
        wins, losses = int((differences > 0).sum()), int((differences < 0).sum())
        return replace(known, interval=tango(wins, losses, blank.n), p=mcnemar(wins, losses), test="McNemar")
    return replace(known, interval=graded_difference(differences, span), p=sign_flip(differences), test="sign-flip")
