"""People as the check on a judge: how far they agree, and each comparison as they would have scored it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workbench.analysis.analysis import Analysis
from workbench.analysis.comparisons import analyze, corrected_effects
from workbench.analysis.second_views.pairs import Pairing
from workbench.analysis.stats.agreement import Agreement, agreement
from workbench.analysis.stats.contrasts import Inference
from workbench.analysis.stats.correction import Corrected, corrected
from workbench.analysis.stats.significance import holm
from workbench.analysis.values import SINGLE_ITEMS, Comparison, Effect, EffectKind, Interval, Weights

_STEPS_IN_A_RATING = 6
_TEST = "t test, corrected by people"
_NO_PLAIN_CONTRAST = (EffectKind.BETWEEN_MODELS, EffectKind.MODERATOR, EffectKind.SIMPLE, EffectKind.EQUIVALENCE)


@dataclass(frozen=True, slots=True)
class Checked:
    """One of the judge's comparisons, with what people make of it."""

    judged: Comparison
    rated: int  # items that people scored in both variants
    corrected: Comparison | None = None  # None while there are too few
    to_settle: int | None = None  # the rated items that would settle it; None if not even all would

    @property
    def is_overturned(self) -> bool:
        """Whether people's ratings rule out what the judge found, or find what it did not."""
        own = self.corrected
        if own is None or own.interval is None or self.judged.difference is None:
            return False
        if own.found:
            return not self.judged.found or (own.difference or 0) * self.judged.difference < 0
        return self.judged.found and not own.interval.low <= self.judged.difference <= own.interval.high


@dataclass(frozen=True, slots=True)
class CheckByPeople:
    """What people's ratings of a sample say about the judge and about each comparison."""

    items: int  # of which people scored some reply
    with_judge: Agreement | None
    checked: list[Checked]

    @property
    def overturns(self) -> bool:
        return any(checked.is_overturned for checked in self.checked)

    def overturned(self, model: str) -> list[Checked]:
        return [checked for checked in self.checked if checked.is_overturned and checked.judged.model == model]

    @property
    def comparisons(self) -> list[Comparison]:
        return [checked.corrected for checked in self.checked if checked.corrected]


def check_by_people(trials: pd.DataFrame, analysis: Analysis, is_preference: bool = False) -> CheckByPeople | None:
    """`trials` has people's mean score as `human`, for a random sample of items. None if it has no such score."""
    if "human" not in trials or trials["human"].isna().all():
        return None
    checked = [_checked(trials, analysis, comparison, is_preference) for comparison in analysis.comparisons]
    corrected = {place: check.corrected for place, check in enumerate(checked) if check.corrected}
    adjusted = holm([comparison.p or 0 for comparison in corrected.values()])
    for (place, comparison), p in zip(corrected.items(), adjusted, strict=True):
        checked[place] = replace(checked[place], corrected=replace(comparison, p_adjusted=p))
    both = scored_by_both(trials, analysis, is_preference)
    scores = both.assign(reply=np.arange(len(both))).melt(["item", "reply"], ["score", "human"])
    return CheckByPeople(int(trials.loc[trials["human"].notna(), "item"].nunique()), agreement(scores), checked)


def scored_by_both(trials: pd.DataFrame, analysis: Analysis, is_preference: bool) -> pd.DataFrame:
    """Of a preference, the baseline and the same reply are left out: both stand at a half by definition."""
    both = trials[trials["human"].notna() & trials["score"].notna()]
    if is_preference and "parsed" in both:
        both = both[both["parsed"] != Pairing.IDENTICAL]
    return both[both["variant"] != analysis.baseline] if is_preference else both


def as_people_have_it(trials: pd.DataFrame, analysis: Analysis, check: CheckByPeople, is_preference: bool) -> Analysis:
    """With each comparison and effect corrected, as far as enough items are rated. The means stay the grader's."""
    comparisons = [checked.corrected or checked.judged for checked in check.checked]
    planned = analysis.setting.question.effects(analysis.variants, analysis.setting)
    contrasts = {(effect.kind, effect.factors): effect.contrasts for effect in planned}
    by_people = _by_people_alone(trials, analysis)
    effects = []
    for effect in analysis.effects:
        if effect.kind in _NO_PLAIN_CONTRAST:
            untested = Effect(effect.model, effect.kind, effect.factors, value=effect.value, items=effect.items)
            effects.append(by_people.get((effect.model, effect.name), untested))
            continue
        own = contrasts.get((effect.kind, effect.factors), ())
        effects.append(_corrected_effect(trials, analysis, effect, own, is_preference))
    [effects] = corrected_effects([effects], None)
    return replace(analysis, comparisons=comparisons, effects=effects)


def corrected_contrast(
    trials: pd.DataFrame, analysis: Analysis, weights: Weights, judged: Inference, is_preference: bool
) -> Inference:
    """Of one model's trials. It is the `judged` one while too few items are rated."""
    found = _corrected(trials, analysis, weights, judged, is_preference)
    return Inference(found.p, _TEST, found.estimate, found.interval()) if found else judged


def _by_people_alone(trials: pd.DataFrame, analysis: Analysis) -> dict[tuple[str, str], Effect]:
    """By model and name, if the analysis has effects that the correction does not fit."""
    if not any(effect.kind in _NO_PLAIN_CONTRAST for effect in analysis.effects):
        return {}
    effects = analyze(trials.assign(score=trials["human"]), analysis.setting).effects
    return {(effect.model, effect.name): effect for effect in effects}


def _corrected_effect(
    trials: pd.DataFrame, analysis: Analysis, effect: Effect, contrasts: Sequence[Weights], is_preference: bool
) -> Effect:
    """The contrasts of a joint test share its 5%."""
    own = trials[trials["model"] == effect.model]
    found = list(filter(None, (_corrected(own, analysis, weights, effect, is_preference) for weights in contrasts)))
    if not found or len(found) < len(contrasts):
        return effect
    p = min(1, len(found) * min(one.p for one in found))
    changed = replace(effect, n=found[0].rated, p=p, test=_TEST, statistic=None)
    return changed if len(found) > 1 else replace(changed, estimate=found[0].estimate, interval=found[0].interval())


def _checked(trials: pd.DataFrame, analysis: Analysis, judged: Comparison, is_preference: bool) -> Checked:
    own = trials[trials["model"] == judged.model]
    found = _corrected(own, analysis, judged.weights, judged, is_preference)
    if found is None:
        scored = _differences(own, "score", judged.weights).index
        return Checked(judged, int(_differences(own, "human", judged.weights).reindex(scored).count()))
    scale = analysis.scale
    to_settle = found.items_to_settle(analysis.setting.smallest * scale.span)
    widest = 0.5 if is_preference and judged.baseline == analysis.baseline else scale.span
    return Checked(judged, found.rated, _as_comparison(found, judged, widest), to_settle)


def _corrected(
    trials: pd.DataFrame,
    analysis: Analysis,
    weights: Weights,
    judged: Comparison | Effect | Inference,
    is_preference: bool,
) -> Corrected | None:
    by_judge = _differences(trials, "score", weights)
    by_people = _differences(trials, "human", weights).reindex(by_judge.index)
    scale = analysis.scale
    step = 1 if scale.percent else scale.span / _STEPS_IN_A_RATING
    if is_preference:
        step = 0.5
    step *= max(map(abs, weights.values()))
    inflation = _inflation(judged, by_judge, analysis)
    return corrected(np.asarray(by_judge, np.float64), np.asarray(by_people, np.float64), step, inflation)


def _differences(trials: pd.DataFrame, column: str, weights: Weights) -> "pd.Series[float]":
    """By item, on the turns that all its variants have a score for."""
    keys = ["item", "turn"] if "turn" in trials and trials["turn"].nunique() > 1 else ["item"]
    parts = []
    for variant, weight in weights.items():
        own = trials[trials["variant"] == variant]
        parts.append(weight * own.groupby(keys, observed=True, dropna=False)[column].mean())
    return sum(parts[1:], parts[0]).dropna().groupby(level="item").mean()


def _inflation(judged: Comparison | Effect | Inference, differences: "pd.Series[float]", analysis: Analysis) -> float:
    """Clusters, wordings and early looks widen the judge's interval, and people's ratings cannot undo that."""
    is_plain = judged.units == SINGLE_ITEMS and not analysis.setting.sequential
    error = float(differences.std()) / math.sqrt(max(1, len(differences)))
    if is_plain or judged.interval is None or not error > 0:
        return judged.units.inflation
    return max(1, ((judged.interval.high - judged.interval.low) / (2 * 1.96 * error)) ** 2)


def _as_comparison(found: Corrected, judged: Comparison, widest: float) -> Comparison:
    low, high = found.interval()
    estimate, low, high = (min(widest, max(-widest, value)) for value in (found.estimate, low, high))
    return Comparison(
        judged.model,
        judged.variant,
        judged.baseline,
        found.rated,
        estimate,
        Interval(low, high),
        found.p,
        test=_TEST,
    )
