"""One row of the data put to one model, for a prompt that is being edited."""

from dataclasses import dataclass

from workbench.assistants.suggested_checks import suggest_checks
from workbench.experiments.design import ChosenModel, Design, Variant, designs
from workbench.experiments.plan.freeze import make_plan
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.grading.measures.length import Words
from workbench.prompts import Template
from workbench.runs.services import Services
from workbench.runs.tryout import Tryout, try_out
from workbench.store import Workspace
from workbench.system.progress import Progress
from workbench.tasks import TASKS
from workbench.tasks.items import places_of_fields


@dataclass(frozen=True, slots=True)
class PromptTrial:
    """The design that tries one prompt on one row, and where its checks came from."""

    design: Design
    checks_from: str | None  # the experiment whose measures and budget it has, if any


def trial_design(
    workspace: Workspace, prompt: int, template: Template, dataset: int, model: ChosenModel
) -> PromptTrial:
    """With the measures and budget of the latest experiment on this data that uses the prompt.

    Without one, it has the task's own measure where that is free, and the fixed rules that the prompt states.
    """
    own = {"variants": [Variant(name="Prompt", template=template)], "models": [model]}
    for entry in sorted(designs(workspace).all(), key=lambda entry: -entry.updated):
        design = entry.body.followed(workspace)
        is_linked = design.dataset == dataset and any(variant.link == prompt for variant in design.variants)
        if is_linked and (design.judge or not design.needs_judge):
            alone = [measure for measure in design.measures if not measure.against_baseline] or [Words(name="Length")]
            return PromptTrial(
                design.but(**own, measures=alone, main_measure=None, compare="baseline", by=None), entry.name
            )
    data = workspace.datasets.get(dataset).body
    suggested = suggest_checks([template], places_of_fields(data.columns, data.roles), [])
    rules = [
        suggestion.measure
        for suggestion in suggested.suggestions
        if suggestion.ticked and not suggestion.measure.judge_calls
    ]
    task = data.task if TASKS[data.task].has_right_answers else "open"
    design = Design(task=task, dataset=dataset, measures=rules or [Words(name="Length")]).but(**own)
    if other := latest_design_with(workspace, prompt):
        design = design.but(values=other.values, documents=other.documents)
    return PromptTrial(design, None)


def latest_design_with(workspace: Workspace, prompt: int) -> Design | None:
    """Of those that use the prompt, and have values or documents for it."""
    for entry in sorted(designs(workspace).all(), key=lambda entry: -entry.updated):
        design = entry.body
        if (design.values or design.documents) and any(variant.link == prompt for variant in design.variants):
            return design
    return None


def try_row(workspace: Workspace, services: Services, design: Design, row: int, progress: Progress) -> Tryout:
    """`row` counts from 0."""
    usable = usable_items_of(workspace, design, progress)
    return try_out(workspace, services, make_plan(design, usable), usable, progress, [usable.index_of_row(row)])
