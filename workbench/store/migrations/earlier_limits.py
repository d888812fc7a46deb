"""A step of format 3. Until then, a hash spelt "no token limit was given" as a number that went by the model's name.

Hashes cannot be worked out again, so this writes down the number for each model that the workspace knows.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from typing import Any

from sqlite_utils import Database

from workbench.providers import Model
from workbench.system.text.personal_paths import without_folder

_ROOMY = re.compile(r"(?:^|/)(?:o\d|gpt-5(?!.*chat)|gpt-oss)|reasoner|thinking|\br1\b|qwq|gemini-(?:2\.5|3)")
_TABLES_WITH_MODELS = ("models", "experiments", "runs", "searches", "ladders", "studies", "batches")


def upgrade(db: Database) -> None:
    columns = {"model": str, "effort": str, "answering": int, "judging": int}
    filed_limits = db.table("filed_limits").create(columns, pk=("model", "effort"))
    for table in _TABLES_WITH_MODELS:
        for id, stored in db.execute(f"SELECT id, body FROM {table} WHERE body != ''").fetchall():
            body = json.loads(stored)
            for model in _models_in(body):
                row = {"model": model["model"], "effort": model.get("reasoning_effort") or ""}
                limits = {"answering": _spelling(model, 1024), "judging": _spelling(model, 2048)}
                filed_limits.insert(row | limits, replace=True)
            if body.get("registration"):
                db.table(table).update(id, {"body": json.dumps(with_todays_digests(body))})


def with_todays_digests(experiment: dict[str, Any]) -> dict[str, Any]:
    """Of a design or a plan. Its registration's own digests stay, since their hash may have been published."""
    todays = {}
    for model in _models_in(experiment):
        for usual in (1024, 2048):
            todays[_digest(model, model.get("max_tokens") or _spelling(model, usual))] = _digest(
                model, model.get("max_tokens")
            )
    for term in (experiment.get("registration") or {}).get("terms", []):
        term["todays_digest"] = todays.get(term["digest"])
    return experiment


def _spelling(model: dict[str, Any], usual: int) -> int:
    return 8192 if model.get("reasoning_effort") or _ROOMY.search(model["model"].lower()) else usual


def _digest(model: dict[str, Any], limit: int | None) -> str:
    address = Model(model="any", provider=model.get("provider"), base_url=model.get("base_url")).address
    name = without_folder(model["model"])
    facts = [address, name, model["temperature"], limit, model.get("seed"), model.get("reasoning_effort")]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def _models_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for entry in value:
            yield from _models_in(entry)
    elif isinstance(value, dict):
        if isinstance(value.get("model"), str) and "temperature" in value and "base_url" in value:
            yield value
        for entry in value.values():
            yield from _models_in(entry)
