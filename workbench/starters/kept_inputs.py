"""The inputs that are kept with a saved prompt, for work that follows one of its runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from workbench.experiments.design import Design
from workbench.experiments.plan import Plan
from workbench.runs.prompt_links import pasted_versions
from workbench.store import Dataset, Entry, Workspace
from workbench.system.text.phrases import listing
from workbench.tasks import TASKS
from workbench.tasks.items import places_of_fields


@dataclass(frozen=True, slots=True)
class KeptInputs:
    """A prompt's own table, and what a run needed that the table does not have."""

    table: Entry[Dataset]
    lacking: list[str]

    def in_place_of(self, design: Design) -> Design:
        """The design stays as it is if they lack something."""
        if self.lacking:
            return design
        return design.but(dataset=self.table.id, sample=design.sample.but(size=None, stratify=None))

    def why_not(self, plan: Plan) -> str:
        if not self.lacking:
            return ""
        return f"The prompt's own inputs have no column for {listing(self.lacking)}, so “{plan.source.name}” is asked."


def prompt_of(workspace: Workspace, plan: Plan, variants: Iterable[int]) -> int | None:
    """The owner's prompt that the first of these variants is a version of."""
    names = [plan.variants[variant].name for variant in variants]
    link = pasted_versions(workspace, plan).get(names[0]) if names else None
    return link.prompt if link else None


def kept_inputs(workspace: Workspace, plan: Plan, variants: Sequence[int]) -> KeptInputs | None:
    """Those of the prompt that the first of these variants is a version of."""
    asked = [plan.variants[variant] for variant in variants]
    prompt = prompt_of(workspace, plan, variants)
    table = workspace.datasets.find(workspace.templates.inputs_of(prompt)) if prompt else None
    if table is None:
        return None
    needed = {field for measure in plan.measures for field in measure.fields_read}
    for variant in asked:
        needed |= variant.fields
    needed &= set(plan.source.fields)
    needed -= set(places_of_fields(table.body.columns, table.body.roles))
    lacking = [f"“{field}”" for field in sorted(needed)]
    if TASKS[plan.task].has_right_answers and not table.body.roles.target:
        lacking.append("the right answer")
    return KeptInputs(table, lacking)
