"""The design that is open in the designer, and what each of its steps has in common."""

from typing import Any

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from workbench.experiments.design import Design, designs

UNNAMED = "New experiment"


class Draft:
    def __init__(self, desk: Desk) -> None:
        self._workspace, self.shelf = desk.workspace, designs(desk.workspace)
        self.id, self.design = 0, Design()

    @property
    def name(self) -> str:
        return self.shelf.get(self.id).name

    def open(self, id: int) -> None:
        self.id, self.design = id, self.shelf.get(id).body.followed(self._workspace)

    def change(self, **changes: Any) -> None:
        self.replace(self.design.but(**changes))

    def replace(self, design: Design) -> None:
        if design != self.design:
            self.shelf.save(self.id, design)
            self.design = design


class Step(QWidget):
    title = ""

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__()
        self.desk, self.workspace, self.draft = desk, desk.workspace, draft

    def enter(self) -> None:
        """Show the design as it now is."""

    def flush(self) -> None:
        """Save what is still waiting for a pause in typing."""
