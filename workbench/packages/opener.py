"""Brings a package into a workspace, as a run to look at and a design to launch.

Its experiment file is not read here, since that could name any file on this computer as its data.
"""

import contextlib
import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from workbench.datasets import Table
from workbench.datasets.formats.allowance import check_cells, check_row_count
from workbench.datasets.public_sets import catalogue
from workbench.experiments.design import designs
from workbench.experiments.design.worksheets import Worksheet, add_worksheet, worksheet_of
from workbench.experiments.files.ladder_files import import_ladder
from workbench.experiments.plan import Plan, plan_of, save_plan
from workbench.experiments.plan.freeze import check_measures
from workbench.packages import manifest as names
from workbench.packages.archive import Archive, opened_archive
from workbench.packages.attachments import add_lines
from workbench.packages.manifest import Manifest, design_of, ladder_ids, with_ladders
from workbench.packages.records import load_run
from workbench.runs.results import AnotherQuestion, Results, results_of_run, results_of_runs
from workbench.store import Workspace
from workbench.store.runs.records import ItemRecord, RunRecords
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import listing, shorten, unused_name

_NO_DATA = 0  # the id of no dataset
_NO_LADDER = -1
_ROW = TypeAdapter(dict[str, str])


@dataclass(frozen=True, slots=True)
class Opened:
    """What became of a package in the workspace."""

    run: int
    has_data: bool


def is_package(path: Path) -> bool:
    return path.suffix.lower() == names.SUFFIX


def open_package(workspace: Workspace, path: Path, progress: Progress) -> Opened:
    """It makes no call. A package that is already in the workspace is not added again."""
    with opened_archive(path) as archive:
        manifest = _manifest(archive, path)
        for _ in archive.check_every_file():
            progress.report("Checking the package")
        run = _opened_before(workspace, manifest) or _add(workspace, archive, manifest, progress)
    return Opened(run, manifest.has_data)


def results_of_package(path: Path, progress: Progress, asked: AnotherQuestion | None = None) -> Results:
    """Without keeping anything."""
    with _passing_workspace() as workspace:
        return results_of_run(workspace, open_package(workspace, path, progress).run, asked)


def results_of_packages(paths: Sequence[Path], progress: Progress) -> Results:
    """Their runs pooled, without keeping anything."""
    with _passing_workspace() as workspace:
        return results_of_runs(workspace, [open_package(workspace, path, progress).run for path in paths], progress)


@contextlib.contextmanager
def _passing_workspace() -> Iterator[Workspace]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Workspace(Path(folder, "package.tonebench")) as workspace,
    ):
        yield workspace


def design_for_another_model(workspace: Workspace, run: int) -> int:
    """The package's design with no model chosen, or beside its first model if it compares models."""
    plan = plan_of(workspace.runs.get(run))
    entry = designs(workspace).get(plan.design)
    design = entry.body.but(models=entry.body.models[:1] if plan.compares_models else [])
    hint = "Tick the model to run this experiment on. Nothing is sent until you try or launch it."
    if plan.judge:
        hint += f" Its judge is {plan.judge.model} at {plan.judge.address}; you can choose another under Measures."
    if plan.partner_model:
        hint += f" The user is played by {plan.partner_model.model} at {plan.partner_model.address}; see Variants."
    hint = f"{worksheet_of(workspace, entry.id).hint} {hint}".strip()
    sheet = Worksheet(design=design, hint=hint, wants_a_model=True)
    return add_worksheet(workspace, f"{entry.name} (on another model)", sheet)


def _manifest(archive: Archive, path: Path) -> Manifest:
    """With no key's name or variable, which are the sender's, and no price, which could defeat a budget."""
    document = json.loads(archive.read(names.MANIFEST, limits.PACKAGE_ITEM_BYTES))
    if isinstance(document, dict) and isinstance(document.get("format"), int) and document["format"] > names.FORMAT:
        raise UserError(f"{path.name} was saved by a newer Tonebench. Update Tonebench to open it.")
    manifest = Manifest.model_validate(document)
    plan = manifest.plan
    if manifest.format == 1:  # late: the migrations load sqlite-utils
        from workbench.store.migrations.earlier_limits import with_todays_digests
        from workbench.store.migrations.question_field import upgraded_plan

        plan = Plan.model_validate(with_todays_digests(upgraded_plan(plan.model_dump(mode="json"))))
    plan = plan.with_models(lambda model: model.model_copy(update={"key_name": None, "key_env": None, "price": None}))
    if not (plan.variants and plan.models and plan.items > 0) or plan.source.ladders.keys() != set(ladder_ids(plan)):
        raise ValueError("The plan is incomplete.")
    if plan.partner and not plan.partner.model:
        raise ValueError("The partner has no model.")
    try:
        check_measures(plan)
    except UserError as error:
        raise ValueError(str(error)) from error
    public_set = manifest.public_set if manifest.public_set in catalogue() else None
    return manifest.model_copy(update={"plan": plan.but(prompt_versions={}), "public_set": public_set})


def _opened_before(workspace: Workspace, manifest: Manifest) -> int | None:
    for run in workspace.runs.all():
        plan = plan_of(run)
        if plan.package == manifest.mark and designs(workspace).find(plan.design):
            return run.id
    return None


def _add(workspace: Workspace, archive: Archive, manifest: Manifest, progress: Progress) -> int:
    name = unused_name(shorten(manifest.name, 120) or "Untitled", [run.name for run in workspace.runs.all()])
    with contextlib.ExitStack() as undo:
        run = workspace.runs.begin(name, manifest.plan.model_dump_json())
        undo.callback(RunRecords(workspace.connection).discard, run)
        items = map(ItemRecord.model_validate_json, archive.lines(names.ITEMS, limits.PACKAGE_BYTES))
        load_run(workspace, run, manifest, items, progress)
        if manifest.has_attachments:
            add_lines(workspace, archive.lines(names.ATTACHMENTS, limits.PACKAGE_BYTES), progress)
        for document in manifest.plan.documents:
            (workspace.attachments.find(document.digest) or b"").decode()  # it raises if that is no text
        _check_results(workspace, run)
        dataset = _add_data(workspace, archive, manifest, progress, undo) if manifest.has_data else None
        ladders = _add_ladders(workspace, archive, manifest, dataset, progress) if dataset else {}
        design = add_worksheet(workspace, name, _worksheet(manifest, dataset, ladders))
        save_plan(workspace, run, _at_home(manifest, dataset, ladders).but(design=design))
        workspace.runs.show(run)
        undo.pop_all()
    return run


def _check_results(workspace: Workspace, run: int) -> None:
    try:
        results_of_run(workspace, run)
    except (LookupError, TypeError, ArithmeticError, AssertionError) as error:
        raise ValueError("The records cannot be analysed.") from error


def _add_data(
    workspace: Workspace, archive: Archive, manifest: Manifest, progress: Progress, undo: contextlib.ExitStack
) -> int:
    source = manifest.plan.source
    rows: list[list[str]] = []
    table = Table([], rows)
    for number, line in enumerate(archive.lines(names.DATA, limits.PACKAGE_BYTES), 1):
        progress.check()
        check_row_count(number)
        cells = _ROW.validate_json(line)
        table.columns = table.columns or list(cells)
        if list(cells) != table.columns:
            raise ValueError("The rows have different columns.")
        rows.append(list(cells.values()))
        check_cells(table.rows[-1], number)
    roles = manifest.data_roles
    if not table.rows or not set(roles.columns()) <= set(table.columns):
        raise ValueError("The data lacks a column.")
    known = {entry.id for entry in workspace.datasets.all()}
    about = {"credit": source.credit, "written_by": source.written_by}
    dataset = workspace.datasets.add_table(source.name, table, roles, manifest.plan.task, progress, **about)
    if dataset not in known:
        undo.callback(workspace.datasets.delete, dataset)
    return dataset


def _add_ladders(
    workspace: Workspace, archive: Archive, manifest: Manifest, dataset: int, progress: Progress
) -> dict[int, int]:
    """Gives each one's id here, under its id in the plan."""
    added = {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for number, id in enumerate(ladder_ids(manifest.plan), 1):
            file = Path(folder, names.ladder_file(number))
            file.write_bytes(archive.read(file.name, limits.DATASET_BYTES))
            if file.stat().st_size:  # it is empty if the author had deleted it
                added[id] = import_ladder(workspace, file, dataset, progress)
    return added


def _worksheet(manifest: Manifest, dataset: int | None, ladders: dict[int, int]) -> Worksheet:
    """Without the variants whose ladder is missing, since they would all send the same prompt."""
    plan = manifest.plan
    design = design_of(manifest, dataset, ladders)
    hints = [] if dataset else [f"The package came without its data, {plan.source.name}, so choose that first."]
    if plan.source.lacks_documents:
        documents = listing(document.name for document in plan.documents)
        hints.append(f"The package came without {documents}. Attach your own copy in place of each to run it.")
    if plan.source.lacks_pictures:
        hints.append("The package came without its pictures. Import the data with its pictures to run it.")
    if len(ladders) < len(plan.source.ladders):
        hints.append("It has no ladder, so build one under Studies, in Tone, and choose its levels under Variants.")
        kept = [
            variant
            for variant, own in zip(design.variants, plan.variants, strict=True)
            if variant.ladder or not own.ladder
        ]
        design = design.but(variants=kept, order=[])
    return Worksheet(design=design, hint=" ".join(hints))


def _at_home(manifest: Manifest, dataset: int | None, ladders: dict[int, int]) -> Plan:
    """The plan with this workspace's ids, since the sender's would point to the user's own data and ladders."""
    plan = manifest.plan
    ids = {old: ladders.get(old, _NO_LADDER * number) for number, old in enumerate(ladder_ids(plan), 1)}
    stamps = {ids[old]: stamp for old, stamp in plan.source.ladders.items()}
    source = plan.source.model_copy(update={"id": dataset or _NO_DATA, "ladders": stamps})
    return plan.but(source=source, variants=with_ladders(plan, ids), last_try=None, package=manifest.mark)
