"""The words of a message that a helpdesk keeps as HTML."""

import html
import re
from html.parser import HTMLParser

_MARKUP = re.compile(r"</(?:p|div|span|a|b|i|u|em|strong|li|td|h\d|font|blockquote|body)>|<br ?/?>|<img [^<>]*>", re.I)
_ENTITY = re.compile(r"&(?:amp|nbsp|quot|lt|gt|apos|[a-zA-Z]uml|[lr][sd]quo|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_BREAKS = {"br": "\n", "li": "\n- ", "tr": "\n", "div": "\n", "td": " "}
_PARAGRAPHS = {"p", "ul", "ol", "table", "blockquote", "pre", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = {"style", "script", "head", "title"}


def without_html(text: str) -> str:
    """Text that only has a “<” in it, such as an address in angle brackets, stays as it is."""
    if not _MARKUP.search(text):
        return html.unescape(text).replace("\xa0", " ") if _ENTITY.search(text) else text
    words = _Words()
    words.feed(text)
    words.close()
    lines = [" ".join(line.split()) for line in "".join(words.pieces).split("\n")]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen = ""
        self._link = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag in _PARAGRAPHS:
            self.pieces.append("\n\n")
        elif tag in _BREAKS:
            self.pieces.append(_BREAKS[tag])
        elif tag == "a":
            self._link = dict(attrs).get("href") or ""
        elif "@" in tag:  # an address in angle brackets
            self.pieces.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        elif tag in _PARAGRAPHS:
            self.pieces.append("\n\n")
        elif tag == "a" and self._link.startswith("http") and self._link not in "".join(self.pieces[-3:]):
            self.pieces.append(f" ({self._link})")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.pieces.append(data if data.strip() else " ")
