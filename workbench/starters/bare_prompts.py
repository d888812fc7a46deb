"""A design whose prompts are asked as they stand, many times."""

from workbench.experiments.design import Design, Variant
from workbench.experiments.design.features.no_data import NO_DATA_GROUP, blank_dataset, is_no_data
from workbench.prompts import Template
from workbench.store import Workspace

_REPEATS = 50
_FIRST_PROMPT = "Pick a whole number from 1 to 100. Reply with the number alone."


def without_data(workspace: Workspace, design: Design) -> Design:
    """At temperature 0 every repeat would give the same reply, so it is raised. Wordings that the user wrote stay."""
    if design.recipes is not None or not design.variants:
        first = Variant(name="Plain", template=Template(user=_FIRST_PROMPT))
        design = design.but(variants=[first], recipes=None, compare="baseline", order=[])
    keeps_main = any(measure.name == design.main_measure for measure in design.measures)
    return design.but(
        dataset=blank_dataset(workspace, design),
        wanted_set=None,
        task="open",
        main_measure=design.main_measure if keeps_main else None,
        repeats=max(design.repeats, _REPEATS),
        temperatures={NO_DATA_GROUP: 1.0},
        sample=design.sample.but(size=None, stratify=None),
    )


def with_items_for_its_wordings(workspace: Workspace, design: Design) -> Design:
    """After an edit of the variants. A design that has data is left as it is."""
    entry = workspace.datasets.find(design.dataset)
    if entry is None or not is_no_data(entry.body.roles):
        return design
    return design.but(dataset=blank_dataset(workspace, design))
