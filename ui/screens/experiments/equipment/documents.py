"""Shows what was read from a document, and takes the files that are dropped on a step."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.widgets.basics import STRETCH, button, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.texts.marked_text import MarkedText
from workbench.experiments.design import AttachedDocument, Design
from workbench.experiments.forecast import document_in_figures
from workbench.system import Progress, shorten

_LONGEST = 200_000  # characters shown
_AS_READ = "This is the text as the models get it. Pictures and layout are left out."


class DocumentDialog(Dialog):
    """A document's text, its size and its price."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        design: Design,
        document: AttachedDocument,
        remove: Callable[[AttachedDocument], object],
    ) -> None:
        super().__init__(parent, shorten(document.name, 60))
        workspace = desk.workspace
        figures = label()
        text = MarkedText("Document's text")
        removing = button("Remove the document", lambda: self.closing(remove)(document), "quiet", "trash-can-outline")
        about = label(document.warning or _AS_READ, "warning" if document.warning else "small")
        self.arrange(figures, (text, 1), row((about, 9), STRETCH, removing), size=(820, 600))

        def read(_: Progress) -> str:
            whole = workspace.attachments.text(document.digest)
            return whole if len(whole) <= _LONGEST else f"{whole[:_LONGEST]}\n\n[The rest is sent too, but not shown.]"

        desk.jobs.start(self, read, text.setPlainText)
        desk.jobs.start(self, lambda _: document_in_figures(workspace, design, document), figures.setText)


class FileDrops(QObject):
    """Takes the files that are dropped anywhere on a widget. Its text boxes would else get their paths as text."""

    def __init__(self, widget: QWidget, take: Callable[[list[Path]], object]) -> None:
        super().__init__(widget)
        self._take = take
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)
        for box in widget.findChildren(QPlainTextEdit):
            box.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the file's own folder would delete it
        event.accept()
        if event.type() == QEvent.Type.Drop:
            guarded(self, lambda: self._take(paths))()
        return True
