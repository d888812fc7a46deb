"""The worksheet that is open in the designer, and what each of its steps has in common."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QWidget

from ui.desk import Desk
from ui.widgets.basics import Choice
from workbench.bin import PartOfDesign
from workbench.experiments.design import Design, Pasted, Worksheet, designs, save_worksheet, worksheet_of
from workbench.store import Dataset

UNNAMED = "New experiment"


class Draft:
    """Every change to it is saved at once."""

    def __init__(self, desk: Desk) -> None:
        self._workspace = desk.workspace
        self.shelf = designs(desk.workspace)
        self.id = 0
        self.sheet = Worksheet(design=Design())
        self.launched: set[int] = set()  # the designs that were launched since they were last shown
        self._unsaved = False

    @property
    def name(self) -> str:
        return self.shelf.get(self.id).name

    @property
    def design(self) -> Design:
        return self.sheet.design

    @property
    def dataset(self) -> Dataset | None:
        entry = self._workspace.datasets.find(self.design.dataset)
        return entry.body if entry else None

    @property
    def is_pasted(self) -> bool:
        return self.sheet.pasted is not None

    @property
    def pasted(self) -> Pasted:
        assert self.sheet.pasted
        return self.sheet.pasted

    def open(self, id: int) -> None:
        self.sheet = worksheet_of(self._workspace, id).followed(self._workspace)
        self.id = id

    def change(self, **changes: object) -> None:
        self.put(self.sheet.with_design(**changes))

    def replace(self, design: Design) -> None:
        self.put(self.sheet.but(design=design))

    def put(self, sheet: Worksheet) -> None:
        if sheet.pasted:
            sheet = sheet.followed(self._workspace)
        self._unsaved |= sheet != self.sheet
        self.sheet = sheet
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
            save_worksheet(self._workspace, self.id, self.sheet)
            self._unsaved = False


class DesignStep(QWidget):
    """One page of the designer. It serves every design that needs it."""

    title = ""
    words = ""  # explains the terms that the step uses
    has_wordings = False

    def __init__(self, desk: Desk, draft: Draft) -> None:
        super().__init__()
        self.desk = desk
        self.workspace = desk.workspace
        self.draft = draft
        self.buttons: list[QPushButton] = []  # the designer shows them beside Next, or in its place

    @property
    def comes_first(self) -> bool:
        """Whether the design should open here, since this is all that it lacks."""
        return False

    def adapt(self) -> None:
        """Take the title and the parts that suit the design which was just opened."""

    def enter(self) -> None:
        """Show the design as it now is."""

    def flush(self) -> None:
        """Save what is still waiting for a pause in typing."""
