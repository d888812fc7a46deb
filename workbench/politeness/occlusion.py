"""Finds the phrases that move a text's tone, by taking them out and measuring again."""

import re
from collections.abc import Callable

from workbench.politeness.sentences import Span

_CLAUSE = re.compile(r"\w[^.,;:!?\n。，、；：！？।]*")
_WORD = re.compile(r"[\w\u0900-\u0963\u0b80-\u0bff]+(?:['’-]\w+)*")  # with the vowel signs of Hindi and Tamil
_LIST_MARK = re.compile(r"(?:^|\n)[ \t]*(?:[-*•]|\d+\))[ \t]+\Z")
_NOTICEABLE = 0.15  # on the corpus's scale
_KEPT = 0.8  # of a clause's effect, by the part of it that is marked


def without(text: str, span: Span) -> str:
    """Tidied as a writer would: no stray punctuation, and a capital where the sentence now starts."""
    before = text[: span[0]]
    after = text[span[1] :]
    if before.rstrip(" \t")[-1:] in ("", ".", "!", "?", "\n") or _LIST_MARK.search(before[-8:]):
        after = re.sub(r"^[ \t]*(?:[,;:.!?]+(?=\s|$))?[ \t]*", "", after)
        if not before:
            after = after.lstrip()
        elif not after or after[0] == "\n":
            before = before.rstrip(" \t")
        return before + after[:1].upper() + after[1:]
    return before.rstrip(" ,;") + after if re.match(r"\s*(?:[,;:.!?]|$)", after) else before + after.lstrip(" ")


def influential_spans(text: str, tone: Callable[[str], float]) -> list[Span]:
    """Clauses first, since words that say the same thing hide each other's effect. Then each is narrowed."""
    whole = tone(text)
    spans = []

    def effect(words: list[Span]) -> float:
        return whole - tone(without(text, (words[0][0], words[-1][1])))

    for clause in _CLAUSE.finditer(text):
        words = [word.span() for word in _WORD.finditer(text, *clause.span())]
        if abs(full := effect(words)) < _NOTICEABLE:
            continue
        # The shortest start or end of the clause that does most of its work, then that from its other side.
        for _ in range(2):
            shorter = (part for size in range(1, min(len(words), 12)) for part in (words[:size], words[-size:]))
            words = next((part for part in shorter if effect(part) / full >= _KEPT), words)
        spans.append((words[0][0], words[-1][1]))
    return spans
