"""Another question of a run's replies than the one that was planned. The stored plan is never changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.analysis.questions import QUESTIONS
from workbench.analysis.values import Factors
from workbench.experiments.design.questions import check_question, order_of
from workbench.experiments.plan import Plan
from workbench.system.errors import UserError


@dataclass(frozen=True, slots=True)
class AnotherQuestion:
    """A question with its own settings. Whatever is left out stays as it was planned."""

    compare: str
    order: Sequence[str] = ()
    factors: Factors = field(default_factory=dict)

    @classmethod
    def of(cls, plan: Plan) -> "AnotherQuestion":
        return cls(plan.compare, plan.order, {variant.name: variant.factors for variant in plan.variants})

    def put_to(self, plan: Plan) -> Plan:
        question = QUESTIONS[self.compare]
        if question.compares_models != plan.compares_models:
            _check_sides(plan, between_models=question.compares_models)
        variants = [variant.but(factors=dict(self._levels(plan, variant.name))) for variant in plan.variants]
        check_question(question, variants)
        order = order_of(variants, self.order or plan.order) if question.has_order else []
        return plan.but(compare=self.compare, variants=variants, order=order)

    def _levels(self, plan: Plan, variant: str) -> Mapping[str, str]:
        return self.factors.get(variant) or next(own.factors for own in plan.variants if own.name == variant)


def _check_sides(plan: Plan, *, between_models: bool) -> None:
    if between_models and len(plan.models) < 2:
        raise UserError("This run asked one model, so it cannot compare models. Choose another question.")
    if between_models and len(plan.asked_variants) < len(plan.variants):
        raise UserError("The recorded replies are no model's, so this run cannot compare models.")
    for measure in plan.measures:
        if measure.against_baseline:
            judged = "models" if plan.compares_models else "wordings"
            raise UserError(f"“{measure.name}” set {judged} against each other, so this run can compare only those.")
