"""What a run has to tell about its course."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from workbench.providers.notes import CallNote
from workbench.system.phrasing import count, money
from workbench.system.records import Record


class StoppedEarly(Record):
    kind: Literal["stopped early"] = "stopped early"
    model: str
    after: int
    items: int

    @property
    def text(self) -> str:
        return f"{self.model} stopped early, after {self.after:,} of {count(self.items, 'item')}: the result was clear."


class ReadByModel(Record):
    kind: Literal["read by a model"] = "read by a model"
    model: str

    @property
    def text(self) -> str:
        return f"{self.model} was asked to read the replies whose answer was in doubt."


class ForecastRaised(Record):
    kind: Literal["forecast raised"] = "forecast raised"
    model: str
    before: float
    rest: float

    @property
    def text(self) -> str:
        return (
            f"{self.model} turned out to reason before it answers, so the forecast rose from {money(self.before)} "
            f"to about {money(self.rest)} for the rest of the run."
        )


Note = CallNote | ForecastRaised | StoppedEarly | ReadByModel
NOTES = TypeAdapter(list[Annotated[Note, Field(discriminator="kind")]])
