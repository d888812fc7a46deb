"""What a dataset's columns mean."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

TargetForm = Literal["letter", "index0", "index1", "text"]

TARGET_FORMS: dict[TargetForm, str] = {
    "letter": "A letter",
    "index1": "A number from 1",
    "index0": "A number from 0",
    "text": "The option's text",
}

# The columns in which a log's own answer is kept.
RECORDED_REPLY = "recorded_reply"
RECORDED_TOOL_CALLS = "recorded_tool_calls"


class Roles(BaseModel):
    """Column names. `options` is several columns, or one that holds a list."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    id: str | None = None
    question: str | None = None
    follow_up: str | None = None  # a second turn, where the question is not a list of turns
    context: str | None = None
    options: tuple[str, ...] = ()
    target: str | None = None
    target_form: TargetForm = "letter"
    group: str | None = None
    cluster: str | None = None  # what ties items together, such as their passage; it may have another role too
    independent: bool = False  # the user has said that nothing does, so no cluster is guessed
    labels: tuple[str, ...] = ()  # to choose from, beside those that the target column has
    # The cells of these are JSON, as `chat.stored` writes it.
    history: str | None = None  # the messages before the question
    attachment: str | None = None  # the pictures that go with the question
    tools: str | None = None  # the item's own

    def columns(self) -> list[str]:
        named = self.id, self.question, self.follow_up, self.context, *self.options, self.target, self.group
        return [name for name in (*named, self.cluster, *self.enclosures()) if name]

    def enclosures(self) -> list[str]:
        """The columns that go to the model beside the text of its prompt."""
        return [name for name in (self.history, self.attachment, self.tools) if name]

    def of_the_chat(self) -> list[str]:
        """The enclosures, and the columns of a log's own answer. They describe no item, and most hold JSON."""
        return [*self.enclosures(), RECORDED_REPLY, RECORDED_TOOL_CALLS]

    def describing(self, columns: list[str]) -> list[str]:
        """Those of the columns that may sort the items into kinds, with the group first."""
        others = {self.id, self.question, self.follow_up, *self.options, *self.of_the_chat()}
        return sorted((name for name in columns if name not in others), key=lambda name: name != self.group)

    def renamed(self, old: str, new: str) -> "Roles":
        changes = {role: new for role, column in self if column == old and role != "target_form"}
        options = tuple(new if column == old else column for column in self.options)
        return self.model_copy(update={**changes, "options": options})
