"""Keeps two versions of a text at the same place as either is scrolled."""

from difflib import SequenceMatcher
from functools import partial

from PySide6.QtCore import QObject

from ui.widgets.texts.marked_text import MarkedText


class JointScrolling(QObject):
    """The same paragraph stands at the top of both boxes, whatever was added or dropped above it."""

    def __init__(self, left: MarkedText, right: MarkedText) -> None:
        super().__init__(left)
        self._is_following = False
        self._matchers: dict[MarkedText, SequenceMatcher[str]] = {}  # by the box that leads
        for leader, follower in ((left, right), (right, left)):
            leader.verticalScrollBar().valueChanged.connect(partial(self._follow, leader, follower))
            leader.document().contentsChanged.connect(self._forget)

    def _forget(self) -> None:
        self._matchers.clear()

    def _follow(self, leader: MarkedText, follower: MarkedText, top: int) -> None:
        if not self._is_following:
            self._is_following = True
            follower.verticalScrollBar().setValue(self._top_line(leader, follower, top))
            self._is_following = False

    def _top_line(self, leader: MarkedText, follower: MarkedText, line: int) -> int:
        """Of the follower, while that `line` is the leader's. Both reach their ends together."""
        if line == 0:
            return 0
        if line == leader.verticalScrollBar().maximum():
            return follower.verticalScrollBar().maximum()
        if leader not in self._matchers:
            self._matchers[leader] = SequenceMatcher(None, leader.text.split("\n"), follower.text.split("\n"))
        top = leader.document().findBlockByLineNumber(line)
        for _, start, end, other_start, other_end in self._matchers[leader].get_opcodes():
            if start <= top.blockNumber() < end:
                number = other_start + (top.blockNumber() - start) * (other_end - other_start) // (end - start)
                counterpart = follower.document().findBlockByNumber(number)
                within = min(line - top.firstLineNumber(), counterpart.lineCount() - 1)
                if counterpart.isValid():
                    return counterpart.firstLineNumber() + within
        return follower.verticalScrollBar().maximum()
