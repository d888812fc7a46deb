"""Puts the levels of a trend in their order."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import STRETCH, button, column, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.library import TwoLineList
from workbench.system import UserError

_ABOUT = "The lowest level goes at the top. The steps between levels are taken to be equal."


class OrderDialog(Dialog):
    """Lets the user move levels up and down."""

    def __init__(
        self, parent: QWidget, variants: Sequence[str], order: Sequence[str], use: Callable[[list[str]], object]
    ) -> None:
        super().__init__(parent, "The order of the levels", "Use this order", self._accept)
        self._use = use
        self._names = [*(name for name in order if name in variants), *(name for name in variants if name not in order)]
        self._left_out = set(variants) - set(order)
        self._list = TwoLineList("Levels")
        tools = column(
            button("Move up", partial(self._move, -1), picture="arrow-up"),
            button("Move down", partial(self._move, 1), picture="arrow-down"),
            button("Leave out, or take in", self._toggle),
            STRETCH,
        )
        self.arrange(label(_ABOUT, "soft"), (row((self._list, 1), tools), 1), size=(560, 480))
        self._relist(0)

    @property
    def _order(self) -> list[str]:
        return [name for name in self._names if name not in self._left_out]

    def _relist(self, line: int) -> None:
        places = {name: f"Level {number}" for number, name in enumerate(self._order, 1)}
        self._list.fill([(name, places.get(name, "Not part of the trend")) for name in self._names], line)

    def _move(self, by: int) -> None:
        line = self._list.currentRow()
        if 0 <= line + by < len(self._names):
            self._names.insert(line + by, self._names.pop(line))
            self._relist(line + by)

    def _toggle(self) -> None:
        self._left_out ^= {self._names[self._list.currentRow()]}
        self._relist(self._list.currentRow())

    def _accept(self) -> None:
        if len(self._order) < 2:
            raise UserError("A trend needs at least two levels.")
        self.closing(self._use)(self._order)
