"""A log of Inspect's, which holds one task run on one model."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from workbench.datasets.formats.json_rows import cell_text
from workbench.datasets.layouts.results.eval_archive import header_in, samples_in
from workbench.datasets.layouts.results.result_file import (
    OnlyTotals,
    ResultFile,
    Tool,
    ToolTrial,
    check_trials,
    table_of,
)
from workbench.system.progress import Progress

ARCHIVE_SUFFIX = ".eval"
_FINISHES = {"max_tokens": "length", "model_length": "length", "content_filter": "refused"}

Entry = TypeVar("Entry")
_Entries = Annotated[list[Entry], Field(fail_fast=True)]  # else a million wrong entries make a million errors


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Content(_Part):
    type: str = "text"
    text: str = ""


class _Message(_Part):
    role: str = "user"
    content: str | _Entries[_Content] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.type == "text")
        return self.content or ""


class _Choice(_Part):
    message: _Message = _Message()
    stop_reason: str | None = None


class _Output(_Part):
    completion: str | None = None
    choices: _Entries[_Choice] = []
    error: Any = None


class _Score(_Part):
    value: Any = None


class _Sample(_Part):
    id: str
    epoch: int = 1
    input: str | _Entries[_Message] = ""
    choices: _Entries[str] | None = None
    target: Any = None
    messages: _Entries[_Message] = []
    output: _Output | None = None
    scores: dict[str, _Score] | None = None
    score: _Score | None = None  # in the first version of the format
    metadata: dict[str, Any] | None = None
    error: Any = None

    @property
    def question(self) -> str:
        return self.input if isinstance(self.input, str) else _text_of(self.input)


class _Evaluation(_Part):
    task: str = ""
    model: str = ""
    task_args: dict[str, Any] | None = None
    solver: str | None = None
    solver_args: dict[str, Any] | None = None


class _Header(_Part):
    status: str = "started"
    eval: _Evaluation


def from_document(path: Path, document: Mapping[str, Any]) -> ResultFile | None:
    if not isinstance(document.get("eval"), dict):
        return None
    samples = document.get("samples")
    if not isinstance(samples, list):
        samples = []
    check_trials(path, len(samples))
    return _read(path, _Header.model_validate(document), samples)


def from_archive(path: Path, progress: Progress) -> ResultFile:
    return _read(path, _Header.model_validate(header_in(path)), samples_in(path, progress))


def _read(path: Path, header: _Header, documents: Iterable[Any]) -> ResultFile:
    trials = []
    contents = {}
    for document in documents:
        sample = _Sample.model_validate(document)
        trials.append(_trial(sample, header.eval.model))
        contents[sample.id] = "\n".join([sample.question, *sorted(sample.choices or [])])
    if not trials:
        raise OnlyTotals("This log of Inspect's holds no samples. Give the log of a run that ended and kept them.")
    trials.sort(key=lambda trial: (len(trial.item), trial.item, str(trial.cells["repeat"])))  # they end in any order
    warnings = []
    if header.status != "success":
        warnings.append(f"Inspect did not finish this run (its status is “{header.status}”), so items may be missing.")
    evaluation = header.eval
    given = {"solver": evaluation.solver, **(evaluation.solver_args or {}), **(evaluation.task_args or {})}
    return ResultFile(
        path,
        table_of(path, trials, warnings),
        Tool.INSPECT,
        task=cell_text(evaluation.task),
        settings={name: cell_text(value) for name, value in given.items() if value is not None},
        contents=contents,
        aliases={"id": "item", "epoch": "repeat"},
    )


def _trial(sample: _Sample, model: str) -> ToolTrial:
    output = sample.output or _Output()
    choice = output.choices[0] if output.choices else _Choice()
    sent = list(itertools.takewhile(lambda message: message.role != "assistant", sample.messages))
    cells = {
        "model": model,
        "repeat": sample.epoch,
        "question": sample.question,
        "target": sample.target,
        "prompt": _text_of(sent) or None,
        "response": output.completion or (choice.message.text if output.choices else None),
        "finish": _FINISHES.get(choice.stop_reason or "", choice.stop_reason),
    }
    errored = bool(sample.error or output.error)
    return ToolTrial(sample.id, _scores(sample), cells, data=sample.metadata or {}, errored=errored)


def _scores(sample: _Sample) -> dict[str, object]:
    """A scorer may give several values, each under a name."""
    scores: dict[str, object] = {}
    if sample.score and not sample.scores:
        scores["Score"] = sample.score.value
    for scorer, score in (sample.scores or {}).items():
        if isinstance(score.value, dict):
            for name, value in score.value.items():
                scores[f"{name} ({scorer})"] = value
        else:
            scores[scorer] = score.value
    return scores


def _text_of(messages: Sequence[_Message]) -> str:
    return "\n\n".join(message.text for message in messages)
