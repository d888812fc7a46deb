"""Cuts a text into sentences, in any script."""

import re

Span = tuple[int, int]

_END = re.compile(r"[.!?…।][\"'”’»)*]{0,4}(?=\s)|[。！？]+[」』”]*|\n|\Z")
_PIECE = re.compile(r"\S(?:.{0,398}\S(?=\s|\Z)|\S{0,399})")  # as much of a long sentence as the encoders can read
_ABBREVIATED = re.compile(r"(?<![\w'’])(?:[A-Za-z]|vs|Mr|Mrs|Ms|Dr|St|Prof|Inc|No)\.$")


def sentences(text: str) -> list[Span]:
    """Those with a letter in them. A line's end ends one, so a heading or an entry of a list stands alone."""
    found: list[Span] = []
    start = 0
    for end in _END.finditer(text):
        if end[0] == "." and _ABBREVIATED.search(text, max(0, end.end() - 5), end.end()):
            continue
        pieces = _PIECE.finditer(text, start, end.end())
        found += [piece.span() for piece in pieces if any(map(str.isalpha, piece[0]))]
        start = end.end()
    return found
