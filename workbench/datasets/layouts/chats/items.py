"""Cuts a log's conversations into items: the customer's message, what came before it, and what the log answered."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from workbench.chat import Role
from workbench.chat.stored import dump_messages, dump_pictures, dump_tool_calls
from workbench.datasets.formats.allowance import check_column_count, check_row_count, check_size
from workbench.datasets.layouts.chats.log import Cells, Chat, Log, column_named
from workbench.datasets.layouts.chats.speakers import Speakers
from workbench.datasets.layouts.chats.turns import Turn, turns_of
from workbench.datasets.layouts.chats.vocabulary import is_expected
from workbench.datasets.omissions import Omissions
from workbench.datasets.roles.column_names import words_in
from workbench.datasets.roles.roles import RECORDED_REPLY, RECORDED_TOOL_CALLS
from workbench.datasets.spool import Spool, SpooledRows
from workbench.datasets.table import DatasetError, LogOptions, LogSummary, ReadOptions, Table
from workbench.system import limits
from workbench.system.progress import Progress

_ITEM, _HISTORY, _PICTURES, _TOOLS = "item", "history", "pictures", "tools"
_NO_ANSWER_WORDS = {"tool", "tools", "arguments", "args", "date", "time", "delivery", "id", "sla", "language", "is"}
_THANKS = {
    "thanks",
    "thank",
    "thx",
    "ty",
    "cheers",
    "bye",
    "goodbye",
    "danke",
    "merci",
    "gracias",
    "grazie",
    "obrigado",
}
_CLOSING_WORDS = _THANKS | set(
    "a again all appreciate awesome brilliant day for good got great have help helps it lot many much nice ok okay "  # noqa: SIM905
    "perfect s so that the very works you your".split()
)


def items_of(log: Log, options: ReadOptions, omissions: Omissions, progress: Progress) -> Table:
    chats = Spool[Chat]()
    speakers = Speakers(options.log)
    for chat in log.chats:
        progress.report("Reading the conversations")
        speakers.add(chat)
        chats.append(chat)
    speakers.settle()
    if not speakers.is_clear and not options.can_ask:
        raise DatasetError(
            f"It does not say who the customer is. Its speakers are {speakers.listed}. In the experiment file, under "
            "`dataset`, give `customer` (a name, or `first` or `second` for whoever writes so), or list your staff as "
            "`agent`. If the rows are no conversations, give `messages: null`."
        )
    cutter = _Cutter(log, options.log, omissions)
    for number, chat in enumerate(chats, 1):
        progress.report("Cutting the conversations", number, len(chats))
        cutter.add(replace(chat, id=chat.id.strip() or str(number)), speakers.roles_in(chat))
    if not cutter.rows and not (options.can_ask and speakers.names):
        causes = " ".join(omissions.sentences)
        raise DatasetError(f"It looks like {log.kind}, but no conversation in it can be used. {causes}".strip())
    table = cutter.table()
    table.warnings += filter(None, [speakers.remark, *omissions.sentences])
    table.log = LogSummary(
        kind=log.kind,
        conversations=cutter.conversations,
        turns=cutter.turns,
        used=log.used,
        speakers=speakers.names,
        staff=speakers.staff,
        is_unclear=not speakers.is_clear,
    )
    return table


class _Cutter:
    def __init__(self, log: Log, choices: LogOptions, omissions: Omissions) -> None:
        self.rows = SpooledRows()
        self.conversations = 0
        self.turns = 0
        self._omissions = omissions
        self._cuts_every_turn = choices.cut == "every"
        # A wording that names the log's own column gets the customer's message.
        named = (column for column in (log.used.question, log.used.messages) if column in choices.kept)
        self._question = next(named, None) or "question"
        thread = log.used.conversation or "conversation"
        self._first = [self._question, RECORDED_REPLY, RECORDED_TOOL_CALLS, _HISTORY, _PICTURES, _TOOLS]
        self._thread = "conversation" if thread in (*self._first, _ITEM) else thread
        self._own = {*self._first, self._thread, _ITEM}
        self._ids: set[int] = set()
        self._size = 0

    def add(self, chat: Chat, roles: dict[str, Role]) -> None:
        if len(chat.lines) > limits.MESSAGES:
            self._omissions.add("conversation", f"above the limit of {limits.MESSAGES:,} messages", chat.id)
            return
        turns = turns_of(chat, roles)
        asked = [place for place, turn in enumerate(turns) if turn.role is Role.USER]
        if not asked:
            flaw = next((turn.flaw for turn in turns if turn.flaw), "in which the customer says nothing")
            self._omissions.add("conversation", flaw, chat.id)
            return
        if len(asked) > 1 and _only_takes_leave(turns, asked[-1]):
            self._omissions.add("last message", "that only gave thanks or took leave, and got no answer", chat.id)
            asked.pop()
        before = len(self.rows)
        shared = chat.cells | _of_the_whole(chat)
        for number, place in enumerate(asked, 1):
            if place == asked[-1]:
                self._add_item(chat, turns, place, number=number, cells=shared)
            elif self._cuts_every_turn:
                earlier = {column: "" if is_expected(column) else cell for column, cell in shared.items()}
                self._add_item(chat, turns, place, number=number, cells=earlier)
        if len(self.rows) > before:
            self.conversations += 1
            self.turns += len(asked)
            self._ids.add(hash(chat.id))

    def _add_item(self, chat: Chat, turns: Sequence[Turn], place: int, *, number: int, cells: Cells) -> None:
        thing = "turn" if self._cuts_every_turn else "conversation"
        if flaw := next((turn.flaw for turn in turns[: place + 1] if turn.flaw), ""):
            self._omissions.add(thing, flaw, chat.id)
            return
        answers = _answers(turns, place)
        question = turns[place].message
        own = {
            _ITEM: f"{chat.id}/{number}" if self._cuts_every_turn else "",
            self._thread: chat.id,
            self._question: question.text,
            RECORDED_REPLY: "\n\n".join(filter(None, (turn.message.text for turn in answers))),
            RECORDED_TOOL_CALLS: dump_tool_calls([call for turn in answers for call in turn.message.tool_calls]),
            _HISTORY: dump_messages([turn.message for turn in turns[:place]]),
            _PICTURES: dump_pictures(question.pictures),
            _TOOLS: chat.tools,
        }
        for turn in (*reversed(answers), turns[place]):
            cells = cells | turn.cells
        row = {f"log_{column}" if column in self._own else column: cell for column, cell in cells.items()}
        row = {column: cell for column, cell in (row | own).items() if cell}
        if any(len(cell.encode()) > limits.CELL_BYTES for cell in row.values()):
            self._omissions.add(thing, f"above the limit of {limits.CELL_BYTES // 10**6} MB", chat.id)
            return
        self.rows.add(row)
        self._size += sum(map(len, row.values()))
        check_size(self._size)
        check_row_count(len(self.rows))
        check_column_count(len(self.rows.columns))

    def table(self) -> Table:
        filled = {*self.rows.columns, self._thread, self._question, _HISTORY}
        others = [column for column in self.rows.columns if column not in self._own]
        id = _ITEM if _ITEM in filled else self._thread
        columns = list(dict.fromkeys([id, *(column for column in self._first if column in filled), self._thread]))
        self.rows.columns = columns + others
        answers = [column for column in others if is_expected(column) and not words_in(column) & _NO_ANSWER_WORDS]
        roles: dict[str, Any] = {
            "id": id,
            "question": self._question,
            "history": _HISTORY,
            "attachment": _PICTURES if _PICTURES in filled else None,
            "tools": _TOOLS if _TOOLS in filled else None,
            "context": column_named(others, ["context"]),
            "target": next(iter(answers), None),  # a log's other columns, such as its status, are never that
            "follow_up": None,
        }
        if self._cuts_every_turn or len(self._ids) < len(self.rows):
            roles["cluster"] = self._thread
        return Table(self.rows.columns, self.rows, roles=roles)


def _answers(turns: Sequence[Turn], asked: int) -> list[Turn]:
    """None count if a part of them could not be read."""
    answers = []
    for turn in turns[asked + 1 :]:
        if turn.role is Role.USER:
            break
        if turn.role is Role.ASSISTANT:
            answers.append(turn)
    return [] if any(turn.flaw for turn in answers) else answers


def _only_takes_leave(turns: Sequence[Turn], place: int) -> bool:
    """The question before such a message is the one that a prompt must answer."""
    message = turns[place].message
    words = re.findall(r"\w+", message.text.casefold())
    is_unanswered = place == len(turns) - 1
    is_a_closing = bool(_THANKS.intersection(words)) and _CLOSING_WORDS.issuperset(words) and "?" not in message.text
    return is_unanswered and is_a_closing and not message.pictures


def _of_the_whole(chat: Chat) -> Cells:
    """A column that has one value in all its rows, such as a ticket's topic, holds for each of its items."""
    values: dict[str, set[str]] = {}
    for line in chat.lines:
        for column, cell in line.cells.items():
            values.setdefault(column, set()).update([cell] if cell.strip() else [])
    return {column: cells.pop() if len(cells) == 1 else "" for column, cells in values.items()}
