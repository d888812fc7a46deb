"""How does the score run along ordered levels?"""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from workbench.analysis.claims import Claim, Curve, Shape
from workbench.analysis.factor_contrasts import cell_name, interaction
from workbench.analysis.questions.moderator import moderations, planned_moderator
from workbench.analysis.questions.question import Question
from workbench.analysis.setting import FirstChart, PlannedEffect, Setting
from workbench.analysis.values import ALPHA, EffectKind, Lead, Weights

if TYPE_CHECKING:
    from workbench.analysis.evidence import Evidence

_ONE_SIDE = ALPHA / 2


class Trend(Question):
    """The slope is tested, then whether the levels differ at all, and how they bend."""

    name = "trend"
    title = "How does the score change along the levels?"
    rank = 30
    first_chart = FirstChart.LINE
    has_order = True
    takes_a_column = True

    def effects(self, variants: Sequence[str], setting: Setting) -> list[PlannedEffect]:
        order = setting.order
        planned = [PlannedEffect(EffectKind.TREND, order, [_slope(order)])]
        if len(order) > 2:
            against_first = [{order[0]: -1.0, level: 1.0} for level in order[1:]]
            levels = [{level: 1.0} for level in order]
            planned.append(PlannedEffect(EffectKind.OVERALL, order, against_first, levels=levels))
            planned.append(PlannedEffect(EffectKind.CURVE, order, [_bend(order)]))
        if setting.by:
            planned.append(planned_moderator(EffectKind.TREND.value, _slope(order), setting))
        return planned

    def between_models(self, models: Sequence[str], setting: Setting) -> list[PlannedEffect]:
        """One joint test of whether the levels' differences are the same for all."""
        if len(models) < 2:
            return []
        cells = {}
        for model, level in itertools.product(models, setting.order):
            cells[cell_name(model, level)] = {"model": model, "level": level}
        crossing = interaction(list(cells), cells, ("model", "level"))
        return [replace(crossing, kind=EffectKind.BETWEEN_MODELS, factors=())]

    def typical_contrast(self, variants: Sequence[str], setting: Setting) -> Weights:
        steps = len(setting.order) - 1
        return {level: weight * steps for level, weight in _slope(setting.order).items()}

    def claims(self, measures: Sequence["Evidence"], model: str) -> list[Claim]:
        is_scored = any(effect.n for effect in measures[0].analysis.effects if effect.model == model)
        if not is_scored:
            return []
        return [_Levels(measures[0], model).curve(), *moderations(measures[0].analysis, model)]


class _Levels:
    """One model's levels, and the tests among them that name their shape. docs/methods.md gives the rules."""

    def __init__(self, evidence: "Evidence", model: str) -> None:
        self._evidence = evidence
        self._model = model
        self._order = tuple(evidence.analysis.setting.order)
        own = [effect for effect in evidence.analysis.effects if effect.model == model and not effect.factors]
        self._effects = {effect.kind: effect for effect in own}

    def curve(self) -> Curve:
        if not any(effect.found for effect in self._effects.values()):
            return self._claim(Shape.NONE)
        peaks = self._turning(1)
        dips = self._turning(-1)
        if peaks and not dips and self._turns_once(peaks, 1):
            return self._turn(Shape.PEAK, peaks, 1)
        if dips and not peaks and self._turns_once(dips, -1):
            return self._turn(Shape.DIP, dips, -1)
        slope = self._effects[EffectKind.TREND]
        way = 1 if (slope.estimate or 0) > 0 else -1
        if slope.found and not peaks and not dips and not self._turns_back(way):
            claim = self._claim(Shape.RISES if way > 0 else Shape.FALLS, Lead.of(_slope(self._order), way))
            return replace(claim, only_step=self._only_step(way))
        if not slope.found and not self._effects[EffectKind.OVERALL].found and not peaks and not dips:
            return self._claim(Shape.NONE)
        ranked = sorted(self._order, key=self._height)
        return self._claim(Shape.UNEVEN, _over(ranked[-1], ranked[0]))

    def _turning(self, way: int) -> list[str]:
        """The inner levels that lie clearly above both ends, or with a `way` of -1 below them."""
        first, *inner, last = self._order
        level = _ONE_SIDE / max(1, len(inner)) / len(self._evidence.analysis.models)
        return [name for name in inner if all(self._p(name, end, way) < level for end in (first, last))]

    def _turns_once(self, candidates: Sequence[str], way: int) -> bool:
        """Whether no step on either side of the top clearly goes the other way."""
        top = self._order.index(max(candidates, key=lambda name: way * self._height(name)))
        steps = list(itertools.pairwise(self._order))
        return all(
            self._p(earlier, later, way if place < top else -way) >= ALPHA / len(steps)
            for place, (earlier, later) in enumerate(steps)
        )

    def _only_step(self, way: int) -> tuple[str, ...]:
        """A step at either end, if the line clearly bends and the other levels have no clear slope."""
        bend = self._effects.get(EffectKind.CURVE)
        if bend is None or not bend.found:
            return ()
        order = self._order
        step, rest = (order[:2], order[1:]) if way * (bend.estimate or 0) > 0 else (order[-2:], order[:-1])
        slope = self._evidence.contrast(self._model, _slope(rest))
        is_level = slope is not None and slope.p >= ALPHA
        return step if is_level and self._p(step[1], step[0], way) < _ONE_SIDE else ()

    def _turn(self, shape: Shape, candidates: Sequence[str], way: int) -> Curve:
        first, *inner, last = self._order
        top = max(candidates, key=lambda name: way * self._height(name))
        rivals = [name for name in inner if name != top and self._p(top, name, way) >= _ONE_SIDE]
        leads = tuple(Lead.of(_over(top, end).weights, way) for end in (first, last))
        return Curve(
            model=self._model, among=self._order, leads=leads, shape=shape, turning_level=top, rivals=tuple(rivals)
        )

    def _turns_back(self, way: int) -> bool:
        """Whether a step clearly goes against the slope, or a line that bends ends clearly short of its middle."""
        steps = list(itertools.pairwise(self._order))
        if any(self._p(earlier, later, way) < ALPHA / len(steps) for earlier, later in steps):
            return True
        bend = self._effects.get(EffectKind.CURVE)
        if bend is None or not bend.found:
            return False
        first, *inner, last = self._order
        return any(min(self._p(name, last, way), self._p(first, name, way)) < _ONE_SIDE for name in inner)

    def _p(self, level: str, other: str, way: int) -> float:
        """One-sided, for the level's lying above the other, or with a `way` of -1 below it."""
        found = self._evidence.contrast(self._model, _over(level, other).weights)
        return found.p / 2 if found and way * (found.estimate or 0) > 0 else 1.0

    def _height(self, level: str) -> float:
        """Above the first level, on the items that both have."""
        if level == self._order[0]:
            return 0
        found = self._evidence.contrast(self._model, _over(level, self._order[0]).weights)
        return (found.estimate or 0) if found else 0

    def _claim(self, shape: Shape, *leads: Lead) -> Curve:
        return Curve(model=self._model, among=self._order, leads=leads, shape=shape)


def _over(level: str, other: str) -> Lead:
    return Lead({other: -1.0, level: 1.0})


def _steps(order: Sequence[str]) -> list[float]:
    return [place - (len(order) - 1) / 2 for place in range(len(order))]


def _slope(order: Sequence[str]) -> Weights:
    """Of the line through the levels, for one step."""
    steps = _steps(order)
    squares = sum(step**2 for step in steps)
    return {level: step / squares for level, step in zip(order, steps, strict=True)}


def _bend(order: Sequence[str]) -> Weights:
    """The quadratic contrast, scaled to be how far the middle of the fitted curve lies above its ends."""
    squares = [step**2 for step in _steps(order)]
    centred = [square - sum(squares) / len(squares) for square in squares]
    scale = -squares[0] / sum(value**2 for value in centred)
    return {level: value * scale for level, value in zip(order, centred, strict=True)}
