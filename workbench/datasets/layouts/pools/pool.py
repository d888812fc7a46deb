"""Several result files as one table of trials."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.datasets import SCORE_PREFIX, Table, TrialLayout, UnclearTable
from workbench.datasets.formats.allowance import Allowance, check_row_count, check_size
from workbench.datasets.layouts.pools import variant_names
from workbench.datasets.layouts.pools.item_matches import match_items
from workbench.datasets.layouts.pools.runs import drop_shared_replies, runs_of
from workbench.datasets.layouts.results.columns import holds_scores, places_by_name, places_of
from workbench.datasets.layouts.results.reader import read_result_file
from workbench.datasets.layouts.results.result_file import OnlyTotals, ResultFile, ResultLayout, distinct_cells
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import count, listing

_TELLS_ROWS_APART = ("item", "model", "repeat", "turn", "group", "wording")
_COUNTS_REPEATS = ("epoch", "run", "seed", "trial", "sample")


@dataclass(frozen=True, slots=True)
class Pool:
    """The trials of all the files. The table's warnings tell how they were put together."""

    name: str
    table: Table
    layout: TrialLayout  # the user's, in the names of this table
    tools: Sequence[ResultLayout]  # none for plain tables
    runs: Sequence[str] = ()  # row for row, the name of its run, if the files are several runs of the same variants


def pool_files(paths: Sequence[Path], layout: TrialLayout, progress: Progress, *, keeps_models: bool) -> Pool:
    """Unless it `keeps_models`, files that differ only in their model become variants that are named after it."""
    files, notes = _read_all(paths, layout, progress)
    tools = list(dict.fromkeys(file.tool for file in files if file.tool))
    aliases: dict[str, str] = {}
    for tool in tools:
        aliases.update(tool.aliases)
    layout = replace(layout, columns={role: aliases.get(name, name) for role, name in layout.columns.items()})
    for file in files:
        _check_columns(file, layout, is_alone=len(files) == 1)
    item = layout.column("item")
    if len(files) > 1:
        notes += match_items(files, item)
    if not layout.factors:
        notes += _name_variants(files, layout, keeps_models)
    notes += _respell(files, layout)
    if len(files) > 1:
        _check_shared_items(files, layout)
        notes += drop_shared_replies(files, layout)
        files = [file for file in files if file.table.rows]
        notes += _number_runs(files, layout)
    for tool in tools:
        notes += tool.notes_on([file for file in files if file.tool is tool])
    table = _joined(files, layout) if len(files) > 1 else files[0].table
    name = paths[0].name if len(paths) == 1 else f"{paths[0].name} and {count(len(paths) - 1, 'more file')}"
    return Pool(name, replace(table, warnings=notes), layout, tools, runs_of(files, layout))


def _read_all(paths: Sequence[Path], layout: TrialLayout, progress: Progress) -> tuple[list[ResultFile], list[str]]:
    files: dict[int, ResultFile] = {}
    notes = []
    totals = []
    size = 0
    for path in paths:
        try:
            file = read_result_file(path, layout, progress)
        except OnlyTotals as error:
            totals.append(error)
            notes.append(f"Left out {path.name}, which has no score for each item.")
            continue
        if len(paths) == 1:
            return [file], list(file.table.warnings)
        original = files.setdefault(_fingerprint(file), file)
        if original is not file:
            notes.append(f"{path.name} is a copy of {original.path.name}, so it counts once.")
            continue
        notes += [f"{path.name}: {warning}" for warning in file.table.warnings]
        size += sum(map(len, itertools.chain.from_iterable(file.table.rows)))
        check_size(size)
        check_row_count(sum(len(kept.table.rows) for kept in files.values()))
    if not files:
        raise totals[0]
    return list(files.values()), notes


def _fingerprint(file: ResultFile) -> int:
    """The same for the same trials, in any order of rows and columns."""
    columns = [column.casefold() for column in file.table.columns]
    rows = Counter[int]()
    for row in file.table.rows:
        rows[hash(frozenset(pair for pair in zip(columns, row, strict=True) if pair[1]))] += 1
    return hash((file.task, frozenset(file.settings.items()), frozenset(rows.items())))


def _check_columns(file: ResultFile, layout: TrialLayout, *, is_alone: bool) -> None:
    """A table may do without variants, unless it has items several times, which may be for want of them."""
    columns = file.table.columns
    try:
        places = places_of(columns, layout, needs_variant=False)
        if "variant" in places or file.tool:
            return
        keys = [*map(layout.column, _TELLS_ROWS_APART), *_COUNTS_REPEATS]
        has_repeats = len(set(zip(*map(file.cells, keys), strict=True))) < len(file.table.rows)
        if has_repeats and (is_alone or len(columns) > len(places)):
            places_of(columns, layout)
    except UnclearTable as problem:
        if is_alone:
            raise
        raise UnclearTable(f"{file.path.name}: {problem}", columns) from problem


def _name_variants(files: Sequence[ResultFile], layout: TrialLayout, keeps_models: bool) -> list[str]:
    item = layout.column("item")
    variant = layout.column("variant")
    of_tools = [] if "variant" in layout.columns else files
    labelled = [file for file in of_tools if file.tool and file.tool.labels_are_prompts]
    labels = distinct_cells(labelled, variant)
    short = variant_names.short_labels(labels)
    for file in labelled:
        file.put(variant, [short[label] for label in file.cells(variant)])
    unnamed = [file for file in files if file.place(variant) is None]
    if len(labels) == 1 and len(labelled) > 1:  # one prompt, which may have been edited between the runs
        first, *others = (variant_names.prompts_of(file, item) for file in labelled)
        if any(variant_names.differ_in_prompts(first, other) for other in others):
            unnamed += labelled
    if not unnamed:
        return []
    names = variant_names.names_for(unnamed, item)
    models = [variant_names.model_of(file) for file in unnamed]
    distinct_models = len(set(map(variant_names.spelling_key, models)))
    is_by_model = all(models) and 1 < distinct_models == len(set(zip(names, models, strict=True)))
    notes = []
    if is_by_model and keeps_models:
        names = [unnamed[0].task or "All files"] * len(unnamed)
    elif is_by_model:
        if names != models:
            notes.append(f"Each variant had another model ({listing(dict.fromkeys(models))}), which may be the cause.")
        for file in unnamed:
            file.put("model", [""] * len(file.table.rows))
    for file, name in zip(unnamed, names, strict=True):
        file.put(variant, [name] * len(file.table.rows))
    return notes


def _respell(files: Sequence[ResultFile], layout: TrialLayout) -> list[str]:
    """Capitals can be the very thing that was tested, so names stay apart where their prompts differ."""
    variant = layout.column("variant")

    def prompts_with(name: str) -> list[tuple[str, str]]:
        found = []
        for file in files:
            pairs = variant_names.prompts_of(file, layout.column("item"))
            found += [pair for pair, own in zip(pairs, file.cells(variant), strict=True) if own == name]
        return found

    def differ(first: str, second: str) -> bool:
        is_a_template = "{{" in first
        return is_a_template or variant_names.differ_in_prompts(prompts_with(first), prompts_with(second))

    notes = variant_names.one_spelling(files, variant, differ)
    if layout.column("model").casefold() != variant.casefold():
        notes += variant_names.one_spelling(files, layout.column("model"), lambda first, second: False)
    return notes


def _check_shared_items(files: Sequence[ResultFile], layout: TrialLayout) -> None:
    variants: dict[str, set[str]] = {}
    for file in files:
        for item, variant in zip(file.cells(layout.column("item")), file.cells(layout.column("variant")), strict=True):
            variants.setdefault(item, set()).add(variant)
    if len(set().union(*variants.values())) > 1 and all(len(found) == 1 for found in variants.values()):
        raise UserError(
            "The files have no item in common, so their variants cannot be compared. "
            "Give files about the same items, or name another column as the item."
        )


def _number_runs(files: Sequence[ResultFile], layout: TrialLayout) -> list[str]:
    """Trials that an earlier file has too are further repeats."""
    runs = Counter[tuple[str, ...]]()
    pooled = []
    for file in files:
        keys = list(zip(*(file.cells(layout.column(role)) for role in ("item", "variant", "model")), strict=True))
        if any(key in runs for key in keys):
            pooled.append(file.path.name)
            repeats = zip(file.cells(layout.column("repeat")), keys, strict=True)
            file.put(layout.column("repeat"), [f"{repeat} of run {runs[key] + 1}" for repeat, key in repeats])
        runs.update(set(keys))
    if not pooled:
        return []
    return [f"Pooled as further runs of the same variants: {listing(pooled)}. An item's scores are averaged."]


def _joined(files: Sequence[ResultFile], layout: TrialLayout) -> Table:
    """The measures that every file has come first, so that one of them is the main one."""
    spelt: dict[str, str] = {}
    for file in files:
        for column in file.table.columns:
            spelt.setdefault(column.strip().casefold(), column)
    allowance = Allowance.of(*(file.path for file in files))
    allowance.check_shape(sum(len(file.table.rows) for file in files), len(spelt))
    places = [places_by_name(file.table.columns) for file in files]
    everywhere = set(spelt).intersection(*places)
    shared = [column for name, column in spelt.items() if name in everywhere]
    if "score" not in layout.columns and not any(holds_scores(column) for column in shared):
        measures = [column.removeprefix(SCORE_PREFIX) for column in spelt.values() if holds_scores(column)]
        raise UserError(f"No measure is in all the files, so they cannot be compared. They have {listing(measures)}.")
    columns = list(dict.fromkeys([*shared, *spelt.values()]))
    rows = []
    for file, own in zip(files, places, strict=True):
        order = [own.get(column.strip().casefold()) for column in columns]
        for row in file.table.rows:
            rows.append(["" if place is None else row[place] for place in order])
    return Table(columns, rows)
