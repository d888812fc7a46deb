"""Finds out whether a file is a log of conversations, by what it holds, and reads it as items."""

import codecs
import itertools
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from workbench.datasets.formats.allowance import check_column_count, check_row_count
from workbench.datasets.formats.compression import DAMAGED, opened, unpacked_name
from workbench.datasets.formats.json_rows import cell_text, records_in
from workbench.datasets.layouts.chats.items import items_of
from workbench.datasets.layouts.chats.log import SAMPLE, Cells, ChatLayout, Log, column_named
from workbench.datasets.layouts.chats.sources.exports import ChatGptExport, ClaudeExport
from workbench.datasets.layouts.chats.sources.message_lists import MessageLists
from workbench.datasets.layouts.chats.sources.message_rows import MessageRows
from workbench.datasets.layouts.chats.sources.open_telemetry import OpenTelemetry
from workbench.datasets.layouts.chats.sources.traces import Langfuse, LangSmith
from workbench.datasets.layouts.chats.sources.transcripts import Transcripts
from workbench.datasets.layouts.chats.vocabulary import SPEAKER_KEYS, THREAD_COLUMNS
from workbench.datasets.layouts.file_layout import SourceFile, found_in_table
from workbench.datasets.omissions import Omissions
from workbench.datasets.pictures.album import Album
from workbench.datasets.reader import read_text
from workbench.datasets.roles.stored_columns import stored_columns
from workbench.datasets.spool import SpooledRows
from workbench.datasets.streams import HEAD, Irregular, delimited_records, json_values
from workbench.datasets.table import DatasetError, PastLimit, ReadOptions, Table

# The more particular come first.
_OF_PROGRAMS: list[type[ChatLayout]] = [ChatGptExport, ClaudeExport, OpenTelemetry, LangSmith, Langfuse]
_OF_COLUMNS: list[type[ChatLayout]] = [MessageLists, MessageRows, Transcripts]
_IN_AN_EXPORT = re.compile(r"(?:[^/]+/)?conversations(?:-\d+)?\.jsonl?")
_SIGNS = re.compile(
    r"role|speaker|sender|author|\"from|mapping|chat_messages|gen_ai|llm\.|run_type|(?:trace|session)_?id"
    r"|customer|human|assistant|agent",
    re.IGNORECASE,
)
_OF_A_MESSAGE = {"role", "from"}
_OF_ONE_CHAT = {"mapping", "chat_messages", "resourceSpans"}


class LogReader:
    """Reads one file. Each method gives None if it is no log."""

    def __init__(self, source: SourceFile, options: ReadOptions, album: Album) -> None:
        self._source = source
        self._options = options
        self._album = album

    def from_export(self) -> Table | None:
        """For the archive that ChatGPT or Claude sends."""
        if not zipfile.is_zipfile(self._source.path):
            return None
        try:
            archive = zipfile.ZipFile(self._source.path)
        except zipfile.BadZipFile:
            return None
        with archive:
            names = sorted(filter(_IN_AN_EXPORT.fullmatch, archive.namelist()))
            if not names:
                return None
            self._source.allowance.check_bytes(sum(archive.getinfo(name).file_size for name in names))
            try:
                table = self._spooled(self._records(self._packed_values(archive, names)))
            except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError) as error:
                raise DatasetError("The archive is damaged, or has a password. Download it again.") from error
        found = self.from_table(table)
        if found is None:
            raise DatasetError(f"{names[0]} in it holds no conversations that Tonebench can read.")
        return found

    def from_stream(self) -> Table | None:
        """For JSON, and for a long CSV file. None also means that a full reader has to try."""
        if self._options.log.messages == "":
            return None
        try:
            with opened(self._source.path) as file:
                head = file.read(HEAD)
                text = codecs.decode(head, json.detect_encoding(head), "ignore")
                if not _SIGNS.search(text):
                    return None
                if text.lstrip().startswith(("{", "[")) and self._options.separator is None:
                    file.seek(0)
                    return self._from_records(self._records(json_values(file, head, self._source.allowance)))
            return self._from_long_sheet(head) if len(head) == HEAD else None
        except (Irregular, RecursionError, *DAMAGED):
            return None

    def from_table(self, table: Table) -> Table | None:
        omissions = Omissions()
        log = self._log_in(table, omissions)
        if log is None:
            return None
        items = items_of(log, self._options, omissions, self._source.progress)
        assert items.log
        items.log = replace(items.log, columns=table.columns)
        return replace(items, warnings=table.warnings + items.warnings, used=table.used, sheets=table.sheets)

    def _log_in(self, table: Table, omissions: Omissions) -> Log | None:
        choices = self._options.log
        if choices.messages == "" or "history" in stored_columns(table):
            return None
        kinds = _OF_COLUMNS if choices.speaker else _OF_PROGRAMS + _OF_COLUMNS
        layouts = [kind(self._options, self._album, omissions) for kind in kinds]
        return found_in_table(layouts, self._source, table)

    def _from_records(self, records: Iterator[Cells]) -> Table | None:
        first = list(itertools.islice(records, SAMPLE))
        if not self._looks_like_a_log(self._spooled(first)):
            return None
        return self.from_table(self._spooled(itertools.chain(first, records)))

    def _from_long_sheet(self, head: bytes) -> Table | None:
        start = self._first_rows(head)
        if start is None:
            return None
        # Its first rows may all be the customers' opening messages.
        is_so_headed = column_named(start.columns, THREAD_COLUMNS) and column_named(start.columns, SPEAKER_KEYS)
        if not is_so_headed and not self._looks_like_a_log(start):
            return None
        whole = self._spooled(delimited_records(self._source.path, start))
        return self.from_table(replace(whole, used=start.used, warnings=start.warnings))

    def _first_rows(self, head: bytes) -> Table | None:
        source = self._source
        lines = head.split(b"\n")[:-1]
        quotes = head.count(b'"', 0, head.rfind(b"\n"))
        while lines and quotes % 2:  # the last cell goes on
            quotes -= lines.pop().count(b'"')
        suffix = unpacked_name(source.path).suffix.lower()
        try:
            return read_text(
                b"\n".join(lines), self._options, source.allowance, suffix=suffix, progress=source.progress
            )
        except DatasetError:
            return None

    def _looks_like_a_log(self, start: Table) -> bool:
        try:
            return bool(start.rows) and self._log_in(start, Omissions()) is not None
        except PastLimit:
            raise
        except DatasetError:
            return False  # a column that the user named may come later

    def _packed_values(self, archive: zipfile.ZipFile, names: list[str]) -> Iterator[Any]:
        for name in names:
            with archive.open(name) as file:
                head = file.read(4)
                file.seek(0)
                yield from json_values(file, head, self._source.allowance)

    def _records(self, values: Iterator[Any]) -> Iterator[Cells]:
        first = list(itertools.islice(values, 2))
        if len(first) == 1 and isinstance(first[0], dict):
            first = self._records_of_document(first[0])
        for value in itertools.chain(first, values):
            fields = value if isinstance(value, dict) else {"messages": value}
            if isinstance(value, list) and not any(isinstance(entry, dict) for entry in value):
                raise Irregular("It is a grid of cells.")
            yield {cell_text(key): cell_text(cell) for key, cell in fields.items()}

    def _records_of_document(self, document: dict[str, Any]) -> list[Any]:
        """It is one conversation, or it holds a list of them."""
        if document.keys() & _OF_ONE_CHAT:
            return [document]
        if len(document) > 1 and all(map(_lists_messages, document.values())):
            return [{"id": key, "messages": messages} for key, messages in document.items()]
        records = records_in(document, self._source.allowance, [])
        messages = [record for record in records if isinstance(record, dict) and record.keys() & _OF_A_MESSAGE]
        is_one_chat = bool(messages) and not column_named(messages[0], THREAD_COLUMNS)
        has_its_tools = {"messages", "tools"} <= document.keys()
        return [document] if is_one_chat or has_its_tools else records

    def _spooled(self, records: Iterable[Cells]) -> Table:
        rows = SpooledRows()
        for record in records:
            rows.add(record)
            if len(rows) % 500 == 0:
                self._source.progress.report(f"Reading {self._source.path.name}")
                check_row_count(len(rows))
            check_column_count(len(rows.columns))
        return Table(rows.columns, rows)


def _lists_messages(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and bool(first.keys() & _OF_A_MESSAGE)
