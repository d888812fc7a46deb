"""Makes a plan of a design, and refuses one that could not run."""

from workbench.analysis.values import Direction
from workbench.experiments.design import Design, Variant
from workbench.experiments.plan import FrozenData, Plan
from workbench.experiments.usable_items import UsableItems
from workbench.grading import MeasureError
from workbench.grading.accuracy import READERS
from workbench.prompts import TemplateError, check
from workbench.providers import Judge
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.phrasing import distinct_names, listing
from workbench.tasks import TASKS


def make_plan(design: Design, usable: UsableItems) -> Plan:
    if not design.variants:
        raise UserError("The experiment has no variants yet. Add a wording.")
    if not design.models:
        raise UserError("The experiment has no model yet. Choose one.")
    if design.pasted and not all(map(str.strip, design.pasted.texts)):
        raise UserError("Paste both prompts first, under Prompts.")
    if design.compares_models and len(design.models) < 2:
        raise UserError("To compare models, choose at least two.")
    design = design.but(variants=[_with_user_message(variant, design) for variant in design.variants])
    _check_templates(design, usable)
    variant_names = distinct_names(variant.name for variant in design.variants)
    variants = [
        variant.model_copy(update={"name": name, "link": None})
        for variant, name in zip(design.variants, variant_names, strict=True)
    ]
    model_names = distinct_names(chosen.model.label for chosen in design.models)
    models = [
        model.model_copy(update={"name": name, "max_tokens": model.max_tokens or design.max_tokens})
        for model, name in zip(design.called, model_names, strict=False)
    ]
    frozen = {
        "stop_early": design.stop_early and len(variants) > 1 and not design.compares_models and not design.is_batched,
        "source": _frozen_data(usable),
        "variants": variants,
        "models": models,
        "judge": Judge.of(design.called[-1]) if design.judge and design.needs_judge else None,
        "later_turns": usable.later_turns(design.sample),
        "labels": usable.labels,
        "chance": usable.chance,
        "readers": READERS,
    }
    plan = Plan.model_validate(design.shared() | frozen)
    check_measures(plan)
    return plan


def check_measures(plan: Plan) -> None:
    measures = plan.all_measures()
    names = [measure.name for measure in measures]
    if not measures:
        raise MeasureError("Nothing would score the replies yet. Add a measure.")
    if len(measures) > limits.MEASURES:
        raise MeasureError(f"There are {len(measures)} measures, above the limit of {limits.MEASURES}. Remove some.")
    if "" in names:
        raise MeasureError("A measure has no name. Give it one.")
    spellings = [name.casefold() for name in names]
    for name in names:
        if spellings.count(name.casefold()) > 1:
            raise MeasureError(f"Two measures are named “{name}”. Give each a name of its own.")
    if plan.main_name not in names:
        raise MeasureError(
            f"The main measure “{plan.main_name}” is not among the measures. Choose {listing(names, 'or')}."
        )
    if plan.needs_judge and not plan.judge:
        raise MeasureError("The experiment has no judge yet. Choose one under Measures.")
    for measure in measures:
        if measure.must_pass and measure.direction is Direction.NEITHER:
            raise MeasureError(f"“{measure.name}” has no better direction, so it cannot be one that must pass.")
        try:
            measure.check(plan.source.fields)
        except MeasureError as error:
            raise MeasureError(f"The measure “{measure.name}”: {error}") from error


def _with_user_message(variant: Variant, design: Design) -> Variant:
    """A system prompt that stands alone gets the item as the user message."""
    template = variant.template
    if template.user.strip() or not template.system.strip():
        return variant
    return variant.model_copy(update={"template": template.model_copy(update={"user": TASKS[design.task].material})})


def _check_templates(design: Design, usable: UsableItems) -> None:
    fields = usable.items([0])[0].fields
    target = usable.entry.body.roles.target
    for variant in design.variants:
        template = variant.template
        if not template.user.strip():
            raise TemplateError(f"{variant.name} has no user message. Write one.")
        for part, source in (("system", template.system), ("user", template.user)):
            for problem in check(source, fields, target, template.dialect):
                raise TemplateError(f"{variant.name}, {part} message, line {problem.line}: {problem.text}")


def _frozen_data(usable: UsableItems) -> FrozenData:
    dataset = usable.entry.body
    return FrozenData(
        id=usable.entry.id,
        name=usable.entry.name,
        credit=dataset.credit,
        written_by=dataset.written_by,
        digest=dataset.digest,
        columns=dataset.columns,
        roles=dataset.roles,
        usable=len(usable),
        skipped=usable.skipped,
        first_skipped=usable.first_skipped,
        ladders=usable.ladders,
        unladdered=usable.unladdered,
        mismatched=usable.mismatched,
    )
