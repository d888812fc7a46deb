"""What a run has to tell about its course."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from workbench.providers.notes import CallNote, ModelNote
from workbench.system.text.phrases import count, money


class StoppedEarly(ModelNote):
    """A model's result was clear before its last item."""

    kind: Literal["stopped early"] = "stopped early"
    after: int
    items: int

    @property
    def text(self) -> str:
        return f"{self.model} stopped early, after {self.after:,} of {count(self.items, 'item')}: the result was clear."


class ReadByModel(ModelNote):
    """A model has read the replies that the rules could not."""

    kind: Literal["read by a model"] = "read by a model"

    @property
    def text(self) -> str:
        return f"{self.model} was asked to read the replies whose answer was in doubt."


class ForecastRaised(ModelNote):
    """The replies cost much more than was guessed."""

    kind: Literal["forecast raised"] = "forecast raised"
    before: float  # for all that was left to do when the run started or resumed
    rest: float  # for the same

    @property
    def text(self) -> str:
        return (
            f"The replies of {self.model} cost more than was guessed, so the forecast rose from {money(self.before)} "
            f"to about {money(self.rest)}."
        )


Note = CallNote | ForecastRaised | StoppedEarly | ReadByModel
NOTES = TypeAdapter(list[Annotated[Note, Field(discriminator="kind")]])
