"""The design that is open in the designer, and what each of its steps has in common."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import Choice
from workbench.experiments.design import Design, designs
from workbench.experiments.pasted import Pasted
from workbench.workflows.bin.parts import PartOfDesign

UNNAMED = "New experiment"


class Draft:
    def __init__(self, desk: Desk) -> None:
        self._workspace = desk.workspace
        self.shelf = designs(desk.workspace)
        self.id = 0
        self.design = Design()
        self._unsaved = False

    @property
    def name(self) -> str:
        return self.shelf.get(self.id).name

    @property
    def pasted(self) -> Pasted:
        assert self.design.pasted
        return self.design.pasted

    def open(self, id: int) -> None:
        self.id = id
        self.design = self.shelf.get(id).body.followed(self._workspace)

    def change(self, **changes: Any) -> None:
        self.replace(self.design.but(**changes))

    def change_pasted(self, **changes: Any) -> None:
        self.change(pasted=self.pasted.model_copy(update=changes))

    def replace(self, design: Design) -> None:
        if design.pasted:
            design = design.followed(self._workspace)
        self._unsaved |= design != self.design
        self.design = design
        self.flush()

    def put_in_bin(self, part: PartOfDesign, put_back: Callable[[], object] = lambda: None) -> Choice:
        """For a part that was just removed. Gives a banner's Undo, which takes it out again and calls `put_back`."""
        binned = part.put_in_bin(self._workspace, self.id)

        def undo() -> None:
            self._workspace.bin.part(binned)  # it may have been restored from the bin meanwhile
            put_back()
            self._workspace.bin.take_part(binned)

        return "Undo", undo

    def flush(self) -> None:
        """A save that failed is tried again, unless no later try could succeed."""
        if self._unsaved:
            self._unsaved = not self._workspace.read_only
            self.shelf.save(self.id, self.design)
            self._unsaved = False


class DesignStep(QWidget):
    title = ""
    words = ""  # explains the terms that the step uses
    has_wordings = False

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__()
        self.desk = desk
        self.workspace = desk.workspace
        self.draft = draft

    @property
    def comes_first(self) -> bool:
        """Whether the design should open here, since this is all that it lacks."""
        return False

    def enter(self) -> None:
        """Show the design as it now is."""

    def flush(self) -> None:
        """Save what is still waiting for a pause in typing."""
