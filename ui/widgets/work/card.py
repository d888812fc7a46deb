"""The card of a run or a search: where it stands, and what can be done about it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from ui.boards import Board
from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, column, label, named, row
from ui.widgets.notices import Banner
from workbench.providers import Model


class WorkCard(QFrame):
    """A kind of work fills it in `_show`, which is called again and again while that work is going."""

    def __init__(
        self, desk: Desk, board: Board, id: int, actions: Sequence[QWidget], extras: Sequence[QWidget]
    ) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._desk = desk
        self._board = board
        self.id = id
        self._called: Sequence[Model] = ()
        self._name = label(look="heading")
        self.state = label(look="soft", wrap=False)
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._facts = label(look="soft")
        self.message = label(look="warning")
        self.banner = Banner()
        self._pause = button("Pause", partial(board.pause, id))
        self._resume = button("Resume", self._go_on, "primary")
        top = row((self._name, 1), self.state)
        buttons = row(self._resume, self._pause, *actions, STRETCH, *extras, spacing=6)
        layout = column(top, self._bar, self._facts, self.message, self.banner, buttons, spacing=7)
        layout.setContentsMargins(14, 12, 14, 12)
        self.setLayout(layout)
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._show)
        board.changed.connect(self._hear)

    def _hear(self, id: int) -> None:
        if id != self.id:
            return
        is_active = id in self._board.active
        self._pause.setVisible(is_active)
        if is_active:
            self._timer.start()
        else:
            self._timer.stop()
        self._reload()

    def _reload(self) -> None:
        self._show()

    def _show(self) -> None:
        raise NotImplementedError

    def _go_on(self) -> None:
        if self._desk.consents(self, self._called):
            self._board.restart(self.id)

    def _going_on_after(self, set_budget: Callable[..., object]) -> Callable[[float | None, int | None], None]:
        """For the dialog that asks for a budget. This card may be gone by the time that the user answers."""
        window = self.window()

        def use(dollars: float | None, calls: int | None) -> None:
            set_budget(self._desk.workspace, self.id, dollars, calls)
            if self._desk.consents(window, self._called):
                self._board.restart(self.id)

        return use
