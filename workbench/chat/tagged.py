"""Finds the texts that a model was asked to write between tags."""

import json
import re

from workbench.chat.reasoning import without_reasoning

_LONGEST_REPLY = 200_000  # characters
_NUMBER = re.compile(r"^[ \t]*\d+[.)][ \t]+", re.MULTILINE)
_LISTED_LINE = re.compile(r"^[ \t]*(?:\d+[.)]|[-*•])\s+(.+)$", re.MULTILINE)


def tagged(tag: str, or_until: str | None = None) -> re.Pattern[str]:
    """Its one group is the text between the tags. The pattern `or_until` ends a text that was left open."""
    end = f"</{tag}>|{or_until}" if or_until else f"</{tag}>"
    return re.compile(f"<{tag}>((?:(?!<{tag}>).)*?)(?:{end})", re.DOTALL | re.IGNORECASE)


def texts_in(reply: str, tag: str, *, one_line_each: bool = False, is_cut_off: bool = False) -> list[str]:
    """A model that ignores the tags mostly writes a list, in JSON or with numbers."""
    answer = without_reasoning(reply)[:_LONGEST_REPLY]
    texts = tagged(tag).findall(answer) or _json_list(answer)
    if not texts:
        texts = _LISTED_LINE.findall(answer) if one_line_each else _NUMBER.split(answer)[1:]
        if is_cut_off:
            texts = texts[:-1]
    return [text.strip() for text in texts if text.strip()]


def text_in(reply: str, tag: str) -> str:
    """Where one text was asked for, a reply without tags is that text."""
    texts = texts_in(reply, tag)
    return texts[0] if texts else without_reasoning(reply)


def _json_list(answer: str) -> list[str]:
    before, bracket, rest = answer.partition("[")
    if _LISTED_LINE.search(before):
        return []  # the bracket is inside an entry of another kind of list
    try:
        entries = json.loads(bracket + rest[: rest.rfind("]") + 1])
    except (ValueError, RecursionError):
        return []
    return [entry.encode(errors="replace").decode() for entry in entries if isinstance(entry, str)]
