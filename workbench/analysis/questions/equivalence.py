"""Are all variants within a margin of the first?"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.analysis.claims import Claim, Equivalence
from workbench.analysis.questions.question import Question
from workbench.analysis.setting import FirstChart, PlannedEffect, Setting
from workbench.analysis.values import Closeness, Comparison, Effect, EffectKind, Factors, Lead
from workbench.system.errors import UserError

if TYPE_CHECKING:
    from workbench.analysis.evidence import Evidence


class WithinMargin(Question):
    """Each variant's difference from the first is tested against the margin, from both sides."""

    name = "equivalence"
    title = "Does the wording make no real difference?"
    rank = 46
    first_chart = FirstChart.MARGIN
    has_margin = True

    def check(self, variants: Sequence[str], factors: Factors) -> None:
        if len(variants) < 2:
            raise UserError("It takes two variants to show that they score alike. Add one, or ask another question.")

    def effects(self, variants: Sequence[str], setting: Setting) -> list[PlannedEffect]:
        planned = []
        for baseline, variant in self.pairs(variants, setting.baseline or variants[0]):
            weights = {baseline: -1.0, variant: 1.0}
            planned.append(PlannedEffect(EffectKind.EQUIVALENCE, list(weights), [weights], (variant,)))
        return planned

    def claims(self, measures: Sequence["Evidence"], model: str) -> list[Claim]:
        analysis = measures[0].analysis
        claims: list[Claim] = []
        for effect, comparison in zip(analysis.effects, analysis.comparisons, strict=True):
            if effect.model == model and comparison.n:
                leads = _leads(effect, comparison, analysis.setting.margin)
                claims.append(Equivalence(model=model, among=tuple(comparison.weights), leads=leads, effect=effect))
        return claims


def _leads(effect: Effect, comparison: Comparison, margin: float) -> tuple[Lead, ...]:
    if effect.found:
        return tuple(Closeness.of(comparison.weights, way, margin) for way in (1, -1))
    interval = comparison.interval
    if comparison.found and interval and (interval.low > margin or interval.high < -margin):
        return (Lead.of(comparison.weights, interval.low),)
    return ()
