"""What a run has to tell about its course."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from workbench.providers.notes import CallNote
from workbench.system.phrasing import count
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


Note = CallNote | StoppedEarly | ReadByModel
NOTES = TypeAdapter(list[Annotated[Note, Field(discriminator="kind")]])
