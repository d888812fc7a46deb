"""What goes to the model with an item's text, alike in every variant."""

from dataclasses import dataclass

from workbench.chat.conversation import Conversation
from workbench.chat.message import Message, Role
from workbench.chat.options import NO_OPTIONS, Tool
from workbench.chat.parts import Image


@dataclass(frozen=True, slots=True)
class Enclosures:
    """The earlier messages of an item's conversation, the pictures of its own message, and its own tools."""

    history: tuple[Message, ...] = ()  # it starts with the log's system message, if that had one
    pictures: tuple[Image, ...] = ()
    tools: tuple[Tool, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.history or self.pictures or self.tools)

    @property
    def exchanges(self) -> tuple[Message, ...]:
        """The history without a system message."""
        has_system = bool(self.history) and self.history[0].role is Role.SYSTEM
        return self.history[1:] if has_system else self.history

    @property
    def all_pictures(self) -> list[Image]:
        earlier = [picture for message in self.history for picture in message.pictures]
        return [*earlier, *self.pictures]

    def around(self, prompt: Conversation) -> Conversation:
        """`prompt` is what a template gave. Its system message takes the place of the log's."""
        if not self:
            return prompt
        earlier = (prompt.messages[0], *self.exchanges) if prompt.has_system else self.history
        conversation = Conversation((*earlier, prompt.messages[-1]), NO_OPTIONS.with_tools(self.tools))
        return conversation.with_pictures(self.pictures)


NO_ENCLOSURES = Enclosures()
