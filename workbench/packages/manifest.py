"""The part of a package that Tonebench itself reads, and the names of its files."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field, FiniteFloat

from workbench.datasets import Roles
from workbench.experiments.design import ChosenModel, Design, Variant
from workbench.experiments.plan import Plan
from workbench.people.panel import Panel
from workbench.providers import Model
from workbench.store.runs import State
from workbench.store.runs.notes import Note
from workbench.store.runs.records import Moment, Number
from workbench.system.records import Record

SUFFIX = ".zip"
FORMAT = 2
MANIFEST = "tonebench/run.json"
ITEMS = "tonebench/items.jsonl"
ATTACHMENTS = "tonebench/attachments.txt"
EXPERIMENT = "experiment.yaml"
DATA = "experiment data.jsonl"


class Manifest(Record):
    """What a package says of its run."""

    format: int
    version: str  # of the Tonebench that saved it
    mark: str = Field(min_length=1)  # its own, by which it is known when it is opened again
    name: str
    created: Moment
    state: State
    spent: FiniteFloat
    calls: Number
    notes: list[Annotated[Note, Field(discriminator="kind")]]
    plan: Plan
    panels: list[Panel]
    items: Number
    has_data: bool
    has_attachments: bool = False
    data_roles: Roles  # the plan's, with a column of ids if the data needed one
    data_is_the_sample: bool = False  # if so, the data holds only the items that were drawn
    public_set: str | None = None


def ladder_file(number: int) -> str:
    return f"experiment ladder {number}.jsonl"


def ladder_ids(plan: Plan) -> list[int]:
    """In the order of their files, which count from 1."""
    return list(dict.fromkeys(variant.ladder for variant in plan.variants if variant.ladder))


def with_ladders(plan: Plan, ladders: Mapping[int, int]) -> list[Variant]:
    """Its variants, with each ladder's id in another workspace."""
    return [
        variant.model_copy(update={"ladder": ladders.get(variant.ladder or 0), "link": None})
        for variant in plan.variants
    ]


def design_of(manifest: Manifest, dataset: int | None, ladders: Mapping[int, int]) -> Design:
    """The one that makes the run again."""
    plan = manifest.plan

    def chosen(model: Model) -> ChosenModel:
        settings = model.model_dump() | {"name": None if model.name == model.model else model.name}
        return ChosenModel(model=Model.model_validate(settings))

    own = {
        "dataset": dataset,
        "wanted_set": None if dataset else manifest.public_set,
        "variants": with_ladders(plan, ladders),
        "models": [chosen(model) for model in plan.models],
        "judge": chosen(plan.judge) if plan.judge else None,
        "sample": plan.sample.model_copy(update={"size": None}) if manifest.data_is_the_sample else plan.sample,
    }
    return Design.model_validate(plan.shared() | own)
