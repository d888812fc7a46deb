"""Does the effect depend on the kind of item?"""

import statistics
from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.analysis.claims import Claim, Moderation
from workbench.analysis.questions.question import Question
from workbench.analysis.setting import FirstChart, PlannedEffect, Setting
from workbench.analysis.values import Dependence, Effect, EffectKind, Factors, Lead, Weights
from workbench.system.errors import UserError

if TYPE_CHECKING:
    from workbench.analysis.analysis import Analysis
    from workbench.analysis.evidence import Evidence


class Moderator(Question):
    """Each variant's difference from the first is tested for depending on the column `by`."""

    name = "moderator"
    title = "Does the effect depend on the kind of item?"
    rank = 43
    first_chart = FirstChart.PARTS
    takes_a_column = True
    needs_a_column = True

    def check(self, variants: Sequence[str], factors: Factors) -> None:
        if len(variants) < 2:
            raise UserError("It takes two variants to have an effect. Add one, or ask another question.")

    def effects(self, variants: Sequence[str], setting: Setting) -> list[PlannedEffect]:
        pairs = self.pairs(variants, setting.baseline or variants[0])
        return [planned_moderator(variant, {baseline: -1.0, variant: 1.0}, setting) for baseline, variant in pairs]

    def typical_contrast(self, variants: Sequence[str], setting: Setting) -> Weights:
        """A difference between two halves of the items is as noisy as twice the plain one."""
        return dict(zip(variants, (-2.0, 2.0), strict=False))

    def claims(self, measures: Sequence["Evidence"], model: str) -> list[Claim]:
        analysis = measures[0].analysis
        is_scored = any(comparison.n for comparison in analysis.comparisons if comparison.model == model)
        return moderations(analysis, model) if is_scored else []


def planned_moderator(name: str, weights: Weights, setting: Setting) -> PlannedEffect:
    return PlannedEffect(EffectKind.MODERATOR, list(weights), [weights], (name, setting.by))


def moderations(analysis: "Analysis", model: str) -> list[Claim]:
    """One for each moderator that the analysis planned."""
    claims: list[Claim] = []
    for planned in analysis.setting.question.effects(analysis.variants, analysis.setting):
        if planned.kind is EffectKind.MODERATOR:
            effect, *parts = (own for own in analysis.effects if (own.model, own.factors) == (model, planned.factors))
            leads = _leads(planned.contrasts[0], parts) if effect.found else ()
            among = tuple(planned.variants)
            claims.append(Moderation(model=model, among=among, leads=leads, effect=effect, parts=tuple(parts)))
    return claims


def _leads(weights: Weights, parts: Sequence[Effect]) -> tuple[Lead, ...]:
    """That it depends on the column, and each part's own effect that is clear."""
    middle = statistics.fmean(part.estimate or 0 for part in parts)
    lower = frozenset(item for part in parts if (part.estimate or 0) < middle for item in part.items)
    clear = [Lead.of(weights, part.estimate or 0, items=part.items) for part in parts if part.found]
    return Dependence(weights, lower_on=lower), *clear
