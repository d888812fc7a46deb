"""Prompts that are asked as they stand, many times. A run needs items, so they get a dataset of blank ones."""

from workbench.datasets import Roles, Table
from workbench.experiments.design.design import Design
from workbench.experiments.design.placeholders import left_unfilled, variants_filled
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress

NO_DATA_GROUP = "all prompts"
_ROLES = Roles(question="no input", group="group")


def is_no_data(roles: Roles) -> bool:
    return roles.question == _ROLES.question


def needs_no_data(design: Design) -> bool:
    """Whether every wording is a whole prompt, with no place for an item."""
    for variant in variants_filled(design, None):
        if variant.fields - {"documents"} or variant.recorded or variant.ladder or left_unfilled(variant, design):
            return False
        if not all(wording.user.strip() for wording in variant.wordings):
            return False
    return bool(design.variants)


def blank_dataset(workspace: Workspace, design: Design) -> int:
    """It has an item for each wording of the largest family, since wordings are dealt to items."""
    try:
        items = max((len(variant.wordings) for variant in variants_filled(design, None)), default=1)
    except UserError:  # its lists do not fit each other, which a launch will say
        items = 1
    rows = [[f"(no input {number})", NO_DATA_GROUP] for number in range(1, items + 1)]
    name = "No data" if items == 1 else f"No data, for {items} wordings"
    return workspace.datasets.add_table(name, Table(["no input", "group"], rows), _ROLES, "open", Progress())
