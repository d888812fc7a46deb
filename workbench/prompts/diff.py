"""Where two wordings differ, word by word."""

import difflib
import re
from typing import Literal

Span = tuple[int, int]
Change = Literal["same", "removed", "added"]

_TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+ ?|[^\w\s] ?|\s+")
_CONTEXT = 60  # characters


def differences(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """The stretches, in characters, that only the first text has and that only the second has."""
    words = [list(re.finditer(r"\w+|[^\w\s]", text)) for text in (first, second)]
    left = [word[0] for word in words[0]]
    right = [word[0] for word in words[1]]
    # Without its junk heuristic the matcher is quadratic, which only short texts can afford.
    matcher = difflib.SequenceMatcher(None, left, right, autojunk=len(right) > 2000)
    spans: tuple[list[Span], list[Span]] = ([], [])
    for kind, *bounds in matcher.get_opcodes():
        for side, (start, end) in enumerate((bounds[:2], bounds[2:])):
            if kind != "equal" and start < end:
                spans[side].append((words[side][start].start(), words[side][end - 1].end()))
    return spans


def edits(old: str, new: str) -> list[tuple[Change, str]]:
    """Both texts as one, in order: what is the same, what only the old has, and what only the new has."""
    before, after = (_TOKEN.findall(text) for text in (old, new))
    pieces: list[tuple[Change, str]] = []
    left = [token.rstrip(" ") for token in before]
    right = [token.rstrip(" ") for token in after]
    matcher = difflib.SequenceMatcher(None, left, right, autojunk=len(after) > 4000)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        gone = "".join(before[start:end])
        come = "".join(after[new_start:new_end])
        pieces += [("same", max(gone, come, key=len))] if kind == "equal" else [("removed", gone), ("added", come)]
    return [piece for piece in pieces if piece[1]]


def abridged(pieces: list[tuple[Change, str]]) -> list[tuple[Change, str]]:
    """With only a few words left on either side of each change."""
    kept: list[tuple[Change, str]] = []
    for place, (change, text) in enumerate(pieces):
        if change == "same" and len(text) > 2 * _CONTEXT:
            head = text[:_CONTEXT].rsplit(" ", 1)[0] if place > 0 else ""
            tail = text[-_CONTEXT:].split(" ", 1)[-1] if place < len(pieces) - 1 else ""
            text = f"{head} … {tail}".removeprefix(" ")
        kept.append((change, text))
    return kept
