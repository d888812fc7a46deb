"""Pictures and the texts of documents. Each is kept once, however many items, prompts and runs use it."""

import contextlib
import functools
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from workbench.chat import Enclosures, Image, Message
from workbench.chat.parts import digest_of
from workbench.store.file.connection import Connection, StoreError

# In a stored prompt, this stands for a document's text. Both signs are of Unicode's private use.
_MARK_OPENS = "\ue000"
_MARK = re.compile(f"{_MARK_OPENS}([0-9a-f]{{32}})\ue001")
_ANY_DIGEST = re.compile("[0-9a-f]{32}(?![0-9a-f])")
_DIGEST_OF_A_PICTURE = re.compile(r"digest\W[\Wnrt]*([0-9a-f]{32})")  # in JSON, escaped or not; much quicker to find
_WITH_PICTURES = (("dataset_rows", "cells"), ("run_items", "enclosures"), ("run_items", "cells"))


class Attachments:
    """They are known by the digest of their content."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.text = functools.lru_cache(maxsize=16)(self._text)

    def add(self, content: bytes) -> str:
        digest = digest_of(content)
        with self._connection.writing() as db:
            db.table("attachments").insert({"digest": digest, "content": content}, ignore=True)
        return digest

    def find(self, digest: str) -> bytes | None:
        with self._connection.reading() as db:
            row = db.execute("SELECT content FROM attachments WHERE digest = ?", [digest]).fetchone()
        return bytes(row[0]) if row else None

    def size(self, digest: str) -> int | None:
        with self._connection.reading() as db:
            row = db.execute("SELECT length(content) FROM attachments WHERE digest = ?", [digest]).fetchone()
        return int(row[0]) if row else None

    def filled(self, enclosures: Enclosures) -> Enclosures:
        """With the bytes of its pictures."""
        if not enclosures.all_pictures:
            return enclosures
        history = []
        for message in enclosures.history:
            parts = [self._with_data(part) if isinstance(part, Image) else part for part in message.parts]
            history.append(Message(message.role, tuple(parts)))
        return replace(enclosures, history=tuple(history), pictures=tuple(map(self._with_data, enclosures.pictures)))

    def folded(self, prompt: str, documents: Iterable[str]) -> str:
        """With a mark in place of the text of each of these documents, which are given by their digests."""
        for digest in documents:
            prompt = prompt.replace(self.text(digest), f"{_MARK_OPENS}{digest}\ue001")
        return prompt

    def unfolded(self, prompt: str) -> str:
        """As it is sent."""
        if _MARK_OPENS not in prompt:
            return prompt
        return _MARK.sub(self._text_of_mark, prompt)

    def _text_of_mark(self, mark: re.Match[str]) -> str:
        try:
            return self.text(mark[1])
        except StoreError:
            return "[A document that is not in this workspace]"

    def _text(self, digest: str) -> str:
        content = self.find(digest)
        if content is None:
            raise StoreError("A document of this experiment is not in the workspace. Attach it again, and launch anew.")
        return content.decode()

    def _with_data(self, picture: Image) -> Image:
        content = self.find(picture.digest)
        if content is None:
            raise StoreError(f"The picture {picture.name} is not in the workspace. Import the data with its pictures.")
        return replace(picture, data=content)


def without_documents(stored_prompt: str) -> str:
    return _MARK.sub("", stored_prompt)


def with_documents_named(stored_prompt: str, names: Mapping[str, str]) -> str:
    """For people to read. `names` has each document's, under its digest."""
    return _MARK.sub(lambda mark: f"[Document: {names.get(mark[1], 'not named')}]", stored_prompt)


def unused_attachments(db: sqlite3.Connection) -> set[str]:
    """The digests of those that nothing in the workspace names, whether in use or in the bin."""
    unused = {digest for (digest,) in db.execute("SELECT digest FROM attachments")}
    if not unused:
        return unused
    for query, pattern in _references(db):
        with contextlib.closing(db.execute(query)) as rows:
            while unused and (row := rows.fetchone()):
                unused.difference_update(pattern.findall(row[0]))
    return unused


def _references(db: sqlite3.Connection) -> Iterator[tuple[str, re.Pattern[str]]]:
    """Queries for texts, each with what finds the digests in them.

    The records of every table are read, so that a new kind of record cannot be forgotten.
    """
    sql = (
        "SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns "
        "WHERE tables.type = 'table' AND columns.name IN ('body', 'worksheet')"
    )
    for table, column in db.execute(sql).fetchall():
        yield f"SELECT {column} FROM {table}", _ANY_DIGEST
    for table, column in _WITH_PICTURES:
        yield f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL", _DIGEST_OF_A_PICTURE
