"""The designs that follow from a finished run: the same again, or its best prompt on other models."""

from workbench.analysis.claims import Verdict
from workbench.experiments.design import Design, Variant
from workbench.experiments.design.worksheets import (
    Worksheet,
    add_worksheet,
    find_worksheet,
    save_worksheet,
)
from workbench.experiments.plan import plan_of
from workbench.runs.prompt_links import pasted_versions
from workbench.runs.results import Results
from workbench.starters.kept_inputs import kept_inputs, prompt_of
from workbench.starters.kept_measures import with_kept_measures
from workbench.starters.model_choice import as_chosen
from workbench.starters.stated_rules import without_rules_of_rivals
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.text.phrases import count


def design_to_run_again(workspace: Workspace, run: int) -> int:
    """The design that the run came from, with the measures and inputs that were added since; or a new one like it."""
    launched = workspace.runs.get(run)
    plan = plan_of(launched)
    sheet = find_worksheet(workspace, plan.design)
    if sheet is None or plan.design is None:
        return add_worksheet(workspace, launched.name, worksheet_of_run(workspace, run))
    design = sheet.design
    late = {measure.name: measure for measure in plan.measures if measure.name in plan.late_measures}
    if late:
        measures = [late.pop(measure.name, measure) for measure in design.measures]
        judge = design.judge or as_chosen(workspace, plan.judge)
        sheet = sheet.with_design(measures=[*measures, *late.values()], judge=judge)
    if sheet.pasted and sheet.prompt:
        known = {*sheet.held_measures, *(measure.name for measure in (*sheet.design.measures, *plan.measures))}
        whole = with_kept_measures(workspace, sheet.prompt, sheet.design)
        newer = [measure for measure in whole.measures if measure.name not in known]
        sheet = sheet.with_design(measures=[*sheet.design.measures, *newer], judge=whole.judge)
    hints = []
    if [variant.wordings for variant in design.variants] != [variant.wordings for variant in plan.variants]:
        hints.append(f"These are your latest wordings. “{launched.name}” was run with earlier ones.")
    kept = kept_inputs(workspace, plan, plan.asked_numbers) if sheet.pasted and plan.asked_numbers else None
    if kept and kept.table.updated > launched.created and kept.table.id != design.dataset == plan.source.id:
        sheet = sheet.but(design=kept.in_place_of(sheet.design))
        inputs = count(kept.table.body.rows, "input")
        hints.append(kept.why_not(plan) or f"It now asks the prompt's own {inputs}, with those that you added.")
    save_worksheet(workspace, plan.design, sheet.but(hint=" ".join(hints) or sheet.hint))
    return plan.design


def design_for_other_models(workspace: Workspace, results: Results) -> int:
    """The run's first model with the prompt that the decision favours, for other models to be compared with."""
    assert results.run
    sheet = worksheet_of_run(workspace, results.run.id)
    design = sheet.design
    variant = favoured_variant(design, results)
    sheet = without_rules_of_rivals(workspace, sheet, variant)
    hint = f"Tick the models to compare with {design.models[0].model.label}. All get the prompt “{variant.name}”."
    sheet = sheet.with_design(variants=[variant], models=design.models[:1], compare="models", order=[], by=None)
    is_owners = results.needs_deciding or bool(pasted_versions(workspace, plan_of(results.run)))
    sheet = sheet.but(hint=hint, is_unnamed=True, is_owners=is_owners)
    return add_worksheet(workspace, "Can another model do the job?", sheet)


def favoured_variant(design: Design, results: Results) -> Variant:
    """The one with the largest gain among those that are better, else the first prompt."""
    gains = {}
    for decision in results.decisions:
        if decision.verdict is Verdict.BETTER:
            gains[decision.main.comparison.variant] = decision.main.gain
    prompts = [variant for variant in design.variants if not variant.recorded]
    better = [variant for variant in prompts if variant.name in gains]
    return max(better, key=lambda variant: gains[variant.name], default=prompts[0])


def worksheet_of_run(workspace: Workspace, run: int) -> Worksheet:
    """With its prompt's inputs and measures. Whoever switched the budget off for the run finds it off again."""
    plan = plan_of(workspace.runs.get(run))
    origin = find_worksheet(workspace, plan.design)
    sheet = Worksheet(design=design_of_run(workspace, run))
    prompt = prompt_of(workspace, plan, plan.asked_numbers)
    if prompt:
        kept = kept_inputs(workspace, plan, plan.asked_numbers)
        design = kept.in_place_of(sheet.design) if kept else sheet.design
        sheet = Worksheet(design=with_kept_measures(workspace, prompt, design)).holding_its_measures()
    if origin is None:
        return sheet
    return sheet.but(
        takes_proposal=origin.takes_proposal,
        prompt=origin.prompt,
        is_unnamed=origin.is_unnamed,
        is_owners=origin.is_owners,
    )


def design_of_run(workspace: Workspace, run: int) -> Design:
    plan = plan_of(workspace.runs.get(run))
    if not workspace.datasets.find(plan.source.id):
        raise UserError(f"{plan.source.name} was deleted, so this run cannot be made again. Start a new experiment.")
    own = {
        "dataset": plan.source.id,
        "variants": plan.variants,
        "models": [as_chosen(workspace, model) for model in plan.models],
        "judge": as_chosen(workspace, plan.judge),
    }
    return Design.model_validate(plan.shared() | own)
