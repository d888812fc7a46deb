"""The experiment file's keys. They are a public interface: docs/experiment-file.md describes each."""

from collections import Counter
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from workbench.chat import Schema, SchemaError, Tool, reply_schema_in
from workbench.chat.tool_definitions import checked_tools
from workbench.datasets.roles.roles import TargetForm
from workbench.datasets.table import Cut
from workbench.experiments.design.search_settings import Improving
from workbench.experiments.design.settings import Settings
from workbench.experiments.design.trim_settings import Trimming
from workbench.experiments.design.user_turns import FollowUps
from workbench.experiments.design.value_lists import Value
from workbench.grading.fields import Texts
from workbench.ladders.ladder import Level
from workbench.politeness import level_named
from workbench.prompts.template import Dialect
from workbench.providers import Model
from workbench.system import limits
from workbench.system.records import Strict
from workbench.tasks import TaskName


def _tools(given: Any) -> list[Tool]:
    try:
        return checked_tools([given] if isinstance(given, dict) else given or [])
    except SchemaError as error:
        raise ValueError(str(error)) from error


def _reply_schema(given: Any) -> Schema | None:
    try:
        return None if given is None else reply_schema_in(given)
    except SchemaError as error:
        raise ValueError(str(error)) from error


_Tools = Annotated[list[Tool], Field(max_length=limits.TOOLS), BeforeValidator(_tools)]
_ReplySchema = Annotated[Schema | None, BeforeValidator(_reply_schema)]


class DatasetSpec(Strict):
    """The keys under `dataset`."""

    file: str | None = None
    catalogue: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = Field(default=None, ge=0)
    id: str | None = None
    question: str | None = None
    follow_up: str | None = None
    context: str | None = None
    options: list[str] = []
    target: str | None = None
    target_form: TargetForm = "letter"
    group: str | None = None
    cluster: str | None = None
    labels: list[str] = []
    history: str | None = None
    attachment: str | None = None
    tools: str | None = None
    messages: str | None = None
    conversation: str | None = None
    speaker: str | None = None
    cut: Cut = "last"
    customer: list[str] = []
    agent: list[str] = []

    @model_validator(mode="before")
    @classmethod
    def _shorthands(cls, given: Any) -> Any:
        if isinstance(given, dict):
            alone = [key for key in ("options", "customer", "agent") if isinstance(given.get(key), str | int)]
            return given | {key: [given[key]] for key in alone}
        return {"file": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.file and self.catalogue:
            raise ValueError("Give either file or catalogue, not both.")
        return self


class WordingSpec(Strict):
    """One entry of a variant's `wordings`."""

    template: str = ""
    system: str | None = None  # None for the variant's

    @model_validator(mode="before")
    @classmethod
    def _shorthand(cls, given: Any) -> Any:
        return {"template": given} if isinstance(given, str) else given


class VariantSpec(Strict):
    """One entry of `variants`."""

    name: str = Field(min_length=1)
    template: str | None = None
    template_file: str | None = None
    system: str | None = None
    system_file: str | None = None
    dialect: Dialect = "jinja"
    ladder: str | None = None
    level: Level | None = None
    padded: bool = False
    wordings: list[WordingSpec] | None = Field(default=None, min_length=1)
    factors: dict[str, str] = {}
    values: dict[str, Value] = {}
    follow_up: FollowUps | None = None
    manner: str = ""
    tools: _Tools = []
    reply_schema: _ReplySchema = None
    recorded: bool = False
    translated_by: str = ""

    @field_validator("level", mode="before")
    @classmethod
    def _any_spelling(cls, level: Any) -> Any:
        return level_named(level) if isinstance(level, str) else level

    @model_validator(mode="after")
    def _one_template(self) -> Self:
        if (self.ladder is None) != (self.level is None):
            raise ValueError("A ladder and its level go together. Give both.")
        given = [source for source in (self.template, self.template_file, self.wordings) if source is not None]
        others = self.ladder, self.system, self.system_file, self.recorded, self.tools, self.reply_schema, self.manner
        if len(given) > 1 or not (given or any(others)):
            raise ValueError("Give either template or template_file, or else wordings.")
        return self


class Spec(Settings):
    """The keys at the top of an experiment file."""

    name: str | None = None
    task: TaskName | None = None  # type: ignore[assignment]  # guessed from the data when left out
    dataset: DatasetSpec = DatasetSpec()
    documents: Texts = []  # type: ignore[assignment]  # the names of their files
    tools: _Tools = []
    reply_schema: _ReplySchema = None
    system: str = ""
    variants: list[VariantSpec] = Field(min_length=1)
    models: list[Model] = []
    judge: Model | None = None
    improve: Improving | None = None
    trim: Trimming | None = None

    @model_validator(mode="after")
    def _distinct_variants(self) -> Self:
        if len(self.variants) > limits.VARIANTS:
            raise ValueError(
                f"There are {len(self.variants):,} variants, above the limit of {limits.VARIANTS}. Remove some."
            )
        names = Counter(variant.name for variant in self.variants)
        if twice := next((name for name, times in names.items() if times > 1), None):
            raise ValueError(f"Two variants are named “{twice}”. Give each a name of its own.")
        return self
