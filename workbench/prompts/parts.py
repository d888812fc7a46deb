"""Splits a prompt into parts that can be left out, and writes it without some of them."""

import enum
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from workbench.prompts.placeholder import as_sent
from workbench.prompts.rules import is_a_safeguard, states_a_fact
from workbench.prompts.sentences import LIST_MARK, WRAPPED_LINE, sentence_gaps
from workbench.prompts.syntax import TAG
from workbench.prompts.template import Template
from workbench.system.records import Record

Split = Literal["rules", "sentences", "sections"]
Message = Literal["system", "user"]

_FENCE = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"#{1,6} .*|\*\*[^*]+[^.!?*]\*\*:?|.*[:：](?:\*\*)?")
_MARKUP = re.compile(r"</?[\w -]+>|[\W_]+")
_LEANS_ON_THE_LAST = re.compile(
    r"(?:Otherwise|Then|Instead|That is|This means|For (?:example|instance)|If (?:so|not))\b"
)


class PartKind(enum.StrEnum):
    """What a stretch of a prompt is."""

    PLAIN = "plain"
    SAFEGUARD = "safeguard"  # it forbids something or covers a special case, which ordinary inputs may never call for
    HEADING = "heading"  # it goes only with all that is under it
    MARKUP = "markup"
    FIELD = "field"  # it brings in the input


class TemplateSpan(NamedTuple):
    """Of a stretch of text in a template."""

    message: Message
    start: int
    end: int

    def overlaps(self, other: "TemplateSpan") -> bool:
        return self.message == other.message and self.start < other.end and other.start < self.end


class PromptPart(Record):
    """What is left out as one. It has several places if parts were merged, or if the prompt repeats it."""

    texts: list[str]
    places: list[TemplateSpan]
    kind: PartKind

    @property
    def text(self) -> str:
        return " ".join(self.texts)

    @property
    def can_be_left_out(self) -> bool:
        return self.kind in (PartKind.PLAIN, PartKind.SAFEGUARD)

    @property
    def stays_unless_freed(self) -> bool:
        """Whether its loss could go unseen: few inputs call for a safeguard, and no measure knows the facts."""
        return self.kind is PartKind.SAFEGUARD or states_a_fact(self.text)


@dataclass(frozen=True, slots=True)
class _Line:
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def parts_of(template: Template, split: Split, merges: Sequence[Sequence[str]] = ()) -> list[PromptPart]:
    """In the prompt's order. Each of `merges` names parts that count as one."""
    parts = [*_parts_in("system", template.system, split), *_parts_in("user", template.user, split)]
    repeated = [[text] for text, times in Counter(_spelling(part.text) for part in parts).items() if times > 1]
    for names in [*repeated, *merges]:
        merged = [place for place in named_parts(parts, names) if parts[place].can_be_left_out]
        if len(merged) > 1:
            parts[merged[0]] = _as_one([parts[place] for place in merged])
            parts = [part for place, part in enumerate(parts) if place not in merged[1:]]
    return parts


def named_parts(parts: Sequence[PromptPart], names: Sequence[str]) -> list[int]:
    """A name is a part's whole text, or else words that it has."""
    found: set[int] = set()
    for name in filter(None, map(_spelling, names)):
        whole = [place for place, part in enumerate(parts) if name in map(_spelling, part.texts)]
        found.update(whole or (place for place, part in enumerate(parts) if name in _spelling(part.text)))
    return sorted(found)


def without_parts(template: Template, parts: Sequence[PromptPart], left_out: Collection[int]) -> Template:
    gone = {place for number in left_out for place in parts[number].places}
    gone |= _bare_headings(parts, gone)
    texts = {"system": template.system, "user": template.user}
    for place in sorted(gone, reverse=True):
        texts[place.message] = _cut(texts[place.message], place)
    return template.model_copy(update=texts)


def _parts_in(message: Message, source: str, split: Split) -> Iterator[PromptPart]:
    masked = _masked(source)
    is_under_a_safeguard = False  # as are the entries under “Never do any of these:”
    for line in _sections(masked) if split == "sections" else _pieces(masked, split):
        text = as_sent(source[line.start : line.end])
        if any(as_sent(tag) != "{" for tag in TAG.findall(source[line.start : line.end])):
            kind = PartKind.FIELD
        elif _MARKUP.fullmatch(text):
            kind = PartKind.MARKUP
        elif _is_heading(text):
            kind = PartKind.HEADING
            is_under_a_safeguard = is_a_safeguard(text)
        elif is_under_a_safeguard or is_a_safeguard(text):
            kind = PartKind.SAFEGUARD
        else:
            kind = PartKind.PLAIN
        words = " ".join(LIST_MARK.sub("", text).split())
        yield PromptPart(texts=[words], places=[TemplateSpan(message, line.start, line.end)], kind=kind)


def _masked(source: str) -> str:
    """Of the same length, with no place to split inside a tag, a block of code or a wrapped sentence."""
    for pattern, filler in ((TAG, "X"), (_FENCE, "Y"), (WRAPPED_LINE, " ")):
        for found in pattern.finditer(source):
            source = source[: found.start()] + filler * len(found[0]) + source[found.end() :]
    return source


def _lines(masked: str) -> list[_Line]:
    return [_Line(found.start(), found[0]) for found in re.finditer(r"\S(?:[^\n]*\S)?", masked)]


def _pieces(masked: str, split: Split) -> Iterator[_Line]:
    """As rules, an entry of a list stays whole, and so does a sentence with those that lean on it."""
    for line in _lines(masked):
        mark = LIST_MARK.match(line.text)
        start = 0
        if not (mark and split == "rules"):
            for gap in sentence_gaps(line.text, mark.end() if mark else 0):
                leans = split == "rules" and _LEANS_ON_THE_LAST.match(line.text, gap.end())
                if not leans and gap.end() < len(line.text):
                    yield _Line(line.start + start, line.text[start : gap.start()])
                    start = gap.end()
        yield _Line(line.start + start, line.text[start:])


def _sections(masked: str) -> Iterator[_Line]:
    """Each begins at a heading, or in a prompt without headings after an empty line."""
    lines = _lines(masked)
    has_headings = sum(_is_heading(line.text) for line in lines) > 1
    first = 0
    for number, line in enumerate(lines, 1):
        following = lines[number] if number < len(lines) else None
        is_parted = following is None or masked.count("\n", line.end, following.start) > 1
        if following is None or (is_parted and not following.text.strip("X")):  # a field by itself is no section's
            ends = True
        elif has_headings:
            ends = _is_heading(following.text) and not _is_heading(line.text)
        else:
            ends = is_parted and not _is_heading(line.text)
        if ends:
            yield _Line(lines[first].start, masked[lines[first].start : line.end])
            first = number


def _is_heading(text: str) -> bool:
    return bool(_HEADING.fullmatch(text))


def _as_one(parts: Sequence[PromptPart]) -> PromptPart:
    guards = any(part.kind is PartKind.SAFEGUARD for part in parts)
    return PromptPart(
        texts=list(dict.fromkeys(text for part in parts for text in part.texts)),
        places=[place for part in parts for place in part.places],
        kind=PartKind.SAFEGUARD if guards else PartKind.PLAIN,
    )


def _bare_headings(parts: Sequence[PromptPart], gone: set[TemplateSpan]) -> set[TemplateSpan]:
    """Those under which everything is gone."""
    kinds = {place: part.kind for part in parts for place in part.places}
    under: dict[TemplateSpan, list[TemplateSpan]] = {}
    heading = None
    for place in sorted(kinds):
        if kinds[place] is PartKind.HEADING:
            heading = place
        elif heading and heading.message == place.message:
            under.setdefault(heading, []).append(place)
    return {heading for heading, places in under.items() if gone.issuperset(places)}


def _cut(source: str, place: TemplateSpan) -> str:
    """The wider of the gaps on its two sides stays, and so does a list's mark if its entry goes on."""
    before, after = source[: place.start], source[place.end :]
    above, below = before.rstrip(), after.lstrip()
    gaps = before[len(above) :], after[: len(after) - len(below)]
    mark = LIST_MARK.match(source[place.start : place.end])
    if mark and below and "\n" not in gaps[1]:
        return before + mark[0] + below
    if not above or not below:
        return above + below
    if gaps[0].count("\n") > gaps[1].count("\n"):
        indent = gaps[1 if "\n" in gaps[1] else 0].rpartition("\n")[2]
        return above + gaps[0].rpartition("\n")[0] + "\n" + indent + below
    return above + gaps[1] + below


def _spelling(text: str) -> str:
    return " ".join(text.casefold().split())
