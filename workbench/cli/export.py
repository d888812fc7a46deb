"""The command that exports a run."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.desktop import Desktop
from workbench.cli.files import FILE
from workbench.cli.runs import workspace_option
from workbench.cli.terminal import complain, say, watched
from workbench.system.errors import UserError
from workbench.system.text.phrases import listing

if TYPE_CHECKING:
    from workbench.packages.attachments import AttachedFile, Included
    from workbench.runs.results import Results
    from workbench.runs.results.tone_check import ToneCheck
    from workbench.store import Workspace


@click.command()
@workspace_option
@click.option(
    "--to",
    "out",
    type=FILE,
    required=True,
    help="Trials as .jsonl, .csv or .xlsx; a report as .html, .pdf or .docx; a package as .zip.",
)
@click.option("--run", "id", type=click.IntRange(0, 2**62), metavar="ID", help="By default, the latest run.")
@click.option("--no-politeness", is_flag=True, help="Do not score the prompts, which is slow for a large run.")
@click.option("--wide", is_flag=True, help="A row for each item and a column for each condition, and a codebook.")
@click.option("--no-data", is_flag=True, help="Leave the items, prompts and replies out of a package.")
@click.option("--with-documents", is_flag=True, help="Put the text of the documents into a package.")
@click.option("--with-pictures", is_flag=True, help="Put the pictures into a package.")
@click.pass_obj
def export(
    desktop: Desktop,
    file: Path,
    out: Path,
    id: int | None,
    no_politeness: bool,
    wide: bool,
    no_data: bool,
    with_documents: bool,
    with_pictures: bool,
) -> None:
    """Export a run's trials, its report, or a package that others can run again."""
    from workbench.packages import Included, manifest
    from workbench.reports.document import REPORT_SUFFIXES, full_report, report_paper
    from workbench.reports.exports import TRIAL_SUFFIXES, export_wide
    from workbench.runs.results import results_of_run
    from workbench.store import Workspace

    suffix = out.suffix.lower()
    known = (*TRIAL_SUFFIXES, *REPORT_SUFFIXES, ".docx", manifest.SUFFIX)
    if suffix not in known:
        raise UserError(f"{out.name} has no known ending. Use {listing(known, 'or')}.")
    if wide and suffix not in TRIAL_SUFFIXES:
        raise UserError(f"--wide is for a table. Use {listing(TRIAL_SUFFIXES, 'or')}.")
    of_a_package = {"--no-data": no_data, "--with-documents": with_documents, "--with-pictures": with_pictures}
    for option, is_given in of_a_package.items():
        if is_given and suffix != manifest.SUFFIX:
            raise UserError(f"{option} is for a package. Use {manifest.SUFFIX}.")
    if no_data and with_pictures:
        raise UserError("The pictures are part of the data. Give --no-data or --with-pictures, and not both.")
    with Workspace(file, only_reading=True) as workspace:
        runs = workspace.runs.all()
        if not runs:
            raise UserError(f"{file.name} has no runs yet. Run an experiment first.")
        id = runs[0].id if id is None else id
        if suffix in REPORT_SUFFIXES:
            desktop.save_document(full_report(results_of_run(workspace, id), workspace), out)
        elif suffix == ".docx":
            results = results_of_run(workspace, id)
            desktop.save_document(report_paper(workspace, results, _tones(workspace, results)), out)
        elif suffix == manifest.SUFFIX:
            _export_package(desktop, workspace, id, out, Included(not no_data, with_documents, with_pictures))
        elif wide:
            say(f"The codebook is {export_wide(workspace, results_of_run(workspace, id), out).name}.")
        else:
            _export_trials(workspace, id, out, with_politeness=not no_politeness)


def _tones(workspace: "Workspace", results: "Results") -> "ToneCheck | None":
    from workbench.runs.results import check_tones
    from workbench.runs.services import Services

    with contextlib.closing(Services()) as services, watched() as progress:
        return check_tones(workspace, results, services.politeness, progress)


def _export_trials(workspace: "Workspace", id: int, out: Path, with_politeness: bool) -> None:
    from workbench.reports.exports import export_trials
    from workbench.runs.services import Services

    with contextlib.closing(Services()) as services, watched() as progress:
        warnings = export_trials(workspace, id, out, services.politeness if with_politeness else None, progress)
    for warning in warnings:
        complain(warning)


def _tell_of_files(noun: str, files: list["AttachedFile"], is_included: bool) -> None:
    from workbench.packages import are_at_hand, files_in_words

    if files:
        lead = "Included" if is_included and are_at_hand(files) else f"Left out, unless you give --with-{noun}s"
        say(f"{lead}: {files_in_words(files, noun)}")


def _export_package(desktop: Desktop, workspace: "Workspace", id: int, out: Path, included: "Included") -> None:
    from workbench.packages.contents import Contents
    from workbench.reports.package import PackageDraft
    from workbench.runs.results import results_of_run

    results = results_of_run(workspace, id)
    contents = Contents(workspace, results)
    tones = _tones(workspace, results)
    with watched() as progress:
        draft = PackageDraft(workspace, contents, included, progress, tones=tones)
        draft.save(desktop.draw(draft.paper.figures), out, progress)
    _tell_of_files("document", contents.documents, included.documents)
    if included.data:
        _tell_of_files("picture", contents.pictures, included.pictures)
        say(f"Its data is {contents.in_words} {contents.left_out}".strip() if contents.rows else contents.in_words)
        say(contents.licence)
        say("To leave out the data, the prompts and the replies, give --no-data.")
        for warning in contents.warnings:
            complain(warning)
