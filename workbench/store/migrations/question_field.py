"""A step of format 3. Until then, a template could call the item's text `prompt` as well as `question`."""

import json
from typing import Any

from sqlite_utils import Database

from workbench.datasets.cells import field_name
from workbench.prompts.syntax import with_field_renamed

_FREE_TASKS = ("judge", "open")  # in these, the name stood for the item's text even beside a column of that name
_SOURCES = ("user", "system", "follow_up")  # the keys that hold a template's text


def upgrade(db: Database) -> None:
    columns = {id: dataset["columns"] for id, dataset in _bodies(db, "datasets").items()}
    for id, plan in _bodies(db, "runs").items():
        _save(db, "runs", id, upgraded_plan(plan))
    for id, search in _bodies(db, "searches").items():
        if _meant_the_question(search["plan"]["task"], search["plan"]["source"]["columns"]):
            _save(db, "searches", id, _renamed(search))

    designs = _bodies(db, "experiments")
    renamed_links: set[int] = set()
    keeping = {}
    for id, design in designs.items():
        if _meant_the_question(design["task"], columns.get(design["dataset"], [])):
            _save(db, "experiments", id, _renamed_experiment(design))
            renamed_links.update(variant["link"] for variant in design["variants"])
        else:
            keeping[id] = design

    # A saved prompt belongs to no dataset. It goes by the designs that use it, and else by all of the data.
    may_be_a_column = any(_has_the_column(names) for names in columns.values())
    for id, template in _bodies(db, "templates").items():
        if id in renamed_links or not may_be_a_column:
            _rename_saved_prompt(db, id, template, keeping)
    if not may_be_a_column:
        _rename_in_ladders(db)


def upgraded_plan(plan: dict[str, Any]) -> dict[str, Any]:
    """Of a workspace or of a package. The prompts that a run sends are stored beside its plan, and stay."""
    if _meant_the_question(plan["task"], plan["source"]["columns"]):
        return _renamed_experiment(plan)
    return plan


def _meant_the_question(task: str, columns: list[str]) -> bool:
    return task in _FREE_TASKS or not _has_the_column(columns)


def _has_the_column(columns: list[str]) -> bool:
    return "prompt" in map(field_name, columns)


def _renamed_experiment(experiment: dict[str, Any]) -> dict[str, Any]:
    renamed: dict[str, Any] = _renamed(experiment)
    if renamed != experiment and renamed.get("registration"):
        renamed["registration"]["says_prompt"] = True
    return renamed


def _rename_saved_prompt(db: Database, id: int, template: dict[str, Any], keeping: dict[int, Any]) -> None:
    """A design in `keeping` means the column, so it no longer follows a prompt that changes."""
    for version, body in _bodies(db, "template_versions", f"template = {id}").items():
        _save(db, "template_versions", version, _renamed(body))
    if _renamed(template) == template:
        return
    _save(db, "templates", id, _renamed(template))
    for design_id, design in keeping.items():
        for variant in design["variants"]:
            if variant["link"] == id:
                variant.update(link=None, template=template)
                _save(db, "experiments", design_id, design)


def _rename_in_ladders(db: Database) -> None:
    """The rungs of a template's ladder are templates too."""
    for id, ladder in _bodies(db, "ladders").items():
        if not ladder["template"]:
            continue
        _save(db, "ladders", id, _renamed(ladder))
        for row, cell in _bodies(db, "ladder_cells", f"ladder = {id}").items():
            _save(db, "ladder_cells", row, _renamed(cell, keys=("text",)))


def _renamed(value: Any, keys: tuple[str, ...] = _SOURCES) -> Any:
    if isinstance(value, list):
        return [_renamed(entry, keys) for entry in value]
    if not isinstance(value, dict):
        return value
    renamed = {}
    for key, entry in value.items():
        if key in keys and isinstance(entry, str):
            renamed[key] = with_field_renamed(entry, "prompt", "question")
        else:
            renamed[key] = _renamed(entry, keys)
    return renamed


def _bodies(db: Database, table: str, where: str = "body != ''") -> dict[int, Any]:
    return {id: json.loads(body) for id, body in db.execute(f"SELECT rowid, body FROM {table} WHERE {where}")}


def _save(db: Database, table: str, id: int, body: object) -> None:
    db.execute(f"UPDATE {table} SET body = ? WHERE rowid = ?", [json.dumps(body), id])
