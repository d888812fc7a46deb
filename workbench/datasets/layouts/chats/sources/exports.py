"""What ChatGPT and Claude give a person who exports their data. Both keep the branches that were edited away."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from workbench.chat import Image, Part, Text
from workbench.datasets.layouts.chats.log import Cells, Chat, ChatLayout, Line, Log, records_of
from workbench.datasets.layouts.chats.messages import MessageReader
from workbench.datasets.layouts.chats.values import as_text, list_in, object_in
from workbench.datasets.layouts.file_layout import SourceFile
from workbench.datasets.pictures.preparation import BadPicture, check_picture_size
from workbench.datasets.table import Table

_CITATION = re.compile("\ue200[^\ue200\ue201]*\ue201|【\\d+(?::\\d+)?†[^【】]*】")
_ENTITY = re.compile('\ue200entity\ue202\\["[^"]*",\\s*"([^"]*)"[^\ue200\ue201]*\ue201')
_ASSET = re.compile(r"file[-_][A-Za-z0-9]+")
_SPOKEN = {"text", "multimodal_text", "code"}
_NOT_EXPORTED = "that the export does not hold"


class ChatGptExport(ChatLayout):
    """A tree of nodes for each conversation. Its pictures are in the archive, or beside the unpacked file."""

    def from_table(self, source: SourceFile, table: Table) -> Log | None:
        if "mapping" not in table.columns or not {"current_node", "title", "create_time"} & set(table.columns):
            return None
        if not any('"message"' in row[table.columns.index("mapping")] for row in table.rows[:20]):
            return None
        return Log("an export from ChatGPT", self._chats(source.path, table))

    def _chats(self, path: Path, table: Table) -> Iterator[Chat]:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                entries = _by_asset(archive.namelist())
                for record in records_of(table):
                    yield self._chat(record, lambda asset: self._packed(archive, entries[asset]))
            return
        files = _by_asset([file.name for file in path.parent.glob("file[-_]*")])
        for record in records_of(table):
            yield self._chat(record, lambda asset: self.album.add_named(files[asset]))

    def _packed(self, archive: zipfile.ZipFile, name: str) -> Image:
        check_picture_size(archive.getinfo(name).file_size)
        try:
            return self.album.add(Path(name).name, archive.read(name))
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise BadPicture("is damaged") from error

    def _chat(self, record: Cells, picture_of: Callable[[str], Image]) -> Chat:
        nodes = {key: object_in(node) for key, node in object_in(record["mapping"]).items()}
        leaf = record.get("current_node", "")
        if leaf not in nodes:
            leaf = max(reversed(nodes), key=lambda key: _written(nodes[key]), default="")
        lines = []
        for node in _branch(nodes, leaf, "parent"):
            message = object_in(node.get("message"))
            if _is_shown(message):
                lines.append(Line(message["author"]["role"], self._parts(message["content"], picture_of)))
        id = record.get("conversation_id") or record.get("id", "")
        return Chat(id, lines, {"title": record.get("title", "")})

    def _parts(self, content: dict[str, Any], picture_of: Callable[[str], Image]) -> list[Part]:
        parts: list[Part] = []
        for part in list_in(content.get("parts")) or [content]:
            fields = part if isinstance(part, dict) else {"text": part}
            text = _CITATION.sub("", _ENTITY.sub(r"\1", as_text(fields.get("text"))))
            if text.strip():
                parts.append(Text(text))
            elif fields.get("content_type") == "image_asset_pointer":
                try:
                    parts.append(picture_of(as_text(fields.get("asset_pointer")).rpartition("/")[2]))
                except KeyError:
                    self.omissions.add("picture", _NOT_EXPORTED)
                except BadPicture as error:
                    self.omissions.add("picture", f"that {error}")
        return parts


class ClaudeExport(ChatLayout):
    """A list of messages for each conversation. It has the text of attached files, but no pictures."""

    def from_table(self, source: SourceFile, table: Table) -> Log | None:
        if "chat_messages" not in table.columns or "uuid" not in table.columns:
            return None
        return Log("an export from Claude", map(self._chat, records_of(table)))

    def _chat(self, record: Cells) -> Chat:
        reader = MessageReader(self.album, self.omissions)
        messages = [object_in(message) for message in list_in(record["chat_messages"])]
        by_id = {as_text(message.get("uuid")): message for message in messages}
        if any(as_text(message.get("parent_message_uuid") or "-") in by_id for message in messages):
            latest = max(reversed(by_id), key=lambda key: as_text(by_id[key].get("created_at")))
            leaf = record.get("current_leaf_message_uuid", "")
            messages = _branch(by_id, leaf if leaf in by_id else latest, "parent_message_uuid")
        lines = []
        for message in messages:
            blocks = [object_in(block) for block in list_in(message.get("content"))]
            said = [block for block in blocks if block.get("type") in ("text", "tool_use", "tool_result")]
            line = reader.line(as_text(message.get("sender")), said)
            if not line.parts and not any(block.get("type") == "thinking" for block in blocks):
                line = reader.line(line.speaker, as_text(message.get("text")))
            line.parts[:0] = self._attached(message)
            lines.append(line)
        return Chat(record["uuid"], lines, {"title": record.get("name", "")})

    def _attached(self, message: dict[str, Any]) -> list[Part]:
        texts: list[Part] = []
        read = set()
        for file in map(object_in, list_in(message.get("attachments"))):
            if content := as_text(file.get("extracted_content")):
                read.add(as_text(file.get("file_name")))
                texts.append(Text(f"{as_text(file.get('file_name'))}\n{content}".strip()))
        for file in map(object_in, list_in(message.get("files"))):
            if as_text(file.get("file_name")) not in read:
                self.omissions.add("attached file", _NOT_EXPORTED)
        return texts


def _branch(nodes: Mapping[str, dict[str, Any]], leaf: str, parent_key: str) -> list[dict[str, Any]]:
    """From the first message to the leaf. Sorting by time would mix the branches."""
    climbed: dict[str, dict[str, Any]] = {}
    while leaf in nodes and leaf not in climbed:
        climbed[leaf] = nodes[leaf]
        leaf = as_text(nodes[leaf].get(parent_key))
    return list(reversed(climbed.values()))


def _written(node: dict[str, Any]) -> float:
    time = object_in(node.get("message")).get("create_time")
    return time if isinstance(time, int | float) else 0


def _is_shown(message: dict[str, Any]) -> bool:
    """Not ChatGPT's thoughts, its hidden instructions, or what it said to its own tools."""
    author, content = message.get("author"), message.get("content")
    if not isinstance(author, dict) or not isinstance(content, dict):
        return False
    if object_in(message.get("metadata")).get("is_visually_hidden_from_conversation"):
        return False
    is_for_all = message.get("recipient") in (None, "all") and message.get("channel") != "analysis"
    is_spoken = as_text(content.get("content_type", "text")) in _SPOKEN
    return is_for_all and is_spoken and author.get("role") in ("user", "assistant", "system")


def _by_asset(names: list[str]) -> dict[str, str]:
    return {found[0]: name for name in names if (found := _ASSET.match(Path(name).name))}
