"""Saves a run as a package.

The run is first copied into a workspace of its own, less whatever is withheld. Every file is made from that copy, so
none can hold more than the others.
"""

import platform
import secrets
import tempfile
import zipfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

import jinja2

from workbench import __version__
from workbench.datasets import Table
from workbench.experiments.files.writer import write_experiment
from workbench.ladders.ladder import Ladder
from workbench.packages import manifest as names
from workbench.packages import withheld as withholding
from workbench.packages.attachments import AttachedFile, Included, add_lines, are_at_hand, as_lines
from workbench.packages.contents import Contents
from workbench.packages.manifest import Manifest, design_of, ladder_ids
from workbench.packages.quotations import Quotations
from workbench.packages.records import load_run
from workbench.reports.document.paper.outline import report_paper
from workbench.reports.document.registration import plan_paper
from workbench.reports.document.word import write_word
from workbench.reports.exports import codebook
from workbench.reports.exports.r_script import r_script
from workbench.reports.exports.table_files import write_table
from workbench.reports.exports.trial_table import export_trials
from workbench.reports.exports.wide_table import wide_table
from workbench.runs.results import Results, results_of_run
from workbench.runs.results.tone_check import ToneCheck
from workbench.store import Workspace
from workbench.store.runs.records import ItemRecord, RunRecords
from workbench.system import limits, paths
from workbench.system.errors import UserError, os_reason
from workbench.system.progress import Progress
from workbench.system.safe_writes import replacing, save_text

_LIBRARIES = ("numpy", "pandas", "scipy", "jinja2", "openai", "python-docx")


class PackageDraft:
    """All of a package but its report, whose charts only the window's thread can draw."""

    def __init__(
        self,
        workspace: Workspace,
        contents: Contents,
        included: Included,
        progress: Progress,
        *,
        tones: ToneCheck | None = None,
    ) -> None:
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._folder = Path(self._scratch.name, "files")
        try:
            with Workspace(Path(self._scratch.name, "copy.tonebench")) as copy:
                results = _write_files(workspace, contents, included, copy=copy, folder=self._folder, progress=progress)
                self.paper = report_paper(copy, results, tones)
        except OSError as error:
            self._scratch.cleanup()
            raise UserError(f"The package could not be put together: {os_reason(error)}. Free some space.") from error
        except BaseException:
            self._scratch.cleanup()
            raise

    def save(self, pictures: Sequence[bytes], path: Path, progress: Progress) -> None:
        """`pictures` are PNG files, one for each figure of `paper`. A draft can be saved once."""
        with self._scratch:
            write_word(self.paper, pictures, self._folder / "report.docx")
            files = sorted(file for file in self._folder.rglob("*") if file.is_file())
            if sum(file.stat().st_size for file in files) > limits.PACKAGE_BYTES:
                raise UserError(
                    f"The package would be above the limit of {limits.PACKAGE_BYTES // 10**6:,} MB unpacked. "
                    "Leave its data out, or save the trials as a table."
                )
            if len(files) > limits.PACKAGE_FILES:
                raise UserError(
                    f"The package would be above the limit of {limits.PACKAGE_FILES:,} files. Leave its pictures out."
                )
            with replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as packed:
                for done, file in enumerate(files):
                    progress.report("Packing", done, len(files))
                    packed.write(file, file.relative_to(self._folder).as_posix())


def _write_files(
    workspace: Workspace, contents: Contents, included: Included, *, copy: Workspace, folder: Path, progress: Progress
) -> Results:
    table = Table(contents.columns, [])
    manifest = _manifest(workspace, contents, included)
    source = manifest.plan.source
    files = [] if source.lacks_documents else list(contents.documents)
    if manifest.has_data and not source.lacks_pictures:
        files += contents.pictures
    quotations = _quotations(workspace, contents.documents if source.lacks_documents else [])
    manifest = quotations.blanked_record(manifest).but(has_attachments=bool(files))
    if manifest.has_data:
        table, roles = contents.data()
        table = Table(
            table.columns, [withholding.row_without_quotations(row, contents, quotations) for row in table.rows]
        )
        manifest = manifest.model_copy(update={"data_roles": roles, "data_is_the_sample": True})
    save_text(folder / names.MANIFEST, manifest.model_dump_json(indent=1))
    _write_items(workspace, contents, manifest, quotations=quotations, path=folder / names.ITEMS, progress=progress)
    if files:
        with (folder / names.ATTACHMENTS).open("w+b") as attachments:
            attachments.writelines(as_lines(workspace, files))
            attachments.seek(0)
            add_lines(copy, attachments, progress)
    copied = copy.runs.begin(manifest.name, manifest.plan.model_dump_json())
    with (folder / names.ITEMS).open("rb") as lines:
        load_run(copy, copied, manifest, map(ItemRecord.model_validate_json, lines), progress)
    dataset = _add_data(copy, manifest, table, progress)
    ladders = _add_ladders(workspace, copy, contents, has_data=manifest.has_data, quotations=quotations)
    design = design_of(manifest, dataset, ladders)
    _, *beside = write_experiment(copy, manifest.name, design, folder / names.EXPERIMENT, all_columns=True)
    if not manifest.has_data:
        for file in beside:
            if file.parent == folder:  # documents have a folder of their own
                file.unlink()
    export_trials(copy, copied, folder / "trials.csv", None, progress)

    progress.report("Writing the report")
    results = results_of_run(copy, copied)
    wide = wide_table(copy, results)
    write_table(folder / "wide.csv", [entry.name for entry in wide.entries], wide.rows)
    tables = {"trials.csv": codebook.of_trials(manifest.plan), "wide.csv": wide.entries}
    codebook.write_codebook(folder / "codebook.csv", tables)
    save_text(folder / "analysis.R", r_script(results))
    if registration := manifest.plan.registration:
        write_word(plan_paper(manifest.name, manifest.plan, registration), [], folder / "plan.docx")
    save_text(folder / "versions.txt", _versions())
    guide = jinja2.Template(paths.resource("package_readme.txt").read_text(encoding="utf-8"), trim_blocks=True)
    save_text(folder / "README.txt", guide.render(manifest=manifest, contents=contents) + "\n")
    return results


def _quotations(workspace: Workspace, left_out: Sequence[AttachedFile]) -> Quotations:
    return Quotations([workspace.attachments.text(file.digest) for file in left_out if file.size is not None])


def _manifest(workspace: Workspace, contents: Contents, included: Included) -> Manifest:
    with_data = included.data
    pictures = contents.pictures if with_data else []
    id = contents.run
    run = workspace.runs.get(id)
    plan = withholding.impersonal_plan(contents.plan)
    items = len(workspace.runs.items(id))
    withheld = {
        "columns": contents.columns,
        "is_left_out": plan.source.is_left_out or not with_data,
        "lacks_unasked": run.state != "done" and len(contents.asked) < items,
        "lacks_pictures": bool(pictures) and not (included.pictures and are_at_hand(pictures)),
        "lacks_documents": bool(contents.documents) and not (included.documents and are_at_hand(contents.documents)),
    }
    plan = plan.but(source=plan.source.model_copy(update=withheld))
    return Manifest(
        format=names.FORMAT,
        version=__version__,
        mark=secrets.token_hex(8),
        name=run.name,
        created=run.created,
        state=run.state,
        spent=run.spent,
        calls=run.calls,
        notes=[withholding.impersonal_note(note) for note in run.notes],
        plan=plan,
        panels=[withholding.impersonal_panel(panel) for panel in workspace.panels.all(id)],
        items=items,
        has_data=with_data and contents.rows > 0,
        data_roles=plan.source.roles,
        public_set=contents.public_set,
    )


def _write_items(
    workspace: Workspace,
    contents: Contents,
    manifest: Manifest,
    *,
    quotations: Quotations,
    path: Path,
    progress: Progress,
) -> None:
    records = RunRecords(workspace.connection).items(contents.run)
    items = withholding.shared_items(records, contents, with_texts=not manifest.plan.source.is_left_out)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for done, item in enumerate(items):
            progress.report("Copying the trials", done, manifest.items)
            file.write(withholding.item_without_quotations(item, contents, quotations).model_dump_json() + "\n")


def _add_data(copy: Workspace, manifest: Manifest, table: Table, progress: Progress) -> int:
    """Without rows it still names the columns' roles, for whoever gets the data elsewhere."""
    plan = manifest.plan
    about = {"catalogue": manifest.public_set} if manifest.public_set and not manifest.has_data else {}
    return copy.datasets.add_table(plan.source.name, table, manifest.data_roles, plan.task, progress, **about)


def _add_ladders(
    workspace: Workspace, copy: Workspace, contents: Contents, *, has_data: bool, quotations: Quotations
) -> dict[int, int]:
    """With the wordings of the items that were asked. Gives each one's id in the copy, under its own."""
    asked = set(contents.asked_ids() if has_data else ())
    ladders = {}
    for id in ladder_ids(contents.plan):
        cells = [quotations.blanked_record(cell) for cell in workspace.ladders.cells(id) if cell.item in asked]
        ladders[id] = copy.ladders.add_cells("Ladder", Ladder(), cells)
    return ladders


def _versions() -> str:
    lines = [f"Tonebench {__version__}", f"Python {platform.python_version()} on {platform.system()}"]
    lines += (f"{name} {metadata.version(name)}" for name in _LIBRARIES)
    return "\n".join(["This package was saved with:", *lines, ""])
