"""The samples that lm-evaluation-harness logs, with one line for each document and filter."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from workbench.datasets import DatasetError, Table
from workbench.datasets.layouts.file_layout import SourceFile, unpacked
from workbench.datasets.layouts.results.result_file import OnlyTotals, ResultFile, ResultLayout, ToolTrial
from workbench.system.text.phrases import listing

_FILE_NAME = re.compile(r"samples_(?P<task>.+?)(?:_(?P<started>\d{4}-\d\d-\d\dT[\d.-]*\d))?\.json.*")
_TELLING = {"filter", "resps", "filtered_resps", "doc_hash", "metrics"}
_OUR_FIELDS = ("variant", "model", "repeat", "group")  # that someone may have added
_KNOWN = {"doc_id", "doc", "target", "arguments", "prompt_hash", "target_hash", "bypass", *_TELLING, *_OUR_FIELDS}
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|true|false|nan", re.IGNORECASE)
_RENAMED = {"perplexity": "log-likelihood"}  # that is what a sample holds; only the total is a perplexity


class Harness(ResultLayout):
    """Each metric of each filter becomes a measure. Its file of totals is refused, with the name of the right one."""

    aliases = {"doc_id": "item", "doc_hash": "item"}

    def from_document(self, source: SourceFile, document: Mapping[str, Any]) -> None:
        results = document.get("results")
        if not isinstance(results, dict) or not results or not all(isinstance(task, dict) for task in results.values()):
            return
        has_metrics = any("," in name or name == "alias" for name in itertools.chain(*results.values()))
        if has_metrics or document.keys() & {"configs", "versions", "n-shot"}:
            stem = source.path.stem
            started = stem.removeprefix("results_") if stem.startswith("results_") else "DATE"
            raise OnlyTotals(
                "It holds only the totals of a run of lm-evaluation-harness, and no score for each item. Give the "
                f"file samples_{next(iter(results))}_{started}.jsonl instead. "
                "The harness writes it when run with --log_samples."
            )

    def from_table(self, source: SourceFile, table: Table) -> ResultFile | None:
        if "doc_id" not in table.columns or _TELLING.isdisjoint(table.columns):
            return None
        records = source.records_of(table)
        trials: dict[tuple[object, ...], ToolTrial] = {}
        unlisted = _unlisted_metrics(table)
        seen = Counter[tuple[object, ...]]()
        contents = {}
        pooled: dict[str, None] = {}
        has_rounds = len(set(map(_whose, records))) < len(records)
        for number, record in enumerate(records, 1):
            if "doc_id" not in record:
                raise DatasetError(f"Entry {number:,} has no doc_id. Correct or remove it.")
            whose = _whose(record)
            seen[whose] += 1
            # Early releases do not name the filter: they go through the documents once for each.
            filter = record.get("filter", f"filter {seen[whose]}" if has_rounds else "none")
            seen[whose, filter] += 1
            key = whose, seen[whose, filter]
            listed = unpacked(record.get("metrics", ""))
            metrics = [str(name) for name in listed if name != "bypass"] if isinstance(listed, list) else unlisted
            if key not in trials:
                trials[key] = _trial(record, metrics, source.path)
                contents[record["doc_id"]] = _content(record)
            for metric in metrics:
                value = record.get(metric)
                if value is None or not value.startswith(("[", "{")):
                    name = _RENAMED.get(metric, metric)
                    trials[key].scores[name if filter == "none" else f"{name} ({filter})"] = value
                else:
                    pooled[f"“{metric}”"] = None
        warnings = list(table.warnings)
        if pooled:
            warnings.append(f"Left out {listing(pooled)}, for which the harness gives no single score to an item.")
        file = self.file_of(source, list(trials.values()), warnings)
        file.contents = contents
        if named := _FILE_NAME.fullmatch(source.path.name):
            file.task, file.started = named["task"], named["started"] or ""
        return file


def _whose(record: Mapping[str, str]) -> tuple[str | None, ...]:
    return tuple(record.get(name) for name in ("doc_id", "doc_hash", *_OUR_FIELDS))


def _unlisted_metrics(table: Table) -> list[str]:
    """Early releases do not say which fields are metrics. They are those that hold numbers, or lists of them."""
    metrics = []
    for place, name in enumerate(table.columns):
        if name not in _KNOWN and any(
            _NUMBER.fullmatch(row[place]) or row[place].startswith("[") for row in table.rows
        ):
            metrics.append(name)
    return metrics


def _content(record: Mapping[str, str]) -> str:
    return json.dumps(unpacked(record["doc"]), sort_keys=True) if "doc" in record else record.get("doc_hash", "")


def _trial(record: Mapping[str, str], metrics: list[str], path: Path) -> ToolTrial:
    cells: dict[str, object] = {name: record.get(name) for name in (*_OUR_FIELDS, "target")}
    folder = path.absolute().parent.name
    if "model" not in record and "__" in folder.strip("_"):  # the harness names the folder after the model
        cells["model"] = folder.replace("__", "/")
    cells["prompt"] = _first_text(unpacked(record.get("arguments", "")))
    match unpacked(record.get("resps", "")):
        case [[str(reply), *_]]:  # a choice among options has likelihoods here, and no reply
            cells["response"] = reply
    document = unpacked(record.get("doc", ""))
    data = dict(document) if isinstance(document, dict) else {}
    data |= {name: cell for name, cell in record.items() if name not in _KNOWN and name not in metrics}
    return ToolTrial(record["doc_id"], {}, cells, data=data)


def _first_text(value: object) -> str | None:
    """The first argument of the first request is the prompt, however a release nests it."""
    while isinstance(value, dict | list) and value:
        value = next(iter(value.values())) if isinstance(value, dict) else value[0]
    return value if isinstance(value, str) and value else None
