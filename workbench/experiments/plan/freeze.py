"""Makes a plan of a design, and refuses one that could not run."""

from collections.abc import Sequence

from workbench.analysis.questions import check_column
from workbench.analysis.values import Direction
from workbench.experiments.design import DOCUMENTS, Design, Variant, equipment_of
from workbench.experiments.design.placeholders import follow_up_as_asked, variants_as_asked
from workbench.experiments.design.questions import check_question, order_of
from workbench.experiments.design.user_turns import messages_in
from workbench.experiments.plan.frozen_data import FrozenData
from workbench.experiments.plan.partner_checks import check_partner
from workbench.experiments.plan.plan import Plan
from workbench.experiments.plan.safeguards import safeguards_of
from workbench.experiments.plan.usable_items import UsableItems
from workbench.grading import MeasureError
from workbench.grading.accuracy import READERS
from workbench.prompts import TemplateError, check
from workbench.providers import Judge
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.text.phrases import distinct_names, listing


def make_plan(design: Design, usable: UsableItems) -> Plan:
    if not design.variants:
        raise UserError("The experiment has no variants yet. Add a wording.")
    if not design.models:
        raise UserError("The experiment has no model yet. Choose one.")
    if design.compares_models and len(design.models) < 2:
        raise UserError("To compare models, choose at least two.")
    dataset = usable.entry.body
    design = design.but(variants=variants_as_asked(design, dataset), follow_up=follow_up_as_asked(design, dataset))
    _check_templates(design, usable)
    check_partner(design, usable.maker.text_fields)
    variant_names = distinct_names(variant.name for variant in design.variants)
    variants = [
        variant.model_copy(update={"name": name, "link": None})
        for variant, name in zip(design.variants, variant_names, strict=True)
    ]
    answering = design.called[: len(design.models)]
    models = [model.model_copy(update={"max_tokens": model.max_tokens or design.max_tokens}) for model in answering]
    frozen = {
        "stop_early": design.stop_early and design.can_stop_early and not usable.openings,
        "order": order_of(variants, design.order) if design.question.has_order else [],
        "by": design.by and _splitting_column(design.by, usable),
        "worded_by_item": variant_names if design.partner else _worded_by_item(variants, usable),
        "stock_openings": usable.openings > 0,
        "source": _frozen_data(usable),
        "variants": variants,
        "models": models,
        "judge": Judge.of(design.called_judge) if design.called_judge else None,
        "partner": design.partner and design.partner.but(model=design.called[-1]),
        "later_turns": usable.later_turns(design.sample),
        "labels": usable.labels,
        "chance": usable.chance,
        "readers": READERS,
        "registration": design.registration,
    }
    plan = Plan.model_validate(design.shared() | frozen)
    if not plan.asked_variants:
        raise UserError("Only the recorded replies would be scored. Add a prompt to compare them with.")
    if any(variant.recorded and plan.follow_up_of(variant) for variant in variants):
        raise UserError("A recorded reply cannot answer a follow-up. Remove one of the two.")
    if plan.compares_models and len(plan.asked_variants) < len(variants):
        raise UserError("The recorded replies are no model's. Remove them, or compare with them as the baseline.")
    check_question(plan.question, plan.variants)
    check_column(plan.question, plan.by)
    check_measures(plan)
    return plan.but(safeguards=safeguards_of(plan))


def check_measures(plan: Plan) -> None:
    measures = plan.all_measures()
    names = [measure.name for measure in measures]
    if not measures:
        raise MeasureError("Nothing would score the replies yet. Add a measure.")
    if len(measures) > limits.MEASURES:
        raise MeasureError(f"There are {len(measures)} measures, above the limit of {limits.MEASURES}. Remove some.")
    if "" in names:
        raise MeasureError("A measure has no name. Give it one.")
    scored = [*names, *(part.name for measure in measures for part in measure.parts if part is not measure)]
    spellings = [name.casefold() for name in scored]
    for name in names:
        if spellings.count(name.casefold()) > 1:
            raise MeasureError(f"Two measures are named “{name}”. Give each a name of its own.")
    if plan.main_name not in names:
        raise MeasureError(
            f"The main measure “{plan.main_name}” is not among the measures. Choose {listing(names, 'or')}."
        )
    if plan.needs_judge and not plan.judge:
        raise MeasureError("The experiment has no judge yet. Choose the model that judges.")
    for measure in measures:
        if measure.must_pass and measure.direction is Direction.NEITHER:
            raise MeasureError(f"“{measure.name}” has no better direction, so it cannot be one that must pass.")
        if measure.needs_follow_up and not plan.follow_ups:
            raise MeasureError(f"“{measure.name}” needs a follow-up, and there is none. Add one under Variants.")
        if measure.against_baseline and not plan.compares_models and 0 < plan.follow_ups < len(plan.variants):
            raise MeasureError(f"“{measure.name}” compares replies turn by turn, so give every variant a follow-up.")
        is_paired = measure.against_baseline and not plan.compares_models
        needs_equal_lengths = is_paired or measure.score_scale.counts_follow_ups
        lengths = {len(plan.follow_ups_of(variant)) for variant in plan.variants}
        if needs_equal_lengths and len(lengths) > 1:
            raise MeasureError(
                f"“{measure.name}” is fair only if every variant has as many follow-ups. They now have "
                f"{min(lengths)} to {max(lengths)}, so add some or remove some."
            )
        try:
            measure.check(plan.source.fields)
            measure.check_equipment(equipment_of(plan, plan.variants, plan.source.roles))
        except MeasureError as error:
            raise MeasureError(f"The measure “{measure.name}”: {error}") from error


def _check_templates(design: Design, usable: UsableItems) -> None:
    fields = list(usable.items([0])[0].fields)
    if design.documents:
        fields.append(DOCUMENTS)
    target = usable.entry.body.roles.target
    for variant in design.variants:
        if DOCUMENTS in variant.fields and DOCUMENTS not in fields:
            raise TemplateError(f"{variant.name} has a place for documents, and none is attached. Attach one.")
        if len(variant.wordings) > limits.WORDINGS:
            raise UserError(
                f"{variant.name} has {len(variant.wordings):,} wordings, above the limit of {limits.WORDINGS}. "
                "Remove some."
            )
        sources = {}
        follow_ups = messages_in(variant.follow_up) or messages_in(design.follow_up)
        for number, text in enumerate(follow_ups, 1):
            sources[f"{variant.name}, follow-up" + (f" {number}" if len(follow_ups) > 1 else "")] = text
        for number, template in enumerate(variant.wordings, 1):
            name = f"{variant.name}, wording {number}" if variant.other_wordings else variant.name
            if not template.user.strip():
                raise TemplateError(f"{name} has no user message. Write one.")
            sources |= {f"{name}, system message": template.system, f"{name}, user message": template.user}
        for where, source in sources.items():
            for problem in check(source, fields, target, variant.template.dialect):
                raise TemplateError(f"{where}, line {problem.line}: {problem.text}")


def _splitting_column(name: str, usable: UsableItems) -> str:
    """As the data spells it."""
    columns = usable.entry.body.columns
    alike = [column for column in columns if column.casefold() == name.casefold()]
    if not alike:
        known = listing((f"“{column}”" for column in columns[:20]), "or")
        raise UserError(f"The data has no column “{name}” for the effect to depend on. Choose {known}.")
    column = name if name in alike else alike[0]
    if not usable.is_split_by(column):
        raise UserError(
            f"“{column}” does not sort the items into kinds: it takes two values with five items each, or numbers. "
            "Choose another column."
        )
    return column


def _worded_by_item(variants: Sequence[Variant], usable: UsableItems) -> list[str]:
    """Those from a ladder with no stock openings, and those that each take the item's text from their own column."""
    shared = set.intersection(*(variant.fields for variant in variants))
    own = [variant.fields - shared for variant in variants]
    is_translated = any(variant.translated_by for variant in variants)  # its columns differ only in their language
    by_column = all(own) and not shared & usable.maker.text_fields and not is_translated
    return [
        variant.name
        for variant in variants
        if by_column or (variant.ladder and (not usable.openings or variant.level == "neutral"))
    ]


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
        needs_recorded=usable.needs_recorded,
        first_skipped=usable.first_skipped,
        ladders=usable.ladders,
        unladdered=usable.unladdered,
        mismatched=usable.mismatched,
        copies=usable.clusters.copies,
        same_prompts=usable.clusters.same_prompts,
        shared_columns=usable.clusters.shared_columns,
        passages=usable.clusters.passages,
    )
