"""Taking a run's results away."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication

from ui.charts.paper_file import draw_then_save
from ui.charts.report_file import write_one_page, write_report
from ui.outside import open_outside
from ui.screens.results.package_dialog import PackageDialog
from ui.screens.screen import Screen
from ui.widgets import dialogs
from workbench.reports.charts import Figure
from workbench.reports.document import report
from workbench.reports.document.blocks import Paper
from workbench.reports.document.one_page import summary_page
from workbench.reports.exports import TRIAL_SUFFIXES, export_trials, export_wide
from workbench.reports.text import methods_of
from workbench.runs.results import Results

_SLOW_TO_SCORE = 5000  # prompts


def save_report(screen: Screen, results: Results) -> None:
    if path := dialogs.file_to_save(screen, "Save the report", results.name, report.SUFFIXES):

        def write(figures: list[Figure]) -> None:
            write_report(results, path, figures)
            _tell_saved(screen, path)

        screen.desk.jobs.start(screen, lambda _: report.report_figures(results), write, bar=screen.bar)


def save_word(screen: Screen, results: Results) -> None:
    from workbench.reports.document import word  # python-docx takes a moment to load
    from workbench.reports.document.paper.documents import report_paper

    path = dialogs.file_to_save(screen, "Save the Word document", results.name, [word.SUFFIX])
    if not path:
        return

    def finish(paper: Paper) -> None:
        write = lambda pictures, _: word.write_word(paper, pictures, path)
        draw_then_save(screen, screen.desk.jobs, screen.bar, paper, write, partial(_tell_saved, screen, path))

    screen.desk.jobs.start(screen, lambda _: report_paper(screen.workspace, results), finish, bar=screen.bar)


def save_wide(screen: Screen, results: Results) -> None:
    if path := dialogs.file_to_save(screen, "Save a row for each item", f"{results.name} wide", [".csv", ".xlsx"]):
        screen.desk.jobs.start(
            screen,
            lambda _: export_wide(screen.workspace, results, path),
            lambda codebook: screen.banner.note(f"Saved {path.name}, and {codebook.name} beside it."),
            bar=screen.bar,
        )


def save_package(screen: Screen, results: Results) -> None:
    PackageDialog(screen, results).open()


def save_summary(screen: Screen, results: Results) -> None:
    if path := dialogs.file_to_save(screen, "Save the summary", results.name, [".pdf"]):

        def write(page: str) -> None:
            write_one_page(page, results.name, path)
            _tell_saved(screen, path)

        screen.desk.jobs.start(screen, lambda _: summary_page(screen.workspace, results), write, bar=screen.bar)


def _tell_saved(screen: Screen, path: Path) -> None:
    screen.banner.note(f"Saved {path.name}.", ("Open it", lambda: open_outside(QUrl.fromLocalFile(path))))


def save_trials(screen: Screen, results: Results, politeness: bool = True) -> None:
    assert results.run
    if path := dialogs.file_to_save(screen, "Save every reply", results.name, TRIAL_SUFFIXES):
        scorer = screen.desk.services.politeness if politeness else None
        work = partial(export_trials, screen.workspace, results.run.id, path, scorer)
        screen.desk.jobs.start(
            screen, work, lambda said: screen.banner.note(" ".join([f"Saved {path.name}.", *said])), bar=screen.bar
        )


def is_slow_to_score(results: Results) -> bool:
    return bool(results.plan and results.plan.items * len(results.plan.variants) > _SLOW_TO_SCORE)


def copy_methods(screen: Screen, results: Results) -> None:
    paragraph, references = methods_of(results)
    QApplication.clipboard().setText("\n\n".join([paragraph, *references]))
    screen.banner.note("The methods paragraph and its references are on the clipboard.")
