"""Saves a document without holding up the window, whose thread alone can draw charts and lay out a PDF."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.charts.pdf import pdf_of
from ui.charts.pictures import png_for_document
from ui.jobs import Jobs
from ui.widgets.notices import JobBar
from workbench.reports.document import ReportDocument, html_of
from workbench.system import Progress, replacing


def write_document(document: ReportDocument, pictures: Sequence[bytes], path: Path) -> None:
    """The name's ending chooses the writer. `pictures` are PNG files, one for each of the document's figures."""
    suffix = path.suffix.lower()
    if suffix == ".docx":
        from workbench.reports.document import write_word  # python-docx takes a moment to load

        write_word(document, pictures, path)
        return
    content = pdf_of(document, pictures) if suffix == ".pdf" else html_of(document, pictures).encode()
    with replacing(path) as draft:
        draft.write_bytes(content)


def draw_figures(
    owner: QWidget, document: ReportDocument, *, jobs: Jobs, bar: JobBar, then: Callable[[Sequence[bytes]], object]
) -> None:
    """Each chart is drawn as the end of a job of its own, so that the window breathes and Cancel works between two."""
    figures = document.figures
    pictures: list[bytes] = []

    def go_on() -> None:
        if len(pictures) == len(figures):
            then(pictures)
        else:
            jobs.start(owner, announce, draw_one, bar=bar)

    def announce(progress: Progress) -> None:
        progress.report("Drawing the figures", len(pictures), len(figures))

    def draw_one(_: None) -> None:
        pictures.append(png_for_document(figures[len(pictures)]))
        go_on()

    go_on()
