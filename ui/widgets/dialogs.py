"""Questions to the user, and the frame of our own dialogs."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, QStandardPaths, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QMessageBox, QWidget

from ui.widgets.basics import STRETCH, Part, button, column, form, holding, label, row
from ui.widgets.notices import Banner, JobBar
from ui.widgets.small_screens import fit_to_screen, scrolling_if_cramped
from ui.widgets.tab_order import steer_focus, stops

_KINDS = {
    ".csv": "CSV table",
    ".docx": "Word document",
    ".html": "Web page",
    ".jsonl": "JSON Lines",
    ".pdf": "PDF",
    ".png": "PNG picture",
    ".svg": "SVG drawing",
    ".tex": "LaTeX table",
    ".tonebench": "Tonebench workspace",
    ".xlsx": "Excel table",
    ".yaml": "Experiment file",
    ".zip": "Tonebench package",
}


class _LastFolder:
    def __init__(self) -> None:
        self.path = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)

    def remember(self, chosen: Path) -> Path:
        self.path = str(chosen.parent)
        return chosen


# Two, so that a report does not land among someone's source data.
_opened_from = _LastFolder()
_saved_to = _LastFolder()


class Dialog(QDialog):
    """Opened with `open()`. Closing it cancels its jobs and deletes it."""

    def __init__(self, parent: QWidget, title: str, verb: str = "", action: Callable[[], object] | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.banner = Banner()
        self.ok = button(verb, lambda: self._act(action), "primary")
        self.bar = JobBar(stop="Stop")  # beside the dialog's own Cancel
        self._close = button("Cancel" if verb and not verb.endswith("…") else "Close", self.reject)
        self.finished.connect(self.bar.cancel)

    def _act(self, action: Callable[[], object] | None) -> None:
        self.ok.setFocus()  # ends an edit in a field, which a click does not do on macOS
        if action:
            action()

    def closing(self, then: Callable[[Any], object]) -> Callable[[Any], None]:
        """For a job's result: close, then pass it on."""

        def done(result: Any) -> None:
            self.accept()
            then(result)

        return done

    def arrange(self, *parts: Part, size: tuple[int, int] = (440, 0)) -> None:
        ending = row(STRETCH, self._close, *([self.ok] if self.ok.text() else []))
        body = holding(column(*parts, spacing=12))
        middle = (scrolling_if_cramped(body), 1) if size[1] else body
        layout = column(label(self.windowTitle(), "title"), middle, self.banner, self.bar, ending, spacing=12)
        layout.setContentsMargins(20, 16, 20, 16)
        self.setLayout(layout)
        self.ok.setDefault(True)
        fit_to_screen(self, QSize(size[0], size[1] or layout.totalHeightForWidth(size[0])))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous() and (first := next(stops(self.layout()), None)):
            first.setFocus()

    def focusNextPrevChild(self, next: bool) -> bool:
        return steer_focus(self) or super().focusNextPrevChild(next)


def ask_for_name(parent: QWidget, title: str, name: str, use: Callable[[str], object]) -> None:
    field = QLineEdit(name, maxLength=120)
    field.selectAll()
    dialog: Dialog = Dialog(parent, title, "Save", lambda: dialog.closing(use)(field.text()))
    dialog.arrange(form(("Name", field)))
    dialog.open()


def confirm(parent: QWidget, question: str, detail: str, verb: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Tonebench", f"{question}\n\n{detail}", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    yes = box.addButton(verb, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is yes


def file_to_open(parent: QWidget, title: str, kind: str, suffixes: Sequence[str]) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, _opened_from.path, _filter(kind, suffixes))
    return _opened_from.remember(Path(name)) if name else None


def files_to_open(parent: QWidget, title: str, kind: str, suffixes: Sequence[str]) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, _opened_from.path, _filter(kind, suffixes))
    return [_opened_from.remember(Path(name)) for name in names]


def folder_to_open(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, _opened_from.path)
    return _opened_from.remember(Path(name)) if name else None


def file_to_save(parent: QWidget, title: str, name: str, suffixes: Sequence[str]) -> Path | None:
    kinds = {f"{_KINDS[suffix]} (*{suffix})": suffix for suffix in suffixes}
    stem = " ".join(re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", name).split())[:80] or "Untitled"
    given, kind = QFileDialog.getSaveFileName(
        parent, title, str(Path(_saved_to.path, stem + suffixes[0])), ";;".join(kinds)
    )
    if not given:
        return None
    path = Path(given)
    wanted = kinds.get(kind, suffixes[0])
    # Some systems leave the name's ending alone when another kind is chosen.
    if path.suffix.lower() not in suffixes or (path.suffix == suffixes[0] != wanted):
        path = path.with_suffix(wanted) if path.suffix == suffixes[0] else path.with_name(path.name + wanted)
        if path.exists() and not confirm(parent, f"Replace {path.name}?", "A file of that name exists.", "Replace"):
            return None
    return _saved_to.remember(path)


def _filter(kind: str, suffixes: Sequence[str]) -> str:
    return f"{kind} ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"
