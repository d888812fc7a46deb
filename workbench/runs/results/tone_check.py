"""The manipulation check of a study of tone: whether the prompts that were sent differ in politeness as meant."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from workbench.analysis.levels import are_tones, by_tone, tone_of
from workbench.analysis.stats.intervals import t_interval
from workbench.analysis.values import Interval
from workbench.experiments.plan import Plan
from workbench.politeness import Scorer, scores_of
from workbench.runs.results.results import Results
from workbench.store import Workspace
from workbench.system.progress import Progress

SMALLEST_STEP = 0.02  # of the politeness score
_MOST_PROMPTS = 400
_FEWEST_ITEMS = 2


@dataclass(frozen=True, slots=True)
class ToneLevel:
    """The politeness of one level's prompts, and its step up from the level before."""

    name: str
    mean: float
    deviation: float
    step: float | None = None
    interval: Interval | None = None

    @property
    def is_politer(self) -> bool:
        return self.interval is not None and self.interval.low > 0 and (self.step or 0) >= SMALLEST_STEP


@dataclass(frozen=True, slots=True)
class ToneCheck:
    """The levels run from the least polite that was meant to the most."""

    scorer: str
    items: int
    out_of: int
    levels: list[ToneLevel]


def check_tones(workspace: Workspace, results: Results, scorer: Scorer, progress: Progress) -> ToneCheck | None:
    """None where tone is not the subject, or the prompts have no score. It reads the first items, a random sample."""
    plan = results.plan
    levels = _levels_of(plan) if plan and not plan.source.is_left_out else {}
    if not (results.run and levels):
        return None
    items = max(_FEWEST_ITEMS, min(results.items_asked, _MOST_PROMPTS // len(levels)))
    texts = _differing_messages(workspace, results.run.id, items, levels)
    progress.report("Scoring the prompts' politeness")
    scores = defaultdict[int, dict[str, list[float]]](lambda: defaultdict(list))
    for (item, variant), score in zip(texts, scores_of(scorer, list(texts.values()), progress), strict=True):
        if score is not None:
            scores[item][levels[variant]].append(score)
    names = by_tone(list(dict.fromkeys(levels.values())))
    rows = [
        [statistics.fmean(by_name[name]) for name in names] for by_name in scores.values() if len(by_name) == len(names)
    ]
    if len(rows) < _FEWEST_ITEMS:
        return None
    columns = np.array(rows).T
    found = [ToneLevel(names[0], float(columns[0].mean()), float(columns[0].std(ddof=1)))]
    for name, (before, own) in zip(names[1:], itertools.pairwise(columns), strict=True):
        steps = own - before
        found.append(
            ToneLevel(name, float(own.mean()), float(own.std(ddof=1)), float(steps.mean()), t_interval(steps, 1))
        )
    return ToneCheck(scorer.name, len(rows), results.items_asked, found)


def _levels_of(plan: Plan) -> dict[int, str]:
    """By the variant's number: its level on a ladder, of a factor of tones, or else the tone that it is named for."""
    variants = {number: variant for number, variant in enumerate(plan.variants) if not variant.recorded}
    candidates: list[dict[int, str]] = [
        {number: variant.level for number, variant in variants.items() if variant.level}
    ]
    for factor in plan.factor_names:
        candidates.append({number: variant.factors.get(factor, "") for number, variant in variants.items()})
    candidates.append({number: variant.name for number, variant in variants.items() if are_tones([variant.name])})
    for levels in candidates:
        names = list(set(levels.values()))
        if are_tones(names) and len(set(map(tone_of, names))) == len(names) > 1:
            return levels
    return {}


def _differing_messages(
    workspace: Workspace, run: int, items: int, levels: Mapping[int, str]
) -> dict[tuple[int, int], str]:
    """By item and variant, those of the first turn in which the variants differ."""
    places = [place for place in workspace.runs.prompt_places(run, items) if place.variant in levels]
    for turn in sorted({place.turn for place in places}):
        own = [place for place in places if place.turn == turn]
        texts = workspace.runs.prompt_texts([place.id for place in own])
        if len(set(zip((place.item for place in own), texts, strict=True))) > len({place.item for place in own}):
            return {(place.item, place.variant): text for place, text in zip(own, texts, strict=True)}
    return {}
