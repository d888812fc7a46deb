"""Lans's analysis as charts."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from workbench.analysis.stats.significance import DRAWS
from workbench.analysis.values import ALPHA, Interval
from workbench.reports.charts.figures import Axis, Grid, Histogram, Mark, Rows
from workbench.store.runs.lookup import TrialFilter
from workbench.studies.lans.win_rates import Permutation, WinRates
from workbench.system.text.phrases import count, p_is, p_text


def win_matrix(wins: WinRates, variants: Sequence[str], model: int, order: Sequence[int]) -> Grid:
    marks = []
    for (y, row), (x, column) in itertools.permutations(enumerate(order), 2):
        if not math.isnan(rate := wins.rates[row, column]):
            n = int(wins.items[row, column])
            tip = f"{variants[row]} against {variants[column]}\nWin rate {rate:.3f} on {count(n, 'item')}"
            shade = max(-1, min(1, (rate - 0.5) * 4))
            text = f"{rate:.2f}\nn = {n:,}"
            marks.append(Mark(x, y, text, tip, strength=shade, leads_to=_behind(row, model), value=float(rate)))
    caption = "How often the row's variant beats the column's on the same item. A tie counts half."
    names = [variants[index] for index in order]
    return Grid("Win rates", caption, names, names, ("This variant", "against this one"), marks)


def ranking(wins: WinRates, variants: Sequence[str], model: int) -> Rows:
    ranked = [index for index in wins.ranking if not math.isnan(wins.mean_rates[index])]
    marks = []
    for place, index in enumerate(ranked):
        rate = float(wins.mean_rates[index])
        n = int(np.nanmin(wins.items[index]))
        tip = f"{variants[index]}\nMean win rate {rate:.3f}"
        marks.append(Mark(rate, place, f"{rate:.3f}   n = {n:,}", tip, leads_to=_behind(index, model)))
    rates = wins.mean_rates.round(12)
    names = [f"{1 + int((rates > rates[index]).sum())}. {variants[index]}" for index in ranked]
    caption = "A ranking is not a test: neighbours may have swapped places by luck."
    return Rows(
        "Ranking by mean win rate", caption, names, [""], Axis("Mean win rate", 0, 1), marks, line=(0.5, "even")
    )


def p_matrix(wins: WinRates, variants: Sequence[str], model: int, order: Sequence[int], by: str, holm: bool) -> Grid:
    marks = []
    for (y, row), (x, column) in itertools.permutations(enumerate(order), 2):
        if not math.isnan(p := (wins.p_holm if holm else wins.p)[row, column]):
            n = int(wins.items[row, column])
            tip = f"{variants[row]} beats {variants[column]}\np = {p:.4f} on {count(n, 'item')}"
            shade = 0.3 * (1 - p) ** 4
            if p < ALPHA:
                shade = 1 if p < ALPHA / 5 else 0.75
            text = f"{p_text(p)}\nn = {n:,}"
            marks.append(Mark(x, y, text, tip, strength=shade, leads_to=_behind(row, model), value=float(p)))
    names = [variants[index] for index in order]
    kind = "Holm-corrected" if holm else "uncorrected"
    caption = f"One-sided permutation p-values that the row beats the column, {kind}. Strong colour is under 0.05."
    return Grid(f"p-values {by}, {kind}", caption, names, names, ("This variant", "beats this one"), marks)


def null_distribution(test: Permutation) -> Histogram:
    top = 1.08 * max(float(test.null.max()), test.observed) or 1
    counts, edges = np.histogram(test.null, bins=40, range=(0, top))
    marks = [
        Mark((low + high) / 2, int(n), "", f"{n:,} shuffles gave {low:.3g} to {high:.3g}", interval=Interval(low, high))
        for n, (low, high) in zip(counts, itertools.pairwise(edges.tolist()), strict=True)
    ]
    within = "each item" if test.shuffled == test.items else f"each of {test.shuffled:,} clusters or blocks of items"
    how = "draws from the shuffles' normal limit" if test.approximate else f"shuffles of the variants within {within}"
    p = f"p {p_is(test.p)}"
    caption = f"What luck alone gives: {DRAWS:,} {how}; n = {test.items:,}."
    observed = (test.observed, f"observed {test.observed:.3g}, {p}")
    return Histogram(test.statistic, caption, Axis(test.statistic, 0, top), "Shuffles", marks, observed)


def _behind(variant: int, model: int) -> TrialFilter:
    return TrialFilter(variant, model, disagreeing=True)
