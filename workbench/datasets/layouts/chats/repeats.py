"""Finds the conversations that another record of the same log repeats and goes on from."""

import hashlib
from collections.abc import Iterable, Iterator

from workbench.chat import Role, ToolCall
from workbench.datasets.layouts.chats.log import Chat, Line
from workbench.datasets.layouts.chats.vocabulary import role_of
from workbench.datasets.spool import Spool


def without_repeats(chats: Iterable[Chat], *, within_threads: bool) -> Iterator[Chat]:
    """`within_threads` compares only those with the same id."""
    spool = Spool[Chat]()
    endings = set()
    for chat in chats:
        spool.append(chat)
        endings.update(_digests(chat, within_threads)[-1:])
    continued = set()
    for chat in spool:
        continued.update(endings.intersection(_digests(chat, within_threads)[:-1]))
    for chat in spool:
        is_comparable = within_threads or (bool(chat.lines) and role_of(chat.lines[-1].speaker) is Role.ASSISTANT)
        if not is_comparable or continued.isdisjoint(_digests(chat, within_threads)[-1:]):
            yield chat


def _digests(chat: Chat, with_id: bool) -> list[bytes]:
    """Of the conversation up to each line. The system message does not count, since it may hold the time."""
    running = hashlib.blake2b(chat.id.encode(errors="replace") if with_id else b"", digest_size=8)
    digests = []
    for line in chat.lines:
        if role_of(line.speaker) is not Role.SYSTEM and (gist := _gist(line)):
            running.update(f"{role_of(line.speaker)}:{gist}\0".encode(errors="replace"))
            digests.append(running.digest())
    return digests


def _gist(line: Line) -> str:
    """A call's arguments may be spelt in another way when it is repeated."""
    return line.text.strip() + "".join(part.name for part in line.parts if isinstance(part, ToolCall))
