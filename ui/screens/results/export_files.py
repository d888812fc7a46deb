"""Taking a run's results away."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication

from ui.charts.document_files import draw_figures, write_document
from ui.outside import open_outside
from ui.screens.results.package_dialog import PackageDialog
from ui.screens.screen import Screen
from ui.widgets import dialogs
from workbench.packages import Contents
from workbench.reports.document import REPORT_SUFFIXES, ReportDocument, full_report, one_page_summary, report_paper
from workbench.reports.exports import TRIAL_SUFFIXES, export_trials, export_wide
from workbench.reports.text import methods_of
from workbench.runs.results import Results, check_tones
from workbench.system import Progress

_SLOW_TO_SCORE = 5000  # prompts


def save_report(screen: Screen, results: Results) -> None:
    path = dialogs.file_to_save(screen, "Save the report", results.name, REPORT_SUFFIXES)
    if path:
        _save_document(screen, lambda _: full_report(results, screen.workspace), path)


def save_word(screen: Screen, results: Results) -> None:
    workspace = screen.workspace
    scorer = screen.desk.services.politeness

    def compose(progress: Progress) -> ReportDocument:
        return report_paper(workspace, results, check_tones(workspace, results, scorer, progress))

    path = dialogs.file_to_save(screen, "Save the Word document", results.name, [".docx"])
    if path:
        _save_document(screen, compose, path)


def save_summary(screen: Screen, results: Results) -> None:
    path = dialogs.file_to_save(screen, "Save the summary", results.name, [".pdf"])
    if path:
        _save_document(screen, lambda _: one_page_summary(screen.workspace, results), path)


def _save_document(screen: Screen, compose: Callable[[Progress], ReportDocument], path: Path) -> None:
    jobs = screen.desk.jobs

    def draw(document: ReportDocument) -> None:
        draw_figures(screen, document, jobs=jobs, bar=screen.bar, then=partial(write, document))

    def write(document: ReportDocument, pictures: Sequence[bytes]) -> None:
        if path.suffix.lower() == ".pdf":  # Qt lays it out, in the window's thread
            write_document(document, pictures, path)
            tell()
        else:
            jobs.start(screen, lambda _: write_document(document, pictures, path), tell, bar=screen.bar)

    def tell(_: None = None) -> None:
        screen.banner.note(f"Saved {path.name}.", ("Open it", lambda: open_outside(QUrl.fromLocalFile(path))))

    jobs.start(screen, compose, draw, bar=screen.bar)


def save_wide(screen: Screen, results: Results) -> None:
    if path := dialogs.file_to_save(screen, "Save a row for each item", f"{results.name} wide", [".csv", ".xlsx"]):
        screen.desk.jobs.start(
            screen,
            lambda _: export_wide(screen.workspace, results, path),
            lambda codebook: screen.banner.note(f"Saved {path.name}, and {codebook.name} beside it."),
            bar=screen.bar,
        )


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


def save_package(screen: Screen, results: Results) -> None:
    def show(contents: Contents) -> None:
        PackageDialog(screen, results, contents).open()

    screen.desk.jobs.start(screen, lambda _: Contents(screen.workspace, results), show, bar=screen.bar)
