"""The settings that a design, an experiment file and a plan have in common."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from workbench.analysis.questions import Question, QuestionName, question_for
from workbench.chat import Tool
from workbench.experiments.design.user_turns import FollowUps, Partner
from workbench.experiments.design.value_lists import Value
from workbench.grading import Measure
from workbench.grading.accuracy import Grading
from workbench.grading.measure_kinds import AnyMeasure
from workbench.grading.rating import Judging
from workbench.system import limits
from workbench.system.records import Strict
from workbench.tasks import TASKS, TaskName


class Sample(Strict):
    """Which of a dataset's items a run asks."""

    size: int | None = Field(default=None, ge=1)  # None takes every item
    seed: int = 46
    stratify: Literal["group", "target"] | None = None


DOCUMENTS = "documents"  # the field that holds their text


class AttachedDocument(Strict):
    """A file that was attached. The workspace keeps its text once, under `digest`."""

    name: str
    digest: str
    characters: int
    warning: str = ""  # on what may be missing from its text


class Settings(Strict):
    """A design, an experiment file and a plan all have these."""

    task: TaskName = "choice"
    grading: Grading = Grading()
    judging: Judging = Judging()
    measures: list[AnyMeasure] = []  # beside the task's own
    main_measure: str | None = None  # None for the task's own, else the first
    compare: QuestionName = "baseline"  # the planned question
    order: list[str] = []  # for a trend: the variants' names, lowest first
    by: str | None = None  # the column that is planned to change the effect
    follow_up: FollowUps = ""  # sent after the reply, for the variants that have none of their own
    partner: Partner | None = None
    temperatures: dict[str, Annotated[float, Field(ge=0, le=2)]] = {}  # by group, in place of the models' own
    sample: Sample = Sample()
    repeats: int = Field(default=1, ge=1, le=1000)
    max_tokens: int | None = Field(default=None, ge=1, le=1_000_000)  # for models that set none
    budget: float | None = Field(default=None, ge=0)
    max_calls: int | None = Field(default=None, ge=0)
    stop_early: bool = False
    smallest_difference: float = Field(default=3.0, ge=0.1, le=50)  # in points out of 100
    fresh: bool = False  # ask again, though the cache has the reply
    reuse: Literal["whole", "any"] = "whole"  # earlier replies: a round's all from one sitting, or each by itself
    values: dict[str, Value] = {}  # for the placeholders and fields that no column fills
    as_text: list[str] = []  # what only looks like a placeholder, as it is written
    documents: list[AttachedDocument] = []  # prompts may use them, and judges always get them
    tools: list[Tool] = Field(default=[], max_length=limits.TOOLS)  # for the variants that have none of their own
    reply_schema: dict[str, Any] | None = None  # likewise

    def own_measure(self, labels: Sequence[str] = ()) -> Measure | None:
        return TASKS[self.task].own_measure(self.grading, self.judging, labels)

    def all_measures(self, labels: Sequence[str] = ()) -> list[Measure]:
        own = self.own_measure(labels)
        return [own, *self.measures] if own else list(self.measures)

    @property
    def main_name(self) -> str | None:
        """None while there is no measure."""
        return self.main_measure or next((measure.name for measure in self.all_measures()), None)

    @property
    def question(self) -> Question:
        return question_for(self.compare, self.by)

    @property
    def compares_models(self) -> bool:
        return self.question.compares_models

    @property
    def document_characters(self) -> int:
        return sum(document.characters for document in self.documents)

    @property
    def needs_judge(self) -> bool:
        return any(measure.judge_calls for measure in self.all_measures())

    @property
    def can_use_a_judge(self) -> bool:
        return self.needs_judge or any(measure.consults_a_judge for measure in self.measures)

    def temperature_for(self, group: str | None) -> float | None:
        return self.temperatures.get(group or "")

    def shared(self) -> dict[str, object]:
        """These settings alone, to carry into another kind of object."""
        return {name: getattr(self, name) for name in Settings.model_fields}
