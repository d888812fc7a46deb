"""Ready-made experiments: the example, the starting questions, and Rakovan's twelve."""

import functools
from dataclasses import dataclass
from typing import Any, Literal

from workbench import paths
from workbench.datasets import Task
from workbench.errors import UserError
from workbench.experiments.design import ChosenModel, Design, Variant
from workbench.experiments.importing import import_file
from workbench.experiments.plain_wording import plain_template
from workbench.experiments.settings import Sample, Settings
from workbench.ladders.ladder import Level
from workbench.progress import Progress
from workbench.prompts import Template, TemplateError
from workbench.prompts.recipes import apply, recipes
from workbench.providers import Model
from workbench.providers.builtin import builtin_models
from workbench.store import Workspace

EXAMPLE_NAME = "Example: does politeness matter?"
_USUAL_SIZE = 500
_LEVEL_ORDER: tuple[Level, ...] = ("neutral", "very impolite", "impolite", "polite", "very polite")

Lengths = Literal["as built", "padded neutral", "matched"]


@dataclass(frozen=True, slots=True)
class Starter:
    name: str
    about: str
    design: Design


@functools.cache
def _resource() -> Any:
    return paths.yaml_resource("starters.yaml")


def questions() -> list[Starter]:
    return [Starter(each["name"], each["about"], Design(recipes=each["recipes"])) for each in _resource()["questions"]]


def rakovan_starters() -> list[Starter]:
    study, starters = _resource()["rakovan"], []
    for recommendation in study["recommendations"]:
        for key, task in study["tasks"].items():
            if key not in recommendation.get("only", [key]):
                continue
            variants = []
            for name, way in {"Baseline": "baseline", **recommendation["variants"]}.items():
                wording = task["wordings"].get(way, task["wordings"]["baseline"])
                template = Template(user=f"{wording}\n\n{task['material']}")
                steps = [] if way in task["wordings"] else [recipes()[way]]
                variants.append(Variant(name=name, template=apply(template, steps)))
            design = Design(
                task=task["task"],
                wanted_set=key,
                variants=variants,
                max_tokens=task["max_tokens"],
                sample=Sample(size=_USUAL_SIZE),
            )
            starters.append(Starter(f"{recommendation['name']}: {task['name']}", recommendation["about"], design))
    return starters


def started(workspace: Workspace, design: Design, progress: Progress) -> Design:
    """Filled in with what the workspace has: the data that it asks for or the newest, and the only model."""
    datasets = workspace.datasets.all()
    dataset: int | None
    if design.dataset:
        dataset = design.dataset
    elif design.wanted_set:
        dataset = next((each.id for each in datasets if each.body.catalogue == design.wanted_set), None)
    else:
        usable = [each.id for each in datasets if each.body.roles.target or each.body.task == "judge"]
        dataset = usable[-1] if usable else example_dataset(workspace, progress)
    if len(models := workspace.models.all()) == 1:
        design = design.but(models=[ChosenModel.of(models[0])])
    return with_dataset(workspace, design, dataset) if dataset else design


def with_dataset(workspace: Workspace, design: Design, id: int, task: Task | None = None) -> Design:
    dataset = workspace.datasets.get(id).body
    design = design.but(dataset=id, wanted_set=None, task=task or dataset.task)
    if design.sample.size is None and dataset.rows > 2 * _USUAL_SIZE:
        design = design.but(sample=design.sample.model_copy(update={"size": _USUAL_SIZE}))
    if design.recipes is None:
        return design
    plain = plain_template(dataset, design.task)
    variants = [Variant(name="Plain", template=plain)]
    for recipe in (recipes()[key] for key in design.recipes):
        try:
            variants.append(Variant(name=recipe.name, template=apply(plain, [recipe])))
        except TemplateError:
            continue  # it has nothing to change for this task
    return design.but(variants=variants)


def with_lans_settings(design: Design) -> Design:
    his = Settings.model_validate(_resource()["lans"])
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


def example_dataset(workspace: Workspace, progress: Progress) -> int:
    credit = "Model-written for Tonebench."
    return import_file(workspace, paths.resource("example_questions.csv"), progress, "General knowledge", credit=credit)


def builtin_entry(workspace: Workspace, name: str) -> ChosenModel:
    """The built-in model as it stands under Models, where it is added if need be."""
    entry = next((each for each in workspace.models.all() if each.body.builtin and each.body.model == name), None)
    entry = entry or workspace.models.get(workspace.models.add(name, Model(model=name, provider="builtin")))
    return ChosenModel.of(entry)


def example(workspace: Workspace, progress: Progress) -> Design:
    """Its dataset, templates and model are put in the workspace, to be looked at and changed."""
    variants = []
    for name, text in _resource()["example"].items():
        template = Template(user=text)
        kept = next((each.id for each in workspace.templates.all() if each.body == template), None)
        variants.append(Variant(name=name, template=template, link=kept or workspace.templates.add(name, template)))
    return Design(
        task="text",
        dataset=example_dataset(workspace, progress),
        variants=variants,
        models=[builtin_entry(workspace, next(iter(builtin_models())))],
        max_tokens=40,
        fresh=True,
    )
