"""Where two wordings differ, word by word."""

import difflib
import re

Span = tuple[int, int]


def differences(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """The stretches, in characters, that only the first text has and that only the second has."""
    words = [list(re.finditer(r"\w+|[^\w\s]", text)) for text in (first, second)]
    left, right = ([word[0] for word in side] for side in words)
    # Without its junk heuristic the matcher is quadratic, which only short texts can afford.
    matcher = difflib.SequenceMatcher(None, left, right, autojunk=len(right) > 2000)
    spans: tuple[list[Span], list[Span]] = ([], [])
    for kind, *bounds in matcher.get_opcodes():
        for side, (start, end) in enumerate((bounds[:2], bounds[2:])):
            if kind != "equal" and start < end:
                spans[side].append((words[side][start].start(), words[side][end - 1].end()))
    return spans
