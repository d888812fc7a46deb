"""A list of trials, with the chosen item's chats side by side."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from ui.widgets.basics import STRETCH, card, column, holding, label, refill, row, scrolling
from ui.widgets.replies.chat_view import ChatPane, PictureBytes
from ui.widgets.replies.reply_card import ReplyCard
from workbench.reports.text import Asked

_MOST_FOR_THE_SHARED = 0.56  # of the height
_FRAME = 16  # pixels


class SideBySide(QSplitter):
    """What the chats share stands once, beside the list, so that the replies under them need no scrolling."""

    def __init__(self, trials: QWidget, picture_bytes: PictureBytes) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        self._shared = ChatPane("What was asked", picture_bytes)
        self._shared_card = card(self._shared, margin=8)
        self._cards = column()
        top = QSplitter(childrenCollapsible=False, handleWidth=10)
        top.addWidget(trials)
        top.addWidget(self._shared_card)
        top.setSizes([600, 440])
        self.addWidget(top)
        self.addWidget(scrolling(self._cards))
        self.setMinimumHeight(340)
        self.setSizes([225, 305])

    def show_item(self, title: str, asked: Asked, cards: Sequence[ReplyCard]) -> None:
        self._shared_card.show()
        captions = {len(asked.shared) - 1: f"{asked.speaker}, {title}"}
        top, bottom = self.sizes()
        most = max(top, round(_MOST_FOR_THE_SHARED * (top + bottom)))
        needed = min(most, self._shared.show_what_fits(asked.shared, captions, most - _FRAME) + _FRAME)
        if needed > top:  # it never shrinks again, so that the replies do not jump from item to item
            self.setSizes([needed, top + bottom - needed])
        sides = holding(row(*((side, 1) for side in cards), spacing=10))
        refill(self._cards, [holding(column(sides, STRETCH))])

    def show_nothing(self, why: str) -> None:
        self._shared_card.hide()
        refill(self._cards, [label(why, "soft")])
