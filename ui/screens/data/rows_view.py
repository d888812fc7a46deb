"""A dataset's rows. Where they hold conversations or pictures, the current row is shown as a chat too."""

import functools
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import QSplitter

from ui.screens.data.roles_form import headers
from ui.widgets import tables
from ui.widgets.basics import card
from ui.widgets.replies.chat_view import ChatPane, PictureBytes, thumbnail
from workbench.chat import Role
from workbench.datasets import DatasetError, Roles
from workbench.tasks import RowsInWords

_SIDE_BY_SIDE = 720  # pixels, from which the chat stands beside the table and not under it
_THUMBNAIL = QSize(56, 42)
_ROW_HEIGHT = 26
_ASKED = "User: the message to answer"
_RECORDED = "What was really sent. The model does not see it"


class RowsView(QSplitter):
    """Cells that hold JSON are shown in words, and cannot be edited."""

    def __init__(self, name: str, picture_bytes: PictureBytes) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=10)
        self.table = tables.TextTable(name)
        self.pane = ChatPane("Chat", picture_bytes)
        self._picture_bytes = picture_bytes
        self._words = RowsInWords([], Roles())
        self._chat = card(self.pane, margin=10)
        self._chat.hide()
        self.addWidget(self.table)
        self.addWidget(self._chat)
        self.table.selectionModel().currentRowChanged.connect(self._show_chat)
        self.table.rows.dataChanged.connect(self._show_chat)

    def load(self, columns: list[str], roles: Roles, size: int, page: tables.Page) -> None:
        self._words = words = RowsInWords(columns, roles)
        self._page = page
        rows = self.table.rows
        rows.fixed_columns = words.coded_places
        rows.pictures = None
        if roles.attachment:
            rows.pictures = functools.lru_cache(maxsize=200)(self._thumbnail)
        self.table.setIconSize(_THUMBNAIL)
        is_of_pictures = bool(roles.attachment) and not roles.history
        self.table.verticalHeader().setDefaultSectionSize(_THUMBNAIL.height() + 6 if is_of_pictures else _ROW_HEIGHT)

        def page_in_words(start: int, most: int) -> Sequence[Sequence[str]]:
            return [words.cells(cells) for cells in page(start, most)]

        rows.load(headers(columns, roles), size, page_in_words)
        has_chats = bool(roles.history or roles.attachment)
        if has_chats == self._chat.isHidden():
            self._chat.setVisible(has_chats)
            self._share_room()
        self._show_chat()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        orientation = Qt.Orientation.Horizontal if self.width() >= _SIDE_BY_SIDE else Qt.Orientation.Vertical
        if orientation != self.orientation():
            self.setOrientation(orientation)
            self._share_room()

    def _share_room(self) -> None:
        is_beside = self.orientation() == Qt.Orientation.Horizontal
        self.setSizes([5000, 5000] if is_beside else [4000, 6000])

    def _thumbnail(self, row: int, column: int) -> QPixmap | None:
        if column != self._words.picture_place:
            return None
        pictures = [picture for cells in self._page(row, 1) for picture in self._words.pictures(cells)]
        content = pictures and self._picture_bytes(pictures[0].digest)
        height = self.table.verticalHeader().defaultSectionSize() - 6
        return thumbnail(content, QSize(_THUMBNAIL.width(), height)) if content else None

    def _show_chat(self) -> None:
        if self._chat.isHidden():
            return
        rows = self._page(max(0, self.table.currentIndex().row()), 1)
        try:
            messages = self._words.chat(rows[0]) if rows else []
        except DatasetError:
            messages = []  # its cell says so
        asked = max((index for index, message in enumerate(messages) if message.role is Role.USER), default=0)
        self.pane.show_messages(messages, {asked: _ASKED, asked + 1: _RECORDED})
