"""Saves a paper without holding up the window, whose thread alone can draw its charts."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.charts.pictures import pictures_for_paper
from ui.jobs import Jobs
from ui.widgets.notices import JobBar
from workbench.reports.document.blocks import Paper
from workbench.system.progress import Progress


def draw_then_save(
    owner: QWidget,
    jobs: Jobs,
    bar: JobBar,
    paper: Paper,
    save: Callable[[Sequence[bytes], Progress], object],
    saved: Callable[[], object],
) -> None:
    """Each chart is drawn as the end of a job of its own, so that the window breathes and Cancel works between two."""
    figures = paper.figures
    pictures: list[bytes] = []

    def go_on() -> None:
        if len(pictures) == len(figures):
            jobs.start(owner, partial(save, pictures), lambda _: saved(), bar=bar)
        else:
            jobs.start(owner, announce, draw_one, bar=bar)

    def announce(progress: Progress) -> None:
        progress.report("Drawing the figures", len(pictures), len(figures))

    def draw_one(_: None) -> None:
        pictures.extend(pictures_for_paper([figures[len(pictures)]]))
        go_on()

    go_on()
