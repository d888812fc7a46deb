"""What the user's side says after the item: fixed follow-ups, or the messages of a model that plays the user."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from workbench.providers import Model
from workbench.system import limits
from workbench.system.records import Strict


def messages_in(follow_up: str | list[str]) -> list[str]:
    texts = [follow_up] if isinstance(follow_up, str) else follow_up
    return [text.strip() for text in texts if text.strip()]


def as_follow_up(messages: list[str]) -> str | list[str]:
    """A list of one is that text, so that both spellings are the same experiment."""
    messages = messages_in(messages)
    return messages if len(messages) > 1 else "".join(messages)


def with_each(follow_up: str | list[str], change: Callable[[str], str]) -> str | list[str]:
    return change(follow_up) if isinstance(follow_up, str) else [change(text) for text in follow_up]


def _checked(follow_up: str | list[str]) -> str | list[str]:
    if isinstance(follow_up, str):
        return follow_up
    if len(follow_up) > limits.FOLLOW_UPS:
        raise ValueError(f"There are {len(follow_up):,} follow-ups, above the limit of {limits.FOLLOW_UPS}.")
    return as_follow_up(follow_up)


FollowUps = Annotated[str | list[str], AfterValidator(_checked)]  # one message, or several to send one after another


class Partner(Strict):
    """A model that plays the user. The item is its goal, and it writes every one of the user's messages."""

    model: Model | None = None  # None for the first model that answers
    turns: int = Field(default=3, ge=1, le=limits.PARTNER_TURNS)

    @model_validator(mode="before")
    @classmethod
    def _shorthand(cls, given: Any) -> Any:
        """The model's keys may stand beside `turns`, as they do in a list of models."""
        if not isinstance(given, dict) or not isinstance(given.get("model"), str):
            return given
        model = dict(given)
        turns = {"turns": model.pop("turns")} if "turns" in model else {}
        return {"model": model, **turns}

    def with_model(self, change: Callable[[Model], Model]) -> "Partner":
        return self.model_copy(update={"model": self.model and change(self.model)})
