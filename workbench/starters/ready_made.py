"""Ready-made experiments: the example, and the questions that a study can start from."""

import functools
from dataclasses import dataclass
from typing import Any

from workbench.experiments import files
from workbench.experiments.design import ChosenModel, Design, Variant, designs, is_no_data, with_usual_manners
from workbench.experiments.design.audits import is_an_audit
from workbench.experiments.design.features.no_data import NO_DATA_GROUP
from workbench.prompts import Template, TemplateError
from workbench.prompts.families import in_tone
from workbench.prompts.recipe import apply, apply_to_family, recipes
from workbench.providers import Model
from workbench.store import Dataset, Workspace
from workbench.system import paths
from workbench.system.progress import Progress
from workbench.system.text.phrases import shorten
from workbench.tasks import TASKS, TaskName, guess_roles_and_task

EXAMPLE_NAME = "Example: does showing the working help?"
USUAL_MODEL = "granite-4.0-350m"
SMALLEST_MODEL = "SmolLM2-135M-Instruct"
_CREDIT = "Model-written for Tonebench."
USUAL_SIZE = 500


@dataclass(frozen=True, slots=True)
class OwnItems:
    """The items that come with a starter."""

    file: str  # among the resources
    name: str
    credit: str


@dataclass(frozen=True, slots=True)
class Starter:
    """A ready-made design, with the words that offer it."""

    name: str
    about: str
    design: Design
    items: OwnItems | None = None
    picture: str = ""

    def started(self, workspace: Workspace, progress: Progress) -> Design:
        from workbench.datasets import read_file  # late, so that the window opens sooner

        design = self.design
        if items := self.items:
            table = read_file(paths.resource(items.file), None, progress)
            roles, task = guess_roles_and_task(table, task=design.task)
            dataset = workspace.datasets.add_table(items.name, table, roles, task, progress, credit=items.credit)
            design = design.but(dataset=dataset)
        return started(workspace, design, progress)


@functools.cache
def _resource() -> Any:
    return paths.yaml_resource("starters.yaml")


def questions() -> list[Starter]:
    entries = _resource()["questions"]
    starters = []
    for entry in entries:
        design = Design(**entry["design"])
        if design.partner:
            design = with_usual_manners(design)
        items = OwnItems(**entry["items"]) if "items" in entry else None
        starters.append(Starter(entry["name"], entry["about"], design, items, entry["picture"]))
    return starters


def started(workspace: Workspace, design: Design, progress: Progress) -> Design:
    """Filled in from the workspace: the data that it asks for or the newest that suits it, and the only model."""
    datasets = workspace.datasets.all()
    dataset: int | None
    if design.dataset:
        dataset = design.dataset
    elif design.partner:
        goals = paths.resource("example_goals.csv")
        dataset = files.import_file(workspace, goals, progress, "Customers' goals", credit=_CREDIT)
    elif design.wanted_set:
        dataset = next((entry.id for entry in datasets if entry.body.catalogue == design.wanted_set), None)
    else:
        usable = [entry.id for entry in datasets if _suits(entry.body, design)]
        dataset = usable[-1] if usable else example_dataset(workspace, progress)
    models = workspace.models.all()
    if len(models) == 1:
        design = design.but(models=[ChosenModel.of(models[0])])
        if design.partner:
            design = design.but(judge=design.models[0])
    return with_dataset(workspace, design, dataset) if dataset else design


def _suits(dataset: Dataset, design: Design) -> bool:
    task = TASKS[dataset.task]
    if is_no_data(dataset.roles) or task.lacking_column(dataset.roles):
        return False
    if any(measure.needs_follow_up for measure in design.measures):
        return task.has_right_answers  # only a definite answer can be kept or given up
    if design.recipes and not design.measures:
        return dataset.task != "open"  # nothing would score the replies
    return True


def design_of_prompts(workspace: Workspace, templates: list[int], dataset: int | None, progress: Progress) -> int:
    """Adds a design that compares these, and follows their later edits."""
    entries = [workspace.templates.get(id) for id in templates]
    variants = [Variant(name=entry.name, template=entry.body, link=entry.id) for entry in entries]
    name = shorten(" or ".join(entry.name for entry in entries), 60)
    return designs(workspace).add(name, started(workspace, Design(dataset=dataset, variants=variants), progress))


def with_dataset(workspace: Workspace, design: Design, id: int, task: TaskName | None = None) -> Design:
    dataset = workspace.datasets.get(id).body
    usual_task = design.task if design.partner else dataset.task  # a goal is no question with a right answer
    takes_right_answers = TASKS[dataset.task].has_right_answers and not is_an_audit(design.variants)
    if design.task == "open" and design.measures and not takes_right_answers:
        usual_task = "open"  # its own measures score the replies, so it needs no judge
    if any(measure.needs_follow_up for measure in design.measures) and not takes_right_answers:
        usual_task = "open"  # a change of answer shows without a judge
    design = design.but(dataset=id, wanted_set=None, task=task or usual_task)
    if NO_DATA_GROUP in design.temperatures and not is_no_data(dataset.roles):
        design = design.but(temperatures={}, repeats=1)  # they were raised for prompts with no data
    if design.sample.size is None and dataset.rows > 2 * USUAL_SIZE:
        design = design.but(sample=design.sample.but(size=USUAL_SIZE))
    if design.recipes is None:
        return design
    plain = TASKS[design.task].plain_template(dataset.roles)
    if any(variant.follow_up for variant in design.variants):  # they differ in these alone
        return design.but(variants=[variant.but(template=plain) for variant in design.variants])
    variants = [Variant.of("Plain", in_tone(plain, "neutral") if design.in_families else [plain])]
    for key in design.recipes:
        recipe = recipes()[key]
        try:
            family = apply_to_family([plain], [recipe]) if design.in_families else [apply(plain, [recipe])]
            variants.append(Variant.of(recipe.name, family))
        except TemplateError:
            continue  # it has nothing to change for this task
    return design.but(variants=variants)


def example_dataset(workspace: Workspace, progress: Progress) -> int:
    return files.import_file(
        workspace, paths.resource("example_questions.csv"), progress, "General knowledge", credit=_CREDIT
    )


def builtin_entry(workspace: Workspace, name: str = USUAL_MODEL) -> ChosenModel:
    """The built-in model as it stands under Models, where it is added if need be."""
    for entry in workspace.models.all():
        if entry.body.builtin and entry.body.model == name:
            return ChosenModel.of(entry)
    id = workspace.models.add(name, Model(model=name, provider="builtin"))
    return ChosenModel.of(workspace.models.get(id))


def example(workspace: Workspace, progress: Progress, model: str = USUAL_MODEL) -> Design:
    """Its dataset, templates and model are put in the workspace, to be looked at and changed."""
    variants = []
    for name, text in _resource()["example"].items():
        template = Template(user=text)
        kept = next((entry.id for entry in workspace.templates.all() if entry.body == template), None)
        variants.append(Variant(name=name, template=template, link=kept or workspace.templates.add(name, template)))
    return Design(
        task="number",
        dataset=files.import_file(
            workspace, paths.resource("example_problems.csv"), progress, "Word problems", credit=_CREDIT
        ),
        variants=variants,
        models=[builtin_entry(workspace, model)],
        max_tokens=200,
        fresh=True,
    )
