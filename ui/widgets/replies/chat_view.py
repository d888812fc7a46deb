"""Messages as a chat shows them. Every text is plain text."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImageReader, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QWidget

from ui.widgets.basics import STRETCH, button, column, holding, label, named, refill, row
from ui.widgets.dialogs import Dialog
from workbench.chat import Image, Message, Role, ToolCall
from workbench.system import count

PictureBytes = Callable[[str], bytes | None]  # by digest, as `Attachments.find` gives them

SPEAKERS = {Role.SYSTEM: "System message", Role.USER: "User", Role.ASSISTANT: "Assistant", Role.TOOL: "Tool's result"}
_LOOKS = {Role.SYSTEM: "aside", Role.USER: "asked", Role.ASSISTANT: "answered", Role.TOOL: "aside"}
_AT_ONCE = 30  # messages; earlier ones are folded away
_FOLDED_TEXT = 1500  # characters
_FOLDED_RESULT = 300
_LONGEST = 100_000
_MOST_PARTS = 30  # of one message
_THUMBNAIL = QSize(220, 160)
_ENLARGED = QSize(900, 540)
_MARGIN = 10
_UNFOLDING = 36  # pixels, for the button that shows earlier messages


class ChatView(QWidget):
    """The last messages of a conversation, as tall as they need to be. Earlier ones unfold on request."""

    def __init__(self, picture_bytes: PictureBytes | None = None) -> None:
        super().__init__()
        self.messages: Sequence[Message] = ()
        self._picture_bytes = picture_bytes
        self._captions: Mapping[int, str] = {}
        self._shown = _AT_ONCE
        self._bubbles = column(spacing=6)
        self.setLayout(self._bubbles)

    def show_messages(
        self, messages: Sequence[Message], captions: Mapping[int, str] | None = None, last: int = _AT_ONCE
    ) -> None:
        """`captions` stand in place of the speakers' names, by the message's index. Only the `last` are unfolded."""
        self.messages = messages
        self._captions = captions or {}
        self._shown = last
        self._fill()

    def show_what_fits(self, messages: Sequence[Message], captions: Mapping[int, str], room: QSize) -> int:
        """Unfolds the last message, and as many before it as fit whole. Gives the height that they need."""
        self.messages = messages
        self._captions = captions
        opening = self._opening
        spacing = self._bubbles.spacing()
        height = sum(self._height_of(index, room.width()) + spacing for index in range(opening))
        fitting = 0
        for index in reversed(range(opening, len(messages))):
            more = self._height_of(index, room.width()) + spacing
            if fitting and height + more + (_UNFOLDING if index > opening else 0) > room.height():
                height += _UNFOLDING
                break
            height += more
            fitting += 1
        self.show_messages(messages, captions, fitting)
        return height

    @property
    def _opening(self) -> int:
        """How many standing instructions come first."""
        return 1 if self.messages and self.messages[0].role is Role.SYSTEM else 0

    def _height_of(self, index: int, width: int) -> int:
        line = self._line(index)
        line.ensurePolished()
        return line.heightForWidth(width) if line.hasHeightForWidth() else line.sizeHint().height()

    def _fill(self) -> None:
        messages = self.messages
        opening = self._opening
        first = max(opening, len(messages) - self._shown)
        lines = [self._line(index) for index in range(opening)]
        if first > opening:
            earlier = button(f"Show {count(first - opening, 'earlier message')}", self._unfold, "quiet")
            lines.append(holding(row(STRETCH, earlier, STRETCH)))
        lines += [self._line(index) for index in range(first, len(messages))]
        refill(self._bubbles, lines)

    def _unfold(self) -> None:
        self._shown += 3 * _AT_ONCE
        self._fill()

    def _line(self, index: int) -> QWidget:
        message = self.messages[index]
        caption = self._captions.get(index, SPEAKERS[message.role])
        if message.role is Role.SYSTEM:
            return _Folded(caption, message.text)
        bubble = _Bubble(caption, message, self._picture_bytes)
        sides = [(bubble, 8), STRETCH]
        return holding(row(*(reversed(sides) if message.role is Role.USER else sides), spacing=0))


class ChatPane(QScrollArea):
    """A `ChatView` that scrolls, and opens at the conversation's end."""

    def __init__(self, name: str, picture_bytes: PictureBytes | None = None) -> None:
        super().__init__(widgetResizable=True)
        self.chat = ChatView(picture_bytes)
        self._follows_end = True
        page = holding(column(self.chat, STRETCH))
        page.setProperty("look", "page")
        self.setWidget(page)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        named(self, name)
        self.verticalScrollBar().rangeChanged.connect(self._keep_at_end)
        self.verticalScrollBar().actionTriggered.connect(self._let_go)

    def show_messages(self, messages: Sequence[Message], captions: Mapping[int, str] | None = None) -> None:
        self._follows_end = True
        self.chat.show_messages(messages, captions)
        self._keep_at_end()

    def show_what_fits(self, messages: Sequence[Message], captions: Mapping[int, str], height: int) -> int:
        """As `ChatView` does it."""
        self._follows_end = True
        return self.chat.show_what_fits(messages, captions, QSize(self.viewport().width(), height))

    def _keep_at_end(self) -> None:
        if self._follows_end:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _let_go(self) -> None:
        self._follows_end = False


def thumbnail(content: bytes, within: QSize) -> QPixmap:
    """It is null if the bytes are no picture."""
    buffer = QBuffer()
    buffer.setData(QByteArray(content))
    reader = QImageReader(buffer)
    size = reader.size()
    if size.width() > within.width() or size.height() > within.height():
        reader.setScaledSize(size.scaled(within, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    return QPixmap.fromImage(reader.read())


class _Bubble(QFrame):
    def __init__(self, caption: str, message: Message, picture_bytes: PictureBytes | None) -> None:
        super().__init__()
        self.setProperty("look", _LOOKS[message.role])
        self._parts = column(label(caption, "small"), spacing=3)
        self._parts.setContentsMargins(_MARGIN, 5, _MARGIN, 7)
        self.setLayout(self._parts)
        for part in message.parts[:_MOST_PARTS]:
            if isinstance(part, Image):
                self._parts.addWidget(_picture(part, picture_bytes, _THUMBNAIL))
                if part.width > _THUMBNAIL.width() or part.height > _THUMBNAIL.height():
                    self._parts.addWidget(button("Enlarge", partial(self._enlarge, part, picture_bytes), "quiet"))
            elif isinstance(part, ToolCall):
                self._parts.addWidget(label(f"Calls the tool {part.name}", "strong"))
                self._add_text(_arguments_in_words(part), _FOLDED_RESULT)
            else:
                self._add_text(part.text, _FOLDED_RESULT if message.role is Role.TOOL else _FOLDED_TEXT)
        if len(message.parts) > _MOST_PARTS:
            self._parts.addWidget(label(f"and {count(len(message.parts) - _MOST_PARTS, 'more part')}", "small"))
        self.setMaximumWidth(max(map(_unwrapped_width, self.findChildren(QLabel))) + 2 * _MARGIN + 8)

    def _enlarge(self, picture: Image, picture_bytes: PictureBytes | None) -> None:
        dialog = Dialog(self.window(), "Picture")
        dialog.arrange(row(STRETCH, _picture(picture, picture_bytes, _ENLARGED), STRETCH), STRETCH, size=(960, 660))
        dialog.open()

    def _add_text(self, text: str, most: int) -> None:
        if not text.strip():
            return
        words = _selectable(text if len(text) <= most else text[:most] + "…")
        self._parts.addWidget(words)
        if len(text) <= most:
            return

        def unfold() -> None:
            words.setText(text[:_LONGEST])
            more.hide()

        more = button("Show all", unfold, "quiet")
        self._parts.addWidget(more)


class _Folded(QFrame):
    """Standing instructions are long and seldom the point, so only their length shows at first."""

    def __init__(self, caption: str, text: str) -> None:
        super().__init__()
        self.setProperty("look", _LOOKS[Role.SYSTEM])
        self._text = text
        self._words = _selectable("")
        self._words.hide()
        self._toggle = button("Show", self._fold, "quiet")
        heading = row((label(f"{caption}, {count(len(text.split()), 'word')}", "small"), 1), self._toggle)
        layout = column(heading, self._words, spacing=2)
        layout.setContentsMargins(_MARGIN, 0, 2, 0)
        self.setLayout(layout)

    def _fold(self) -> None:
        opens = self._words.isHidden()
        self._words.setText(self._text[:_LONGEST])
        self._words.setVisible(opens)
        self._toggle.setText("Hide" if opens else "Show")


def _selectable(text: str) -> QLabel:
    words = label(text)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return words


def _picture(picture: Image, picture_bytes: PictureBytes | None, within: QSize) -> QLabel:
    content = picture.data or (picture_bytes and picture_bytes(picture.digest))
    small = thumbnail(content or b"", within)
    if small.isNull():
        return label(picture.text, "soft")
    shown = named(label(wrap=False), picture.text, f"{picture.name}, {picture.width} by {picture.height} pixels")
    shown.setPixmap(small)
    return shown


def _arguments_in_words(call: ToolCall) -> str:
    try:
        arguments = json.loads(call.arguments)
    except (ValueError, RecursionError):
        return call.arguments
    if not isinstance(arguments, dict):
        return call.arguments
    lines = []
    for name, value in arguments.items():
        lines.append(f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}")
    return "\n".join(lines)


def _unwrapped_width(words: QLabel) -> int:
    if not words.wordWrap():
        return words.sizeHint().width()
    words.ensurePolished()
    return max(words.fontMetrics().horizontalAdvance(line[:400]) for line in words.text().split("\n"))
