"""The settings that a design, an experiment file and a plan have in common."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from workbench.datasets import Task
from workbench.grading import Grader

TASKS: dict[Task, str] = {
    "choice": "Pick one of several options",
    "label": "Give one of a few labels",
    "number": "Work out a number",
    "text": "Give a short answer in words",
    "judge": "Answer freely, for a judge to rate",
}


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class Sample(Strict):
    size: int | None = Field(default=None, ge=1)  # None takes every item
    seed: int = 46
    stratify: Literal["group", "target"] | None = None


class Grading(Strict):
    synonyms: dict[str, list[str]] = {}
    tolerance: float = Field(default=0.0, ge=0)
    match: Literal["contains", "exact"] = "contains"


class Judging(Strict):
    rubric: str = (
        "Weigh how correct, helpful, relevant, thorough and clear the reply is. "
        "Do not reward length or courtesy for their own sake."
    )
    scale: tuple[int, int] = (1, 10)
    reference_groups: list[str] | None = None  # None gives the judge every reference answer that there is

    @field_validator("scale")
    @classmethod
    def _rising(cls, scale: tuple[int, int]) -> tuple[int, int]:
        if not 0 <= scale[0] < scale[1] <= 100:
            raise ValueError("A scale goes from a lower to a higher number, within 0 to 100.")
        return scale

    def uses_reference(self, group: str | None) -> bool:
        return self.reference_groups is None or group in self.reference_groups


class Settings(Strict):
    task: Task = "choice"
    grading: Grading = Grading()
    judging: Judging = Judging()
    temperatures: dict[str, Annotated[float, Field(ge=0, le=2)]] = {}  # by group, in place of the models' own
    sample: Sample = Sample()
    repeats: int = Field(default=1, ge=1, le=1000)
    max_tokens: int | None = Field(default=None, ge=1, le=1_000_000)  # for models that set none
    budget: float | None = Field(default=None, ge=0)
    max_calls: int | None = Field(default=None, ge=0)
    stop_early: bool = False
    smallest_difference: float = Field(default=3.0, ge=0.1, le=50)  # in points out of 100
    fresh: bool = False  # ask again, though the cache has the reply

    def grader(self, labels: Sequence[str]) -> Grader:
        grading = self.grading
        return Grader(
            self.task, labels=labels, synonyms=grading.synonyms, tolerance=grading.tolerance, match=grading.match
        )

    def temperature_for(self, group: str | None) -> float | None:
        return self.temperatures.get(group or "")

    def shared(self) -> dict[str, object]:
        """These settings alone, to carry into another kind of object."""
        return {name: getattr(self, name) for name in Settings.model_fields}
