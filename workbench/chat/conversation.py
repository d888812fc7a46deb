"""What is sent to a model."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.chat.message import Message, Role
from workbench.chat.options import NO_OPTIONS, CallOptions
from workbench.chat.parts import Image

BYTES_A_TOKEN = 4  # in English; each model has its own tokenizer


@dataclass(frozen=True, slots=True)
class Conversation:
    """Messages for a model to answer, with the tools on offer. A plain prompt is the shortest one."""

    messages: tuple[Message, ...]
    options: CallOptions = NO_OPTIONS

    @classmethod
    def of(cls, user: str, system: str = "", history: Sequence[Message] = ()) -> "Conversation":
        """`history` is what was said before the user's message."""
        last = Message.of(Role.USER, user)
        if system:
            return cls((Message.of(Role.SYSTEM, system), *history, last))
        return cls((*history, last))

    @property
    def has_system(self) -> bool:
        return self.messages[0].role is Role.SYSTEM

    @property
    def system(self) -> str:
        return self.messages[0].text if self.has_system else ""

    @property
    def user(self) -> str:
        """The words of the last message, which is the one to answer."""
        return self.messages[-1].text

    @property
    def history(self) -> tuple[Message, ...]:
        """The messages between the system message and the last one."""
        return self.messages[1:-1] if self.has_system else self.messages[:-1]

    @property
    def text(self) -> str:
        """The words that a template gave: the system message and the last one."""
        return f"{self.system}\n\n{self.user}" if self.has_system else self.user

    @property
    def shown(self) -> str:
        """With each message named, where there are several."""
        if len(self.messages) == 1:
            return self.messages[0].shown
        return "\n\n".join(f"[{message.role.capitalize()}]\n{message.shown}" for message in self.messages)

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def tokens(self) -> int:
        """An estimate of all that the model reads."""
        texts = [part.text for message in self.messages for part in message.parts]
        if self.options:
            texts.append(self.options.model_dump_json())
        pictures = sum(picture.tokens for message in self.messages for picture in message.pictures)
        return tokens_in("\n\n".join(texts)) + pictures

    def then(self, *messages: Message) -> "Conversation":
        return Conversation((*self.messages, *messages), self.options)

    def with_options(self, options: CallOptions) -> "Conversation":
        return Conversation(self.messages, options)

    def with_pictures(self, pictures: Sequence[Image]) -> "Conversation":
        """They open the last message, since models answer better when the words come after the pictures."""
        *earlier, last = self.messages
        return Conversation((*earlier, Message(last.role, (*pictures, *last.parts))), self.options)

    def with_user(self, text: str) -> "Conversation":
        *earlier, last = self.messages
        return Conversation((*earlier, last.with_text(text)), self.options)

    def without_system_role(self) -> "Conversation":
        """For a model that takes no system message: its words open the next one."""
        if not self.has_system:
            return self
        system, first, *rest = self.messages
        if first.role is not Role.USER:
            return Conversation((Message.of(Role.USER, system.text), first, *rest), self.options)
        return Conversation((first.with_text(f"{system.text}\n\n{first.text}"), *rest), self.options)


def tokens_in(text: str) -> int:
    """An estimate."""
    return (len(text.encode(errors="replace")) + BYTES_A_TOKEN - 1) // BYTES_A_TOKEN
