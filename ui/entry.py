"""Where the program starts. Qt is imported only once a command needs it."""

import gc
import multiprocessing
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workbench.reports.charts import Figure
    from workbench.reports.document import ReportDocument


def _open_window(workspace: Path | None) -> int:
    gc.disable()  # loading leaves little garbage, and the application then collects it on a timer
    # Once Qt is loaded, it reads the source of every module that is imported. So the bulk of them come first.
    from workbench.experiments.plan import Plan  # noqa: F401

    # isort: split
    from ui.application import open_window

    return open_window(workspace)


def _self_test() -> None:
    from ui.self_test import self_test

    self_test()


def _draw(figures: Sequence["Figure"]) -> list[bytes]:
    from ui.application import application
    from ui.charts.pictures import png_for_document

    application(offscreen=True)
    return [png_for_document(figure) for figure in figures]


def _save_document(document: "ReportDocument", path: Path) -> None:
    from ui.charts.document_files import write_document

    write_document(document, _draw(document.figures), path)


def main() -> int:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # as in a Windows program with no console; libraries write there regardless
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    # Libraries make half a million lasting objects as they load, and Python would search them again and again.
    gc.set_threshold(50_000)
    multiprocessing.freeze_support()
    from workbench import cli  # after the line above, at which a frozen program's helper processes turn off

    return cli.main(sys.argv[1:], cli.Desktop(_open_window, _self_test, _save_document, _draw))
