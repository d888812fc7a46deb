from PySide6.QtWidgets import QLabel, QPushButton

from tests.support.samples.pictures import picture
from ui.widgets.replies.chat_view import ChatPane
from workbench.chat import Image, Message, Role, Text, ToolCall, ToolResult


def shown(pane):
    return [words.text() for words in pane.findChildren(QLabel) if words.isVisibleTo(pane)]


def press(pane, start):
    next(button for button in pane.findChildren(QPushButton) if button.text().startswith(start)).click()


def test_a_chat_shows_its_tools_and_pictures_and_folds_what_is_long(user):
    pane = ChatPane("Chat", {"kept": picture((800, 400))}.get)
    pictures = Image("lid.png", "kept", "image/png", 800, 400), Image("box.png", "lost", "image/png", 8, 4)
    pane.show_messages(
        [
            Message.of(Role.SYSTEM, "Never promise refunds."),
            *[Message.of(Role.USER, f"Message {number}") for number in range(1996)],
            Message(Role.USER, (Text("<b>Look</b>"), *pictures)),
            Message(Role.ASSISTANT, (ToolCall("1", "refund", '{"order": "A7"}'),)),
            Message(Role.TOOL, (ToolResult("1", "Sent"),)),
        ]
    )
    assert {"<b>Look</b>", "[Picture: box.png]", "Calls the tool refund", "order: A7", "Sent"} <= set(shown(pane))
    assert [label.pixmap().width() for label in pane.findChildren(QLabel) if label.pixmap()] == [220]
    assert not {"Never promise refunds.", "Message 1900"} & set(shown(pane))
    press(pane, "Show 1,969 earlier")
    user.settle()
    assert "Message 1900" in shown(pane)
    pane.deleteLater()
