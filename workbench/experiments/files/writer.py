"""A design as an experiment file that someone else can run."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from workbench.datasets import Roles
from workbench.datasets.pictures.saved import folder_beside, pictures_named
from workbench.experiments.design import ChosenModel, Design, Variant
from workbench.experiments.design.settings import Settings
from workbench.experiments.files.document_files import save_documents
from workbench.experiments.files.ladder_files import LADDER_COLUMNS, ladder_rows
from workbench.experiments.plan.freeze import make_plan
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.experiments.plan.used_columns import used_columns
from workbench.providers import Model
from workbench.store import Dataset, Entry, Workspace
from workbench.system import Progress, UserError
from workbench.system.safe_writes import replacing, save_bytes, save_text
from workbench.system.text.phrases import distinct_names


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, style="|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def write_experiment(
    workspace: Workspace, name: str, design: Design, path: Path, *, all_columns: bool = False
) -> list[Path]:
    """Unless the data is a public set, it is written beside the file. Gives the files that were written.

    It is for sharing, so the columns that the experiment has no use for stay behind, unless `all_columns`.
    """
    design = design.followed(workspace)
    written = [path]
    document: dict[str, Any] = {"name": name, "task": design.task}
    if entry := workspace.datasets.find(design.dataset):
        dataset = entry.body
        source: dict[str, str | None] = {"catalogue": dataset.catalogue}
        if not dataset.catalogue:
            written.append(data := path.with_name(f"{path.stem} data.jsonl"))
            source = {"file": data.name, "messages": None}  # its rows are items already
            columns = dataset.columns if all_columns else (_columns_in_use(workspace, design) or dataset.columns)
            places = [dataset.columns.index(column) for column in columns]
            rows = ([row[place] for place in places] for row in workspace.datasets.rows(entry.id))
            _write_lines(data, columns, rows)
            written += _write_pictures(workspace, entry, folder_beside(data))
        document["dataset"] = source | _roles(dataset.roles)
    elif design.wanted_set:
        document["dataset"] = {"catalogue": design.wanted_set}
    files = {}
    ladders = dict.fromkeys(variant.ladder for variant in design.variants if variant.ladder)
    for number, id in enumerate(ladders, 1):
        written.append(ladder := path.with_name(f"{path.stem} ladder {number}.jsonl"))
        files[id] = ladder.name
        _write_lines(ladder, LADDER_COLUMNS, ladder_rows(workspace.ladders.cells(id)))
    names = distinct_names(variant.name for variant in design.variants)
    document["variants"] = [
        {"name": own_name} | _keys_of(variant, files) for variant, own_name in zip(design.variants, names, strict=True)
    ]
    models = [model.model_dump(exclude_defaults=True, exclude={"key_name"}) for model in design.called]
    document["models"] = models[: len(design.models)]
    if design.called_judge:
        document["judge"] = models[len(design.models)]
    document |= design.model_dump(
        mode="json", include=set(Settings.model_fields) - {"documents"}, exclude_defaults=True
    )
    if design.partner:
        document["partner"] = {"turns": design.partner.turns} | ({"model": models[-1]} if design.partner.model else {})
    if design.documents:
        texts = save_documents(workspace, design.documents, path.with_name(f"{path.stem} documents"))
        document["documents"] = [text.relative_to(path.parent).as_posix() for text in texts]
        written += filter(Path.exists, texts)
    if design.improve:
        document["improve"] = design.improve.model_dump(exclude_defaults=True, exclude={"writer": {"key_name"}})
    if design.trim:
        document["trim"] = {"split": design.trim.split} | design.trim.model_dump(exclude_defaults=True)
    if design.measures:
        document["measures"] = [
            {"name": measure.name, "kind": measure.kind} | measure.model_dump(mode="json", exclude_defaults=True)
            for measure in design.measures
        ]
    save_text(path, yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000))
    return written


def _write_pictures(workspace: Workspace, entry: Entry[Dataset], folder: Path) -> list[Path]:
    """Gives the folder, if the data has any."""
    dataset = entry.body
    places = [dataset.columns.index(column) for column in dataset.roles.enclosures()]
    if not places:
        return []
    written = []
    for digest, name in pictures_named(row[place] for row in workspace.datasets.rows(entry.id) for place in places):
        if content := workspace.attachments.find(digest):
            save_bytes(folder / name, content)
            written = [folder]
    return written


def _columns_in_use(workspace: Workspace, design: Design) -> list[str]:
    """None can be named for a design that is too incomplete to run, even on some model."""
    any_model = ChosenModel(model=Model(model="any"))
    whole = design.but(models=design.models or [any_model], judge=design.judge or any_model)
    try:
        return used_columns(make_plan(whole, usable_items_of(workspace, whole, Progress())))
    except UserError:
        return []


def _roles(roles: Roles) -> dict[str, Any]:
    """In a file, a cluster that is left out is guessed, and one that is null is none."""
    unsaid = {"independent"} if roles.labels else {"independent", "labels"}
    unsaid |= {"history"} if roles.history is None else set()
    if roles.cluster is None and not roles.independent:
        unsaid.add("cluster")
    return roles.model_dump(mode="json", exclude=unsaid)


def _keys_of(variant: Variant, ladder_files: Mapping[int, str]) -> dict[str, Any]:
    keys = _wordings(variant)
    keys |= variant.model_dump(
        include={"factors", "values", "follow_up", "manner", "recorded", "translated_by"}, exclude_defaults=True
    )
    keys |= variant.options.model_dump(mode="json", exclude_defaults=True)
    if variant.ladder:
        keys |= {"ladder": ladder_files[variant.ladder], "level": variant.level, "padded": variant.padded}
    return keys


def _wordings(variant: Variant) -> dict[str, Any]:
    first = variant.template
    shared = first.model_dump(exclude={"user"}, exclude_defaults=True)
    if not variant.other_wordings:
        return {"template": first.user} | shared
    wordings = [
        wording.user if wording.system == first.system else {"template": wording.user, "system": wording.system}
        for wording in variant.wordings
    ]
    return {"wordings": wordings} | shared


def _write_lines(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False) + "\n" for row in rows)
