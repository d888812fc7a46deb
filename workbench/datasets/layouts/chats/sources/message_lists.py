"""A row for each conversation, with its messages as JSON in one column.

That is OpenAI's JSONL, Anthropic's requests, ShareGPT, and any sheet with such a cell.
"""

import re
from collections.abc import Iterator

from workbench.chat import Role
from workbench.datasets.cells import turns_in
from workbench.datasets.layouts.chats.log import (
    Cells,
    Chat,
    ChatLayout,
    Line,
    Log,
    column_named,
    records_of,
    sample_cells,
    without,
)
from workbench.datasets.layouts.chats.messages import UNREADABLE, MessageReader
from workbench.datasets.layouts.chats.repeats import without_repeats
from workbench.datasets.layouts.chats.requests import (
    QUESTION_KEYS,
    SYSTEM_KEYS,
    LoggedRequest,
    request_in,
    with_question,
    with_system,
)
from workbench.datasets.layouts.chats.tools import TOOL_KEYS, tools_cell
from workbench.datasets.layouts.chats.values import metadata_cells, object_in
from workbench.datasets.layouts.chats.vocabulary import (
    CONVERSATION_COLUMNS,
    CUSTOMER_COLUMNS,
    HISTORY_COLUMNS,
    THREAD_COLUMNS,
    is_expected,
    role_of,
)
from workbench.datasets.layouts.file_layout import SourceFile
from workbench.datasets.roles.column_names import USUAL, plain
from workbench.datasets.table import LogOptions, Table

_Q = r"""\\{0,7}["']"""  # a quotation mark of JSON, of JSON inside JSON, or of Python
_LIST_OF_OBJECTS = re.compile(rf"""\A"?(?:\[[\s\[]*\{{|\[\s*[\[(]\s*{_Q}|\{{.*?:\s*\[\s*\{{)""", re.DOTALL)
_SPEAKER = re.compile(rf"{_Q}(?:role|from|who|(?:speaker|sender|author)\w*){_Q}\s*:", re.IGNORECASE)
_WORDS = re.compile(rf"{_Q}(?:content|value|text|message|body|parts|utterance|said){_Q}\s*:", re.IGNORECASE)
_A_USER = re.compile(rf"{_Q}(?:user|human|customer|HumanMessage){_Q}", re.IGNORECASE)
_AN_ANSWERER = re.compile(rf"{_Q}(?:assistant|agent|bot|gpt|ai){_Q}", re.IGNORECASE)
_REPLY_COLUMNS = ("recordedreply", "response", "output", "outputs", "completion", "reply", "assistant")
_ID_COLUMNS = (*THREAD_COLUMNS, "id", "customid", "uuid", "questionid")
_LOOKED_AT = 20_000  # characters of a cell


class MessageLists(ChatLayout):
    """Columns beside the messages may give the system message, the tools, the last question and the reply."""

    def from_table(self, source: SourceFile, table: Table) -> Log | None:
        cells = sample_cells(table)
        column = self._column(table, cells)
        if column is None:
            return None
        others = [name for name in table.columns if name != column and cells[name]]
        short = [name for name in others if max(map(len, cells[name])) < 200]
        thread = self.choices.conversation
        thread = table.named(thread) if thread else column_named(short, _ID_COLUMNS)
        used = LogOptions(messages=column, conversation=thread, question=self._question_column(table, cells, column))
        chats = self._chats(table, used, others)
        is_by_call = thread and len(set(cells[thread])) < len(cells[thread]) and not any(map(is_expected, others))
        return Log("messages in JSON", without_repeats(chats, within_threads=True) if is_by_call else chats, used)

    def _column(self, table: Table, cells: dict[str, list[str]]) -> str | None:
        given = self.choices.messages or self.choices.history
        if given:
            column = table.named(given)
            return column if self.choices.history or any(map(_LIST_OF_OBJECTS.match, cells[column])) else None
        candidates = [column for column in table.columns if _holds_messages(column, cells[column])]
        if self.choices.question:
            return self.choices.question if self.choices.question in candidates else None
        named = column_named(candidates, (*CONVERSATION_COLUMNS, *USUAL["question"], *HISTORY_COLUMNS))
        if named or column_named(table.columns, USUAL["question"]):
            return named  # beside a question, other messages are examples or somebody's answers
        return max(candidates, key=lambda column: bool(_A_USER.search(cells[column][0])), default=None)

    def _question_column(self, table: Table, cells: dict[str, list[str]], messages: str) -> str | None:
        if self.choices.question and self.choices.question != messages:
            return table.named(self.choices.question)
        texts = [name for name in table.columns if cells[name] and not _LIST_OF_OBJECTS.match(cells[name][0])]
        return column_named([name for name in texts if name != messages], QUESTION_KEYS)

    def _chats(self, table: Table, used: LogOptions, others: list[str]) -> Iterator[Chat]:
        reader = MessageReader(self.album, self.omissions)
        system = column_named(others, SYSTEM_KEYS)
        reply = column_named(others, _REPLY_COLUMNS)
        tools = column_named(others, TOOL_KEYS) if self.options.tools is None else self.options.tools
        tools = tools and table.named(tools)
        customer = column_named(others, CUSTOMER_COLUMNS)
        is_history = bool(self.choices.history) or plain(used.messages or "") in HISTORY_COLUMNS
        for record in records_of(table):
            request = _request(record, used.messages or "", reader)
            question = record.get(used.question or "", "")
            if is_history and question.strip():
                lines = [*request.lines, reader.line("user", question)]
            else:
                lines = with_question(request.lines, question, reader)
            lines = with_system(lines, record.get(system or ""), reader)
            read = [used.messages, used.conversation, used.question, system, tools]
            if reply and lines and role_of(lines[-1].speaker) is not Role.ASSISTANT:
                lines += reader.reply(record[reply])
                read += [] if reply in self.choices.kept else [reply]
            own_tools = tools_cell(record[tools]) if tools else request.tools
            for line in lines:
                if not role_of(line.speaker) and line.speaker == record.get(customer or "", "").strip():
                    line.speaker = "Customer"
            metadata = object_in(record.get("metadata"))
            cells = metadata_cells(metadata) | without(record, *read, "metadata" if metadata else None)
            yield Chat(record.get(used.conversation or "", ""), lines, cells, own_tools)


def _request(record: Cells, column: str, reader: MessageReader) -> LoggedRequest:
    if not record[column].strip():
        return LoggedRequest([])
    return request_in(record[column], reader) or LoggedRequest([Line("user", [], UNREADABLE)])


def _holds_messages(column: str, cells: list[str]) -> bool:
    starts = [cell[:_LOOKED_AT] for cell in cells]
    if plain(column) in CONVERSATION_COLUMNS + HISTORY_COLUMNS:
        telling = _SPEAKER if plain(column) in {"comments", "contents", "history"} else _LIST_OF_OBJECTS
        lists = [cell for cell in starts if _LIST_OF_OBJECTS.match(cell)]
        lists = [cell for cell in lists if _SPEAKER.search(cell) or turns_in(cell) == [cell]]
        return any(telling.search(cell) or _A_USER.search(cell) or cell.startswith("[[") for cell in lists)
    lists = [cell for cell in starts if _LIST_OF_OBJECTS.match(cell) or cell.startswith(('{"role"', "{'role'"))]
    if plain(column) == "turns":
        return any(turns_in(cell) == [cell] for cell in cells if _LIST_OF_OBJECTS.match(cell[:_LOOKED_AT]))
    chats = list(filter(_looks_like_a_chat, lists))
    return bool(chats) and (len(chats) > len(cells) / 2 or plain(column) in USUAL["question"])


def _looks_like_a_chat(cell: str) -> bool:
    if _A_USER.search(cell):
        return bool(_WORDS.search(cell) or _AN_ANSWERER.search(cell))
    return bool(_SPEAKER.search(cell) and _WORDS.search(cell))
