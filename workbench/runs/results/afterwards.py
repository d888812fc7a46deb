"""Another question of a run's replies than the one that was planned. The stored plan is never changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.analysis.questions import check_column, question_for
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
    by: str | None = None  # left out, it is no column
    smallest_difference: float | None = None  # for a question that has a margin

    @classmethod
    def of(cls, plan: Plan) -> "AnotherQuestion":
        factors = {variant.name: variant.factors for variant in plan.variants}
        return cls(plan.compare, plan.order, factors, by=plan.by, smallest_difference=plan.smallest_difference)

    def put_to(self, plan: Plan) -> Plan:
        question = question_for(self.compare, self.by)
        check_column(question, self.by)
        if self.by and self.by not in plan.source.columns:
            raise UserError(f"The run's data has no column “{self.by}”.")
        if question.compares_models != plan.compares_models:
            _check_sides(plan, between_models=question.compares_models)
        if self.by and self.by != plan.by and plan.source.is_left_out:
            raise UserError("This run came without its data, so its items cannot be sorted by a column.")
        variants = [variant.but(factors=dict(self._levels(plan, variant.name))) for variant in plan.variants]
        check_question(question, variants)
        order = order_of(variants, self.order or plan.order) if question.has_order else []
        compare = plan.compare if question_for(plan.compare, self.by) is question else self.compare
        margin = (question.has_margin and self.smallest_difference) or plan.smallest_difference
        return plan.but(compare=compare, variants=variants, order=order, by=self.by, smallest_difference=margin)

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
