"""Messages in JSON, as OpenAI, Anthropic, Gemini, ShareGPT, LangChain and helpdesks write them.

Logs mix these freely, so one reader knows them all.
"""

import re
from typing import Any

from workbench.chat import Part, Role, Text, ToolCall, ToolResult
from workbench.datasets.layouts.chats import vocabulary
from workbench.datasets.layouts.chats.html_text import without_html
from workbench.datasets.layouts.chats.log import Line
from workbench.datasets.layouts.chats.tools import call_of, id_of_call
from workbench.datasets.layouts.chats.values import as_text, by_plain_keys, first_of, list_in, object_in, parsed
from workbench.datasets.layouts.chats.values import plain_key as plain
from workbench.datasets.layouts.chats.vocabulary import SPEAKER_KEYS, TEXT_KEYS, VAGUE_SPEAKER_KEYS, role_of
from workbench.datasets.omissions import Omissions
from workbench.datasets.pictures.album import Album
from workbench.datasets.pictures.preparation import BadPicture

UNREADABLE = "with a message in a shape that Tonebench does not know"
_CALLS = {"tooluse", "toolcall", "functioncall", "customtoolcall"}
_RESULTS = {"toolresult", "toolcallresponse", "functioncalloutput", "functionresponse", "customtoolcalloutput"}
_PICTURES = {"image", "imageurl", "inputimage", "inlinedata", "blob", "uri"}
_TEXTS = {"text", "inputtext", "outputtext", "refusal"}
# A model's reasoning and what its provider did for it are no part of the conversation.
_UNSAID = re.compile(r".*(?:thinking|reasoning).*|servertooluse|.+toolresult|.+call|mcp.+|stepstart|cachepoint")
_MAIL_KEYS = {"body", "htmlbody", "bodyhtml", "comment"}
_TAGGED_CALL = re.compile(r"<tool_call>((?:(?!<tool_call>).)*?)</tool_call>", re.DOTALL)
_BLOCKS_AS_TEXT = re.compile(r"""\s*\[\s*\{\s*["'](?:type|text)["']\s*:""")
_REPLY_KEYS = ("choices", "candidates", "generations", "messages", "output", "outputs", "response", "body")
_REPLY_TEXT_KEYS = ("content", "text", "outputtext", "answer", "result", "completion", "reply", "message")


class MessageReader:
    """Gives `Line`s. What it cannot understand becomes a line's flaw, and never its text."""

    def __init__(self, album: Album, omissions: Omissions) -> None:
        self._album = album
        self._omissions = omissions

    def lines(self, messages: Any) -> list[Line]:
        messages = parsed(messages)
        if isinstance(messages, dict):
            return self._lines_of_object(messages)
        if not isinstance(messages, list | tuple):
            return [Line("user", [], UNREADABLE)]
        if len(messages) == 2 and all(isinstance(parsed(text), str) for text in messages):
            first, second = messages
            if len(first) < 20 and role_of(first):
                return [self.line(first, second)]
            return [self.line("user", first), self.line("assistant", second)]
        return [line for message in messages for line in self.lines(message)]

    def reply(self, value: Any) -> list[Line]:
        """What a call gave back, out of whatever it is wrapped in."""
        found = parsed(value)
        if isinstance(found, list) and found and all(isinstance(entry, dict | list) for entry in found):
            lines = self.lines(found)
            if all(line.flaw for line in lines):
                return self.reply(found[0]) if len(found) == 1 else [self.line("assistant", found)]
            asked = [place for place, line in enumerate(lines) if role_of(line.speaker) is Role.USER]
            return lines[asked[-1] + 1 :] if asked else lines  # a graph gives back the whole conversation
        if not isinstance(found, dict):
            return [self.line("assistant", as_text(value))]
        fields = _unwrapped(found)
        if role_of(_speaker_in(fields)) is Role.ASSISTANT or "toolcalls" in fields:
            return self._lines_of_object({"role": "assistant", **fields})
        for key in _REPLY_KEYS:
            if key in fields:
                return self.reply(list_in(fields[key])[:1] if key in ("choices", "candidates") else fields[key])
        return [self.line("assistant", first_of(fields, _REPLY_TEXT_KEYS) or as_text(value))]

    def line(self, speaker: str, content: Any) -> Line:
        line = Line(speaker, [])
        if isinstance(content, str) and _BLOCKS_AS_TEXT.match(content) and _are_blocks(parsed(content)):
            content = parsed(content)
        for block in content if isinstance(content, list) else [content]:
            self._add_block(line, block)
        return line

    def _lines_of_object(self, message: dict[str, Any]) -> list[Line]:
        fields = _unwrapped(message)
        kind = plain(as_text(fields.get("type")))
        speaker = _speaker_in(fields)
        if "role" not in fields and (kind in _CALLS | _RESULTS or _UNSAID.fullmatch(kind)):
            return [self.line("assistant", fields)]  # an item of OpenAI's Responses
        key = next((key for key in TEXT_KEYS if key in fields), None)
        pairs = [(name, text) for name, text in message.items() if isinstance(text, str) and role_of(str(name))]
        if pairs and key is None and not role_of(speaker):
            return [self.line(name, text) for name, text in pairs]  # such as {"human": …, "bot": …}
        if not speaker:
            return [Line("user", [], UNREADABLE)]
        content = fields.get(key or "refusal")
        if unseen := vocabulary.unseen_kind(fields, speaker, content if isinstance(content, str) else ""):
            self._omissions.add(unseen)
            return []
        if key in _MAIL_KEYS and isinstance(content, str):
            content = without_html(content)
        line = self.said(speaker, content, fields)
        has_other_words = any(isinstance(value, str) and " " in value for value in fields.values())
        if key is None and not line.parts and has_other_words:
            line.flaw = UNREADABLE
        return [line]

    def said(self, speaker: str, content: Any, fields: dict[str, Any]) -> Line:
        """`fields` are the message's own, by their plain keys."""
        if plain(speaker) in _CALLS:
            calls = [call_of(entry) for entry in list_in(content) or [content]]
            return Line("assistant", list(filter(None, calls)), "" if all(calls) else UNREADABLE)
        if role_of(speaker) is Role.TOOL and not _are_blocks(content, _RESULTS):
            call = as_text(first_of(fields, ("toolcallid", "callid", "tooluseid")))
            return Line(speaker, [ToolResult(call, _result_text(content))])
        line = self.line(speaker, content)
        listed = list_in(fields.get("toolcalls")) or [fields.get("functioncall")]
        if not any(isinstance(part, ToolCall) for part in line.parts):  # LangChain gives Anthropic's calls twice
            line.parts += filter(None, map(call_of, listed))
        return line

    def _add_block(self, line: Line, block: Any) -> None:
        if not isinstance(block, dict):
            self._add_text(line, as_text(block))
            return
        fields = by_plain_keys(block)
        kind = _kind_of_block(fields)
        if "type" not in fields and isinstance(fields.get(kind), dict):
            fields = by_plain_keys(fields[kind])
        if kind in _CALLS and (call := call_of(fields)):
            line.parts.append(call)
        elif kind in _RESULTS:
            result = first_of(fields, ("content", "output", "response", "result"))
            line.parts.append(ToolResult(id_of_call(fields), _result_text(result)))
        elif kind in _PICTURES:
            self._add_picture(line, fields)
        elif _UNSAID.fullmatch(kind) or fields.get("thought") is True:
            return
        elif kind in _TEXTS or isinstance(fields.get("text"), str):
            text = first_of(fields, ("text", "content", "refusal"))
            self._add_text(line, as_text(text.get("value") if isinstance(text, dict) else text))
        elif "parts" in fields:
            for part in list_in(fields["parts"]):
                self._add_block(line, part)
        elif object_in(fields.get("source")).get("type") == "text":
            self._add_text(line, as_text(object_in(fields["source"]).get("data")))
        elif re.search("audio|video|file|document", kind):
            line.flaw = "with a sound, a film or a file, which Tonebench cannot send"
        elif role_of(line.speaker) is Role.ASSISTANT:
            self._add_text(line, as_text(block))  # it answered in JSON
        else:
            line.flaw = UNREADABLE

    def _add_text(self, line: Line, text: str) -> None:
        calls = [call_of(tagged) for tagged in _TAGGED_CALL.findall(text)] if "<tool_call>" in text else []
        has_calls = bool(calls) and all(calls) and role_of(line.speaker) is Role.ASSISTANT
        words = _TAGGED_CALL.sub("", text).strip() if has_calls else text
        if words.strip():
            line.parts.append(Text(words))
        if has_calls:
            line.parts += filter(None, calls)

    def _add_picture(self, line: Line, fields: dict[str, Any]) -> None:
        source = first_of(fields, ("imageurl", "source", "image"))
        fields = fields | by_plain_keys(source) if isinstance(source, dict) else {"url": source, **fields}
        encoded = first_of(fields, ("data", "base64", "bytes", "content"))
        reference = first_of(fields, ("uri", "path", "url"))
        try:
            if not encoded and not reference:
                raise BadPicture("is not in the log")
            picture: Part = self._album.add_encoded(str(encoded)) if encoded else self._album.add_named(str(reference))
            line.parts.append(picture)
        except BadPicture as error:
            line.flaw = f"with a picture that {error}"


def _unwrapped(message: dict[str, Any]) -> dict[str, Any]:
    """By plain keys, and without the layers that LangChain and the APIs put round a message."""
    fields = by_plain_keys(message)
    if "lc" in fields and list_in(fields.get("id")):
        role = re.sub("Message.*", "", str(list_in(fields["id"])[-1]))
        return _unwrapped({"role": role, **object_in(fields.get("kwargs"))})
    for key in ("message", "data", "content"):
        inner = fields.get(key)
        if isinstance(inner, dict) and inner.keys() & {"role", "content", "lc"}:
            outer = {name: value for name, value in fields.items() if name not in (key, "text")}
            return outer | _unwrapped(inner)
    extras = by_plain_keys(object_in(fields.get("additionalkwargs")))
    return extras | {key: value for key, value in fields.items() if value != []}


def _speaker_in(fields: dict[str, Any]) -> str:
    """A role where any key gives one, and else a name."""
    names = []
    for key in (*SPEAKER_KEYS, *VAGUE_SPEAKER_KEYS):
        value = fields.get(key)
        if value is None:
            continue
        inner = [value.get(name) for name in ("role", "type", "name", "id")] if isinstance(value, dict) else [value]
        for name in (str(found).strip() for found in inner if isinstance(found, str | int)):
            if role_of(name):
                return name
            if key not in ("type", "messagetype", "source"):
                names.append(name)
    for key, value in fields.items():
        if isinstance(value, bool) and (role := vocabulary.role_by_flag(key, str(value))):
            return role
    return names[0] if names else ""


def _kind_of_block(fields: dict[str, Any]) -> str:
    """Gemini and Bedrock give a block no type, but one key."""
    if "type" in fields:
        return plain(str(fields["type"]))
    return next((key for key in fields if key in _CALLS | _RESULTS | _PICTURES | _TEXTS or _UNSAID.fullmatch(key)), "")


def _are_blocks(content: Any, kinds: set[str] = _TEXTS | _CALLS | _RESULTS | _PICTURES) -> bool:
    if not isinstance(content, list) or not all(isinstance(block, dict) for block in content):
        return False
    return any(_kind_of_block(by_plain_keys(block)) in kinds for block in content)


def _result_text(result: Any) -> str:
    if not _are_blocks(result, _TEXTS | _PICTURES):
        return as_text(result)
    texts = []
    for block in result:
        is_picture = _kind_of_block(by_plain_keys(block)) in _PICTURES
        texts.append("[Picture]" if is_picture else as_text(block.get("text", block.get("content", block))))
    return "\n".join(texts)
