"""Lans's experiment: a ladder's levels as variants, with his settings."""

from typing import Literal

from workbench.experiments.design import Design, Variant
from workbench.experiments.plain_wording import plain_template
from workbench.experiments.settings import Settings
from workbench.ladders.ladder import Level
from workbench.store import Workspace
from workbench.system import paths
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.workflows.starters import started, with_dataset

_LEVEL_ORDER: tuple[Level, ...] = ("neutral", "very impolite", "impolite", "polite", "very polite")
Lengths = Literal["as built", "padded neutral", "matched"]


def with_lans_settings(design: Design) -> Design:
    his = Settings.model_validate(paths.yaml_resource("starters.yaml")["lans"])
    judging = design.judging.model_copy(
        update={"reference_groups": his.judging.reference_groups, "scale": his.judging.scale}
    )
    return design.but(max_tokens=his.max_tokens, temperatures=his.temperatures, judging=judging)


def ladder_design(workspace: Workspace, id: int, lengths: Lengths, progress: Progress) -> Design:
    """The ladder's levels as variants, with neutral as the baseline."""
    ladder, design = workspace.ladders.get(id).body, Design()
    if ladder.dataset:
        design = with_dataset(workspace, design, ladder.dataset)
        design = with_lans_settings(design) if "writing" in groups_of(workspace, ladder.dataset) else design
    design = started(workspace, design, progress)
    steps = [(level.capitalize(), level, lengths == "matched") for level in _LEVEL_ORDER]
    steps += [("Neutral, padded", "neutral", True)] if lengths == "padded neutral" else []
    if ladder.template:
        if not (cell := workspace.ladders.cells(id)[0]).complete:
            raise UserError("The ladder lacks a level. Build it or type it in first.")
        worded = (
            ladder.template.model_copy(update={"user": cell.text(level, padded=padded)}) for _, level, padded in steps
        )
        return design.but(
            variants=[Variant(name=step[0], template=each) for step, each in zip(steps, worded, strict=True)]
        )
    plain = plain_template(workspace.datasets.get(design.dataset).body, design.task)
    return design.but(
        variants=[
            Variant(name=name, template=plain, ladder=id, level=level, padded=padded) for name, level, padded in steps
        ]
    )


def groups_of(workspace: Workspace, id: int) -> list[str]:
    """Those among the first rows, which is enough to offer them."""
    dataset = workspace.datasets.get(id).body
    place = dataset.columns.index(dataset.roles.group) if dataset.roles.group else None
    return [] if place is None else sorted({row[place].strip() for row in workspace.datasets.page(id, 0, 2000)} - {""})
