"""Second views of a run: by part, by politeness, by answer, and what each variant took."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workbench.analysis.analysis import Analysis
from workbench.analysis.comparisons import analyze
from workbench.analysis.item_parts import MOST_PARTS, ItemPart
from workbench.analysis.setting import AGAINST_BASELINE, Setting
from workbench.analysis.stats.intervals import mean_interval
from workbench.analysis.values import Failures, Interval, Scale

NO_ANSWER = "(no answer)"


@dataclass(frozen=True, slots=True)
class Band:
    """The prompts whose politeness is within `bounds`."""

    model: str
    bounds: tuple[float, float]
    politeness: float
    n: int
    mean: float
    interval: Interval | None


@dataclass(frozen=True, slots=True)
class ScoreRange:
    """A named stretch of scores by which trials are grouped."""

    name: str
    bounds: tuple[float, float]  # both are inside it


@dataclass(frozen=True, slots=True)
class Confusion:
    """How often each right answer was met with each given answer."""

    targets: list[str]
    answers: list[str]
    counts: list[list[int]]


@dataclass(frozen=True, slots=True)
class Average:
    """The mean of one quantity over the trials of one model and variant."""

    model: str
    variant: str
    trials: int
    value: float


def has(trials: pd.DataFrame, column: str, different: int = 1) -> bool:
    return column in trials and trials[column].nunique() >= different


def by_part(trials: pd.DataFrame, setting: Setting, column: str) -> dict[str, Analysis]:
    """The largest groups or the turns, each analysed by itself, against the baseline."""
    largest = sorted(trials[column].value_counts().loc[lambda sizes: sizes > 0].index[:MOST_PARTS])
    return {str(part): _against_baseline(trials[trials[column] == part], setting) for part in largest}


def by_items(trials: pd.DataFrame, setting: Setting, parts: Sequence[ItemPart]) -> dict[str, Analysis]:
    """The same, for the parts that any column of the data makes."""
    return {part.name: _against_baseline(trials[trials["item"].isin(part.items)], setting) for part in parts}


def _against_baseline(trials: pd.DataFrame, setting: Setting) -> Analysis:
    return analyze(trials, setting if setting.question.decides else replace(setting, question=AGAINST_BASELINE))


def by_politeness(trials: pd.DataFrame, setting: Setting) -> list[Band]:
    scored = trials.dropna(subset=["score", "politeness"])
    tenths = np.minimum(scored["politeness"] * 10, 9).astype(int)
    bands = []
    for (model, tenth), part in scored.groupby(["model", tenths], observed=True):
        scores = part.groupby("item")["score"].mean().to_numpy().round(12)
        bounds = int(str(tenth)) / 10, (int(str(tenth)) + 1) / 10
        politeness = float(part["politeness"].mean())
        interval = mean_interval(scores, setting.scale)
        bands.append(Band(str(model), bounds, politeness, len(scores), float(scores.mean()), interval))
    return bands


def failures(trials: pd.DataFrame, failing_score: int) -> dict[tuple[str, str], Failures]:
    """Of a check, by model and variant."""
    failed = _counted(trials, trials["score"] == failing_score)
    scored = _counted(trials, trials["score"].notna())
    return {whose: Failures(failed[whose], scored[whose]) for whose in scored}


def unscored(trials: pd.DataFrame) -> dict[tuple[str, str], int]:
    """By model and variant, the trials that will get no score."""
    return _counted(trials, trials["status"].isin(["failed", "unrated"]))


def unscored_replies(trials: pd.DataFrame) -> dict[tuple[str, str], float]:
    """By model and variant, the share of the replies that came which will get no score."""
    came = trials["answered"].notna()
    unscored = _counted(trials, came & trials["status"].isin(["failed", "unrated"]))
    return {whose: unscored[whose] / replies for whose, replies in _counted(trials, came).items() if replies}


def _counted(trials: pd.DataFrame, which: "pd.Series[bool]") -> dict[tuple[str, str], int]:
    counts = which.groupby([trials["model"], trials["variant"]], observed=False).sum()
    return dict(zip(counts.index, map(int, counts), strict=True))


def status_counts(trials: pd.DataFrame, model: str) -> dict[str, dict[str, int]]:
    """For each variant, how many trials have each status."""
    own = trials[trials["model"] == model]
    table = pd.crosstab(own["variant"], own["status"])
    return {str(variant): {str(status): int(n) for status, n in row.items()} for variant, row in table.iterrows()}


def score_counts(trials: pd.DataFrame, model: str, bins: Sequence[ScoreRange]) -> dict[str, list[int]]:
    """For each variant, how many trials have a score in each bin."""
    by_variant = trials[trials["model"] == model].groupby("variant", observed=True)["score"]
    return {str(name): [int(own.between(*bin.bounds).sum()) for bin in bins] for name, own in by_variant}


def bins_of(scale: Scale) -> list[ScoreRange]:
    """One for each whole number of a short scale, else about ten."""
    if scale.is_stated:
        return _round_bins(scale)
    if 1 < scale.span <= 10:
        wholes = range(round(scale.low), round(scale.high) + 1)
        return [ScoreRange(str(value), (value - 0.5, math.nextafter(value + 0.5, 0))) for value in wholes]
    step = math.ceil(scale.span / 10) if scale.span > 1 else scale.span / 10
    edges = [round(scale.low + step * place, 9) for place in range(math.ceil(round(scale.span / step, 9)) + 1)]
    return [
        ScoreRange(f"{low:g} to {high:g}", (low, high if high == edges[-1] else math.nextafter(high, low)))
        for low, high in itertools.pairwise(edges)
    ]


def _round_bins(scale: Scale) -> list[ScoreRange]:
    """For numbers of any size. Each is named by where it starts."""
    unit = 10.0 ** math.floor(math.log10(scale.span / 8))
    step = next(size * unit for size in (1, 2, 5, 10) if size * unit >= scale.span / 8)
    places = range(math.floor(scale.low / step), math.floor(scale.high / step) + 2)
    edges = [float(f"{place * step:.15g}") for place in places]
    return [
        ScoreRange(f"from {low:,.15g}", (low, math.nextafter(high, low))) for low, high in itertools.pairwise(edges)
    ]


def confusion(trials: pd.DataFrame, model: str, variant: str) -> Confusion:
    own = trials[(trials["model"] == model) & (trials["variant"] == variant) & trials["score"].notna()]
    table = pd.crosstab(own["target"].astype(object), own["parsed"].astype(object).fillna(NO_ANSWER))
    labels = sorted(trials["target"].value_counts().index[:MOST_PARTS])
    answers = [*labels, NO_ANSWER]
    return Confusion(labels, answers, table.reindex(index=labels, columns=answers, fill_value=0).to_numpy().tolist())


def averages(trials: pd.DataFrame, column: str) -> list[Average]:
    table = trials.groupby(["model", "variant"], observed=True)[column].agg(["count", "mean"]).dropna()
    return [Average(model, variant, int(n), float(mean)) for model, variant, n, mean in table.reset_index().to_numpy()]
