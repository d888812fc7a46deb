"""A helpdesk's sheet, with a row for each message."""

import itertools
from array import array
from collections.abc import Iterator
from dataclasses import dataclass

from workbench.chat import Role
from workbench.datasets.layouts.chats import vocabulary
from workbench.datasets.layouts.chats.html_text import without_html
from workbench.datasets.layouts.chats.log import (
    SAMPLE,
    Cells,
    Chat,
    ChatLayout,
    Line,
    Log,
    column_named,
    sample_cells,
    without,
)
from workbench.datasets.layouts.chats.messages import MessageReader
from workbench.datasets.layouts.chats.order import in_order, is_a_moment
from workbench.datasets.layouts.chats.values import by_plain_keys
from workbench.datasets.layouts.chats.vocabulary import (
    SPEAKER_KEYS,
    TEXT_KEYS,
    THREAD_COLUMNS,
    VAGUE_SPEAKER_KEYS,
    role_of,
)
from workbench.datasets.layouts.file_layout import SourceFile
from workbench.datasets.omissions import Omissions
from workbench.datasets.pictures.columns import picture_column, references_in
from workbench.datasets.pictures.preparation import BadPicture
from workbench.datasets.roles.column_names import plain, words_in
from workbench.datasets.roles.guesses import wordiness
from workbench.datasets.table import DatasetError, LogOptions, Table

_TIME_WORDS = {"time", "timestamp", "date", "datetime", "created", "sent", "at", "ts", "when", "datum", "zeit", "fecha"}
_OTHER_TIMES = {"response", "updated", "handle", "wait", "spent", "zone", "due"}
_TOOL_COLUMNS = {"toolcalls", "toolcallid", "functioncall"}
_BOTH_SIDES = {Role.USER, Role.ASSISTANT}
_ROWS_FOR_THREADS = 20_000


@dataclass(frozen=True, slots=True)
class _Columns:
    speaker: str
    text: str
    thread: str | None
    order: list[list[str]]  # the ways to tell when a message was written, the most telling first
    customer: str | None  # names the ticket's customer
    picture: str | None
    has_a_model: bool  # if so, "system" gives it instructions; in a helpdesk it announces events


class MessageRows(ChatLayout):
    """Tickets may interleave, run from the newest message to the oldest, and hold notes that no customer saw."""

    def from_table(self, source: SourceFile, table: Table) -> Log | None:
        choices = self.choices
        cells = sample_cells(table)
        is_asked_for = bool(choices.speaker or choices.conversation)
        speaker = table.named(choices.speaker) if choices.speaker else _speaker_column(cells)
        if speaker is None and is_asked_for and not choices.messages:
            raise DatasetError("No column says who wrote each message. Name it as the `speaker`.")
        if speaker is None or "" in (choices.speaker, choices.conversation):
            return None
        given_text = choices.messages or choices.question
        text = table.named(given_text) if given_text else _text_column(cells, speaker, choices.conversation)
        if text is None:
            return None
        gives_roles = _BOTH_SIDES.issubset(_roles(speaker, cells[speaker]))
        order = _order_columns(cells)
        is_named = is_asked_for or plain(speaker) in SPEAKER_KEYS  # a `label` may say human or AI too
        if choices.conversation:
            thread: str | None = table.named(choices.conversation)
        else:
            others = [column for column in table.columns if column not in (speaker, text) and cells[column]]
            thread = column_named(others, THREAD_COLUMNS)
            if thread and not (gives_roles or is_asked_for or _threads_with_two_speakers(table, speaker, thread)):
                return None
            if thread is None and (is_named or order) and (gives_roles or is_asked_for):
                thread = _likeliest_thread(table, speaker, others)
        has_a_model = any(map(vocabulary.names_a_model, cells[speaker]))
        is_one_chat = gives_roles and has_a_model and plain(speaker) in ("role", "from") and plain(text) in TEXT_KEYS
        if thread is None and not is_one_chat:
            if is_asked_for:
                raise DatasetError("No column ties the messages of a conversation together. Name it as `conversation`.")
            return None
        if choices.question and not gives_roles and not is_asked_for and not choices.customer + choices.agent:
            return None  # the experiment asks about each of these people's texts
        columns = _Columns(
            speaker=speaker,
            text=text,
            thread=thread,
            order=order,
            customer=column_named([column for column in cells if column != speaker], vocabulary.CUSTOMER_COLUMNS),
            picture=picture_column(table, self.album, self.options.attachment),
            has_a_model=has_a_model,
        )
        used = LogOptions(messages=text, conversation=thread, speaker=speaker)
        return Log("a sheet with a row for each message", self._chats(table, columns), used)

    def _chats(self, table: Table, columns: _Columns) -> Iterator[Chat]:
        reader = MessageReader(self.album, self.omissions)
        for id, places in _places_by_thread(table, columns.thread, self.omissions).items():
            records = [dict(zip(table.columns, table.rows[place], strict=True)) for place in places]
            for way in columns.order:
                moments = [" ".join(record[column] for column in way) for record in records]
                if len(set(moments)) > 1:  # or it is the ticket's own date
                    records = in_order(records, moments)
                    break
            customers = {record[columns.customer].strip() for record in records} if columns.customer else set()
            lines = (self._line(record, columns, customers - {""}, reader) for record in records)
            yield Chat(id, list(filter(None, lines)))

    def _line(self, record: Cells, columns: _Columns, customers: set[str], reader: MessageReader) -> Line | None:
        name = record[columns.speaker].strip()
        speaker = vocabulary.role_by_flag(columns.speaker, name) or name
        if not role_of(speaker) and len(customers) == 1 and name in customers:
            speaker = "Customer"
        text = record[columns.text]
        if not columns.has_a_model or text.startswith(("<p", "<div")):  # a model's answer may be about HTML
            text = without_html(text)
        unseen = vocabulary.unseen_kind(record, speaker, text)
        if role_of(speaker) is Role.SYSTEM and not columns.has_a_model:
            unseen = vocabulary.EVENT
        if unseen:
            self.omissions.add(unseen)
            return None
        if not speaker:
            self.omissions.add("row", "with no speaker")
            return None
        line = reader.said(speaker, text.strip(), by_plain_keys(record))
        for reference in references_in(record[columns.picture]) if columns.picture else ():
            try:
                line.parts.append(self.album.add_named(reference))
            except BadPicture as error:
                self.omissions.add("attached file", f"that {error}", reference)
        of_tools = [column for column in record if plain(column) in _TOOL_COLUMNS] if columns.has_a_model else []
        line.cells = without(record, columns.speaker, columns.text, columns.thread, columns.picture, *of_tools)
        return line


def _roles(column: str, cells: list[str]) -> list[Role | None]:
    return [vocabulary.role_by_flag(column, cell) or (role_of(cell) if len(cell) < 60 else None) for cell in cells]


def _speaker_column(cells: dict[str, list[str]]) -> str | None:
    """One that gives roles is better than one that gives names."""
    shares = {}
    for column, texts in cells.items():
        roles = _roles(column, texts)
        if _BOTH_SIDES.issubset(roles):
            shares[column] = (len(roles) - roles.count(None)) / len(roles)
    telling = [column for column, share in shares.items() if share > 0.7]
    filled = [column for column in cells if len(set(cells[column])) > 1 and wordiness(cells[column]) < 5]
    names = (*SPEAKER_KEYS, "name", "user", "username", "authorid", "senderid", "by")
    of_roles = column_named(telling, SPEAKER_KEYS + VAGUE_SPEAKER_KEYS) or next(iter(telling), None)
    by_word = (column for column in filled if words_in(column) & {"author", "sender", "speaker"})
    return of_roles or column_named(filled, names) or next(by_word, None)


def _text_column(cells: dict[str, list[str]], speaker: str, thread: str | None) -> str | None:
    """A ticket's subject or description may be wordy too, but it repeats on each of its rows."""
    words = {column: wordiness(list(set(texts))) for column, texts in cells.items() if column not in (speaker, thread)}
    worded = [column for column in words if words[column] > 0]
    named = column_named([column for column in worded if len(cells[column]) >= len(cells[speaker]) / 2], TEXT_KEYS)
    return named or max(worded, key=lambda column: words[column] * len(set(cells[column])), default=None)


def _likeliest_thread(table: Table, speaker: str, columns: list[str]) -> str | None:
    """The column that makes the most groups of rows with several speakers."""
    unlike_times = [column for column in columns[:20] if not words_in(column) & _TIME_WORDS]
    threads = {column: _threads_with_two_speakers(table, speaker, column) for column in unlike_times}
    best = max(threads, key=threads.__getitem__, default=None)
    rows = min(len(table.rows), _ROWS_FOR_THREADS)
    return best if best and threads[best] > 1 and rows / threads[best] < SAMPLE / 2 else None


def _threads_with_two_speakers(table: Table, speaker: str, column: str) -> int:
    """None count unless they are most."""
    who, which = table.columns.index(speaker), table.columns.index(column)
    firsts: dict[str, str] = {}
    answered = set()
    thread = ""
    for row in itertools.islice(table.rows, _ROWS_FOR_THREADS):
        thread = row[which].strip() or thread
        if firsts.setdefault(thread, row[who]) != row[who]:
            answered.add(thread)
    return len(answered) if len(answered) >= len(firsts) / 2 else 0


def _order_columns(cells: dict[str, list[str]]) -> list[list[str]]:
    sequence = column_named(cells, vocabulary.SEQUENCE_COLUMNS)
    timed = [column for column in cells if words_in(column) & _TIME_WORDS and not words_in(column) & _OTHER_TIMES]
    readable = [column for column in filter(None, (sequence, *timed)) if all(map(is_a_moment, cells[column][:5]))]
    day, hour = column_named(readable, ["date", "datum"]), column_named(readable, ["time", "zeit"])
    return [[day, hour] if day and hour and column in (day, hour) else [column] for column in readable]


def _places_by_thread(table: Table, column: str | None, omissions: Omissions) -> dict[str, "array[int]"]:
    """A sheet may give each ticket's number only on its first row. In any other, a row without one has no place."""
    if column is None:
        return {"": array("l", range(len(table.rows)))}
    which = table.columns.index(column)
    places: dict[str, array[int]] = {}
    unnumbered: dict[str, array[int]] = {}  # by the ticket above them
    thread = ""
    for place, row in enumerate(table.rows):
        thread = row[which].strip() or thread
        (places if row[which].strip() else unnumbered).setdefault(thread, array("l")).append(place)
    numbers_each_once = all(len(own) == 1 for own in places.values())
    for thread, below in unnumbered.items():
        if numbers_each_once and thread:
            places[thread] += below
        else:
            for _ in below:
                omissions.add("row", f"with nothing in “{column}”")
    return places
