"""Cuts a text into sentences, in any script."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_END = re.compile(r"[.!?…।][\"'”’»)*]{0,4}(?=\s)|[。！？]+[」』”]*|\n|\Z")
_PIECE = re.compile(r"\S(?:.{0,398}\S(?=\s|\Z)|\S{0,399})")  # as much of a long sentence as the encoders can read
_ABBREVIATED = re.compile(r"(?<![\w'’])(?:[A-Za-z]|vs|Mr|Mrs|Ms|Dr|St|Prof|Inc|No)\.$")


def sentences(text: str) -> list[Span]:
    """Those with a letter in them. A line's end ends one, so a heading or an entry of a list stands alone."""
    pieces = (piece for start, end in _whole_sentences(text) for piece in _PIECE.finditer(text, start, end))
    return [piece.span() for piece in pieces if any(map(str.isalpha, piece[0]))]


def sentence_count(text: str) -> int:
    """A long one counts once, and what goes on in small letters after a stop, as after “etc.”, is the same one."""
    own = (text[start:end] for start, end in _whole_sentences(text))
    worded = [sentence for sentence in own if any(map(str.isalnum, sentence))]
    goes_on = sum(sentence[:1] == " " and sentence[1:2].islower() for sentence in worded)
    return len(worded) - (0 if text.islower() else goes_on)


def _whole_sentences(text: str) -> Iterator[Span]:
    start = 0
    for end in _END.finditer(text):
        if end[0] != "." or not _ABBREVIATED.search(text, max(0, end.end() - 5), end.end()):
            yield start, end.end()
            start = end.end()
