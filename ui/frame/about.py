"""The version, and the licences of everything in the program."""

from PySide6.QtWidgets import QWidget

from ui.jobs import Jobs
from ui.widgets.basics import column, holding, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.library import TwoLineList
from ui.widgets.texts.marked_text import MarkedText
from workbench import __version__
from workbench.about import LicensedPart, licensed_parts

_ABOUT = (
    "Find out whether the wording of a prompt changes how well a language model does. Tonebench is free, under the MIT "
    "licence, and sends nothing but your own calls and downloads. It is built with Qt and these other parts."
)


class AboutDialog(Dialog):
    """Shows the version and the licences."""

    def __init__(self, parent: QWidget, jobs: Jobs) -> None:
        super().__init__(parent, f"Tonebench {__version__}")
        self._parts: list[LicensedPart] = []
        self._list = TwoLineList("Parts")
        self._text = MarkedText("Licence")
        self._list.currentRowChanged.connect(self._show)
        self.arrange(
            label(_ABOUT), (row(holding(column(self._list), 250), (self._text, 1), spacing=12), 1), size=(960, 600)
        )
        jobs.start(self, lambda _: licensed_parts(), self._fill, bar=self.bar)

    def _fill(self, parts: list[LicensedPart]) -> None:
        self._parts = parts
        self._list.fill([(part.name, part.terms) for part in parts], 0)
        self._show(0)

    def _show(self, line: int) -> None:
        self._text.setPlainText(self._parts[line].text())
