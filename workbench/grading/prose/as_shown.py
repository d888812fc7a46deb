"""A reply as a reader sees it once its Markdown and HTML are rendered."""

import functools
import html
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKUP = re.compile(r"[*_`~\[<&\\#>|]|^\s*(?:[-+=]|\d+[.)]\s)", re.MULTILINE)
_BREAKING_TAG = re.compile(r"</?(?:br|hr|p|div|li|[uo]l|h[1-6]|t[dhr]|table|tbody|thead|blockquote|pre)\b[^<>]*>", re.I)
_SILENT_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|code|mark|small|su[bp]|font|img|html|body)(?:\s[^<>]*)?/?>", re.I
)
_LONGEST_PARSED = 50_000  # characters; the rest of a longer reply is taken as it stands


@functools.lru_cache(maxsize=16)
def as_shown(reply: str) -> str:
    """Each block is on a line of its own. A link leaves its words, and a list loses its marks."""
    if not _MARKUP.search(reply):
        return reply
    lines = []
    for token in _blocks(reply):
        if token.type == "inline":
            lines.append("".join(map(_inline_text, token.children or ())))
        elif token.type == "html_block":
            lines.append(html.unescape(_without_tags(token.content)))
        elif token.type == "fence":
            lines.append(token.content.rstrip("\n"))
    return ("\n".join(lines) + reply[_LONGEST_PARSED:]).strip()


def bullets_in(reply: str) -> int:
    """The entries of lists, numbered or not."""
    drawn = len(re.findall(r"^[ \t]*(?:[•◦▪‣・]|\d\ufe0f?\u20e3|\*\*\d{1,3}[.)])", reply, re.MULTILINE))
    return drawn + sum(token.type == "list_item_open" for token in _blocks(reply))


def paragraphs_in(reply: str) -> int:
    """What stands between empty lines or dividers. A heading is none."""
    parts = re.split(r"\n[ \t]*(?:\n|(?:[-*_] ?){3,}\n)", reply.replace("\r\n", "\n"))
    return sum(any(map(str.isalnum, part)) and not re.fullmatch(r"#{1,6} .*", part.strip()) for part in parts)


def _blocks(reply: str) -> "list[Token]":
    return _parser().parse(reply[:_LONGEST_PARSED])


def _inline_text(token: "Token") -> str:
    if token.type in {"softbreak", "hardbreak"}:
        return "\n"
    return _without_tags(token.content) if token.type == "html_inline" else token.content


def _without_tags(text: str) -> str:
    """A tag that is no HTML, such as <name>, is part of what was said."""
    return _SILENT_TAG.sub("", _BREAKING_TAG.sub("\n", text))


@functools.cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt().enable(["table", "strikethrough"]).disable("code")
