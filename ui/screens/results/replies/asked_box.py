"""What a reply answers, for someone who grades it without knowing its variant."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import column, label
from ui.widgets.replies.chat_view import ChatPane, PictureBytes
from ui.widgets.texts.marked_text import MarkedText
from workbench.chat import Image, Message, Role, Text

_LONGEST = 50_000  # characters shown of a plain text


class AskedBox(QWidget):
    """An item's own text. With earlier messages or pictures it is shown as a chat."""

    def __init__(self, name: str, picture_bytes: PictureBytes | None = None) -> None:
        super().__init__()
        self._text = MarkedText(name)
        self._chat = ChatPane("Conversation", picture_bytes)
        self.setLayout(column(label(name, "strong"), (self._text, 1), (self._chat, 1)))

    def show_item(self, text: str, history: Sequence[Message], pictures: Sequence[Image]) -> None:
        is_chat = bool(history or pictures)
        self._text.setVisible(not is_chat)
        self._chat.setVisible(is_chat)
        if is_chat:
            self._chat.show_messages([*history, Message(Role.USER, (Text(text), *pictures))])
        else:
            self._text.setPlainText(text[:_LONGEST])
