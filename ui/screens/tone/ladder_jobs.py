"""The jobs that build ladders. A ladder takes one at a time, since two would each spend its whole budget."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.notices import JobBar
from workbench.providers import Model
from workbench.system import Progress, UserError


class Building(QObject):
    """Starts the jobs that build ladders, and keeps them to one for each ladder."""

    ended = Signal()  # also after a failure or a cancel

    def __init__(self, parent: QObject, desk: Desk) -> None:
        super().__init__(parent)
        self._desk = desk
        self.ladders = set[int]()

    def start(
        self,
        owner: QWidget,
        id: int,
        model: Model | None,
        work: Callable[[Progress], object],
        *,
        bar: JobBar,
        lasting: str,
        on_error: Callable[[UserError], object] | None = None,
    ) -> bool:
        """False if the user would not let the model have its key."""

        def guarded_work(progress: Progress) -> None:
            try:
                work(progress)
            finally:
                self.ladders.discard(id)
                self.ended.emit()  # Qt carries it to the window's thread

        if id in self.ladders:
            raise UserError("This ladder is still being built. Wait for that to end, or cancel it.")
        if not self._desk.consents(owner, filter(None, [model])):
            return False
        self.ladders.add(id)
        self._desk.jobs.start(owner, guarded_work, on_error=on_error, bar=bar, lasting=lasting)
        return True
