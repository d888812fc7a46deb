"""Cuts a prompt into its sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

from workbench.prompts.placeholder import as_sent

_COMMENT = re.compile(r"\{#.*?#\}", re.DOTALL)
WRAPPED_LINE = re.compile(r"(?<![.!?:\n}])[ \t]*\r?\n[ \t]*(?=[a-zà-ÿ]+\b(?![.):]))")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)\s+(?=[^a-z\s])|(?<=[.!?][\"”])\s+(?=[A-Z])|(?<=[。！？])"
)
_QUOTATION = re.compile(r'(?<!\w)"(?=\S)[^"]*(?<=\S)"(?!\w)|“[^“”]*”|«[^«»]*»|「[^「」]*」')
LIST_MARK = re.compile(r"^\s*(?:[-*•–]\s+|\d+[.)]\s+)")


def sentences_of(source: str) -> list[str]:
    """Of a template, with its fields left in and without the marks of lists."""
    sentences = []
    for line in lines_of(source):
        sentences += sentences_in_line(line)
    return sentences


def sentence_gaps(line: str, start: int = 0) -> Iterator[re.Match[str]]:
    """Where one sentence ends and the next begins. A quotation stays whole, however many sentences it has."""
    quotations = [range(*found.span()) for found in _QUOTATION.finditer(line)]
    for gap in _SENTENCE_END.finditer(line, start):
        if not any(gap.start() in quotation[1:] for quotation in quotations):
            yield gap


def lines_of(source: str) -> list[str]:
    """As they are sent. A sentence that was wrapped is on one line again."""
    return WRAPPED_LINE.sub(" ", as_sent(_COMMENT.sub("", source))).splitlines()


def sentences_in_line(line: str) -> list[str]:
    plain = LIST_MARK.sub("", line).replace("**", "")
    starts = [0, *(gap.end() for gap in sentence_gaps(plain)), len(plain)]
    pieces = [plain[start:end] for start, end in pairwise(starts)]
    return [" ".join(piece.split()) for piece in pieces if words_in(piece)]


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+|[$€£%<>≤≥]", text.casefold())
