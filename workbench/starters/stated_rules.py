"""The checks for the rules that a design's prompts state."""

from collections.abc import Mapping

from workbench.assistants.suggested_checks import CheckOffer, suggest_checks
from workbench.experiments.design import Design, Variant, variants_filled
from workbench.experiments.design.worksheets import (
    Worksheet,
)
from workbench.grading import Measure
from workbench.store import Workspace
from workbench.system.text.phrases import first_few, listing, shorten
from workbench.tasks.items import places_of_fields


def suggested_checks(
    workspace: Workspace, design: Design, read_by_a_model: Mapping[str, str] | None = None
) -> CheckOffer:
    entry = workspace.datasets.find(design.dataset)
    fields = places_of_fields(entry.body.columns, entry.body.roles) if entry else {}
    templates = [variant.template for variant in variants_filled(design, entry.body if entry else None)]
    return suggest_checks(templates, fields, design.all_measures([]), read_by_a_model)


def with_stated_rules(workspace: Workspace, sheet: Worksheet) -> Worksheet:
    """A check for each rule that the prompts state. One that was removed, edited or already run stays as it is."""
    if sheet.pasted is None:
        return sheet
    design = sheet.design
    offered = sheet.pasted.offered_checks
    held = sheet.held_measures
    own = [measure for measure in design.measures if measure.name in held or _definition(measure) not in offered]
    declined = set(offered) - set(map(_definition, design.measures))
    settled = declined | {_definition(measure) for measure in own if measure.name in held}
    names = {_definition(measure): measure.name for measure in design.measures}  # the user may have renamed one
    can_judge = design.judge is not None or design.but(measures=own).needs_judge
    added = []
    for suggestion in suggested_checks(workspace, design.but(measures=own)).suggestions:
        check = suggestion.measure
        if suggestion.ticked and _definition(check) not in settled and (can_judge or not check.judge_calls):
            added.append(check.but(name=names.get(_definition(check), check.name)))
    main = design.main_measure if design.main_measure in [measure.name for measure in (*own, *added)] else None
    pasted = sheet.pasted.but(offered_checks=sorted(settled.union(map(_definition, added))))
    return sheet.but(pasted=pasted).with_design(measures=[*own, *added], main_measure=main)


def without_rules_of_rivals(workspace: Workspace, sheet: Worksheet, kept: Variant) -> Worksheet:
    """For going on with one variant: a rule that only a rejected rewrite states was never asked of it."""
    design = sheet.design

    def stated_by(variants: list[Variant]) -> set[str]:
        offer = suggested_checks(workspace, design.but(variants=variants, measures=[], main_measure=None))
        return {_definition(suggestion.measure) for suggestion in offer.suggestions}

    foreign = stated_by(design.variants) - stated_by([design.variants[0], kept])
    dropped = {measure.name for measure in design.measures if _definition(measure) in foreign} - {design.main_name}
    measures = [measure for measure in design.measures if measure.name not in dropped]
    held = [name for name in sheet.held_measures if name not in dropped]  # so that the saved prompt still has them
    return sheet.but(held_measures=held).with_design(measures=measures)


def unchecked_rules(workspace: Workspace, design: Design) -> str:
    """A warning, if the prompts state rules that no measure checks. A rewrite that breaks them could then win."""
    suggestions = suggested_checks(workspace, design).suggestions
    names = [f"“{suggestion.measure.name}”" for suggestion in suggestions if suggestion.ticked]
    if not names:
        return ""
    return f"Nothing checks whether replies keep these rules of yours: {shorten(listing(names), 200)}."


def unchecked_instructions(workspace: Workspace, design: Design) -> str:
    """A line on the sentences that may be rules, and that get no check unless the user asks for one."""
    suggestions = suggested_checks(workspace, design).suggestions
    names = [f"“{suggestion.measure.name}”" for suggestion in suggestions if not suggestion.ticked]
    return f"Not checked: {first_few(names, 3)}. “Suggest rules” can add any." if names else ""


def _definition(measure: Measure) -> str:
    return measure.model_dump_json(exclude={"name"})
