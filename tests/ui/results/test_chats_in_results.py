"""A run on conversations, as Replies, rating in the window and the package's dialog show it."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QLabel

from tests.support.driving import start_run
from tests.support.scenarios.helpdesk import HELPS, LOG, LOOKUP, MINE, OLD_PROMPT, TERSE, desk
from ui.widgets.replies.reply_card import ReplyCard

SHORT = {"name": "Short", "kind": "length", "max_words": 9}


def test_the_history_is_shown_once_and_each_card_has_its_own_chat_after_its_failed_checks(user, server):
    design = desk(user.workspace, server, [LOG, MINE, TERSE], items=4, tools=[LOOKUP], measures=[HELPS, SHORT])
    user.desk.go.emit("Results", start_run(user, design))
    user.settle()
    user.pick("Views", "Replies")
    assert user.text.count("Were they worn?") == 1 and user.text.count("Calls the tool lookup") == 2
    assert "Briefly: Yes, once." in user.text and "[[" not in user.text and OLD_PROMPT not in user.text
    assert user.find(
        "[Picture: teal.png]" if int(user.find("List of replies").rows.cells(0)[0][1:]) % 2 else "[Picture: orange.png]"
    )
    mine = user.all(ReplyCard)[1]
    heights = {words.text()[:7]: words.mapTo(mine, QPoint()).y() for words in mine.findChildren(QLabel)}
    assert next(y for text, y in heights.items() if text.startswith("Short")) < heights["You may"] < heights["Helps"]

    user.find("Enlarge", QAbstractButton).click()
    user.settle()
    assert [shown.pixmap().width() for shown in user.all(QLabel) if not shown.pixmap().isNull()] == [400]
    user.click("Close")

    user.menu("Save as", "Package")
    assert "policy.pdf (4 kB)" in user.text and "2 pictures" in user.text and "address of each model" in user.text
    assert not any(
        user.find(f"Include the {files}", QAbstractButton).isChecked() for files in ("documents", "pictures")
    )
    assert "digest" not in str(user.find("The first rows that go in").rows.cells(0))
