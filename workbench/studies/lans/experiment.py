"""Lans's experiment: a ladder's levels as variants, and his settings for MT-Bench."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from workbench.experiments.design import Design, Variant
from workbench.experiments.design.settings import Settings
from workbench.experiments.plan.usable_items import groups_of
from workbench.ladders.filler import check_paddable
from workbench.ladders.ladder import Level
from workbench.politeness import LEVELS
from workbench.starters.ready_made import started, with_dataset
from workbench.store import Workspace
from workbench.system import paths
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.tasks import TASKS

_LEVEL_ORDER: tuple[Level, ...] = ("neutral", "very impolite", "impolite", "polite", "very polite")

Lengths = Literal["as built", "padded neutral", "matched"]


class _Step(NamedTuple):
    name: str
    level: Level
    padded: bool


def with_lans_settings(design: Design, groups: Collection[str]) -> Design:
    """Those of his settings that concern a group are taken only for the data's own `groups`."""
    his = Settings.model_validate(paths.yaml_resource("lans.yaml"))
    temperatures = {group: value for group, value in his.temperatures.items() if group in groups}
    referenced = [group for group in his.judging.reference_groups or () if group in groups]
    judging = design.judging.model_copy(update={"reference_groups": referenced or None, "scale": his.judging.scale})
    return design.but(max_tokens=his.max_tokens, temperatures=temperatures, judging=judging)


def ladder_design(workspace: Workspace, id: int, lengths: Lengths, progress: Progress) -> Design:
    """The ladder's levels as variants, with neutral as the baseline and their trend as the question."""
    ladder = workspace.ladders.get(id).body
    if lengths != "as built":
        check_paddable([cell.neutral for cell in workspace.ladders.cells(id)])
    design = Design()
    if ladder.dataset:
        design = with_dataset(workspace, design, ladder.dataset)
    if ladder.dataset and ladder.for_lans_study:
        design = with_lans_settings(design, groups_of(workspace, ladder.dataset))
    design = started(workspace, design, progress)
    steps = [_Step(level.capitalize(), level, lengths == "matched") for level in _LEVEL_ORDER]
    if lengths == "padded neutral":
        steps.append(_Step("Neutral, padded", "neutral", True))
    variants = []
    if ladder.template:
        row = workspace.ladders.cells(id)[0]
        if not row.complete:
            raise UserError("The ladder lacks a level. Build it or type it in first.")
        for step in steps:
            template = ladder.template.model_copy(update={"user": row.text(step.level, padded=step.padded)})
            variants.append(Variant(name=step.name, template=template))
    else:
        plain = TASKS[design.task].plain_template(workspace.datasets.get(design.dataset).body.roles)
        for step in steps:
            variants.append(Variant(name=step.name, template=plain, ladder=id, level=step.level, padded=step.padded))
    return design.but(variants=variants, compare="trend", order=[level.capitalize() for level in LEVELS])
