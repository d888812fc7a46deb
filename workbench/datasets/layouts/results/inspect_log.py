"""A log of Inspect's, which holds one task run on one model."""

import contextlib
import copy
import itertools
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import zstandard
from pydantic import BaseModel, ConfigDict, Field

from workbench.datasets import DatasetError
from workbench.datasets.formats.allowance import Allowance
from workbench.datasets.formats.json_rows import cell_text
from workbench.datasets.layouts.file_layout import SourceFile, values_in_document
from workbench.datasets.layouts.results.result_file import OnlyTotals, ResultFile, ResultLayout, ToolTrial
from workbench.system.text.json_text import parse_json

_HEADERS = ("header.json", "_journal/start.json")  # a run that has not ended has only the second
_ZSTANDARD = 93  # a zip method that zipfile knows only from Python 3.14
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, zstandard.ZstdError, EOFError, ValueError, RuntimeError)
_DAMAGED = "It is damaged or cut short, or is not a log of Inspect's. Get it again."
_FINISHES = {"max_tokens": "length", "model_length": "length", "content_filter": "refused"}

Entry = TypeVar("Entry")
_Entries = Annotated[list[Entry], Field(fail_fast=True)]  # else a million wrong entries make a million errors


class _LogPart(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _ContentPart(_LogPart):
    type: str = "text"
    text: str = ""


class _Message(_LogPart):
    role: str = "user"
    content: str | _Entries[_ContentPart] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.type == "text")
        return self.content or ""


class _Choice(_LogPart):
    message: _Message = _Message()
    stop_reason: str | None = None


class _ModelOutput(_LogPart):
    completion: str | None = None
    choices: _Entries[_Choice] = []
    error: Any = None


class _Score(_LogPart):
    value: Any = None


class _Sample(_LogPart):
    id: str
    epoch: int = 1
    input: str | _Entries[_Message] = ""
    choices: _Entries[str] | None = None
    target: Any = None
    messages: _Entries[_Message] = []
    output: _ModelOutput | None = None
    scores: dict[str, _Score] | None = None
    score: _Score | None = None  # in the first version of the format
    metadata: dict[str, Any] | None = None
    error: Any = None

    @property
    def question(self) -> str:
        return self.input if isinstance(self.input, str) else _text_of(self.input)


class _Evaluation(_LogPart):
    task: str = ""
    model: str = ""
    task_args: dict[str, Any] | None = None
    solver: str | None = None
    solver_args: dict[str, Any] | None = None


class _Header(_LogPart):
    status: str = "started"
    eval: _Evaluation


class InspectLog(ResultLayout):
    """A log is one JSON document, or an archive with a document for each sample."""

    suffixes = (".eval",)
    aliases = {"id": "item", "epoch": "repeat"}

    def from_archive(self, source: SourceFile) -> ResultFile:
        return self._read(source, _Header.model_validate(_header_in(source)), _samples_in(source))

    def from_document(self, source: SourceFile, document: Mapping[str, Any]) -> ResultFile | None:
        if not isinstance(document.get("eval"), dict):
            return None
        samples = document.get("samples")
        if not isinstance(samples, list):
            samples = []
        source.check_entries(len(samples))
        return self._read(source, _Header.model_validate(document), samples)

    def _read(self, source: SourceFile, header: _Header, documents: Iterable[Any]) -> ResultFile:
        trials = []
        contents = {}
        for document in documents:
            sample = _Sample.model_validate(document)
            trials.append(_trial(sample, header.eval.model))
            contents[sample.id] = "\n".join([sample.question, *sorted(sample.choices or [])])
        if not trials:
            raise OnlyTotals("This log of Inspect's holds no samples. Give the log of a run that ended and kept them.")
        trials.sort(key=lambda trial: (len(trial.item), trial.item, str(trial.cells["repeat"])))  # they end unsorted
        unfinished = f"Inspect did not finish this run (its status is “{header.status}”), so items may be missing."
        warnings = [] if header.status == "success" else [unfinished]
        given = {"solver": header.eval.solver, **(header.eval.solver_args or {}), **(header.eval.task_args or {})}
        settings = {name: cell_text(value) for name, value in given.items() if value is not None}
        file = self.file_of(source, trials, warnings)
        return replace(file, task=cell_text(header.eval.task), settings=settings, contents=contents)


def _trial(sample: _Sample, model: str) -> ToolTrial:
    output = sample.output or _ModelOutput()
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


def _header_in(source: SourceFile) -> Any:
    with _opened(source) as archive:
        for name in _HEADERS:
            if name in archive.namelist():
                text = _entry_text(archive, archive.getinfo(name), source.allowance)
                source.allowance.check_values(values_in_document(text))
                return parse_json(text)
    raise DatasetError("It is a zip file without the header of an Inspect log. Check that this is the right file.")


def _samples_in(source: SourceFile) -> Iterator[Any]:
    """One at a time, because each holds its whole transcript."""
    values = 0
    with _opened(source) as archive:
        latest = {entry.filename: entry for entry in archive.infolist()}  # a retried sample is written again
        entries = [entry for name, entry in latest.items() if name.startswith("samples/") and not entry.is_dir()]
        source.check_entries(len(entries))
        source.allowance.check_bytes(sum(entry.file_size for entry in entries))
        for done, entry in enumerate(entries):
            source.progress.report(f"Reading {source.path.name}", done, len(entries))
            text = _entry_text(archive, entry, source.allowance)
            values += values_in_document(text)
            source.allowance.check_values(values)
            yield parse_json(text)


@contextlib.contextmanager
def _opened(source: SourceFile) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(source.path) as archive:
            yield archive
    except _DAMAGE as error:
        raise DatasetError(_DAMAGED) from error


def _entry_text(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, allowance: Allowance) -> str:
    """No more is unpacked than the entry declares, so a false size fails its checksum."""
    allowance.check_bytes(entry.file_size)
    if entry.compress_type in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        with archive.open(entry) as file:
            return file.read(entry.file_size).decode()
    if entry.compress_type != _ZSTANDARD:
        raise DatasetError("It is packed in a way that Inspect does not use. Give the log as Inspect wrote it.")
    packed = copy.copy(entry)
    packed.compress_type = zipfile.ZIP_STORED
    packed.file_size = entry.compress_size
    del packed.CRC  # it is that of the unpacked bytes
    with archive.open(packed) as file:
        data = zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True).read(entry.file_size)
    if zlib.crc32(data) != entry.CRC:
        raise DatasetError(_DAMAGED)
    return data.decode()
