"""Texts with a two-sided label, split for training, development and test."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.datasets import DatasetError, Table
from workbench.datasets.roles.column_names import plain
from workbench.studies.aljanaideh.sides import labels_in, two_sides
from workbench.system.records import Record
from workbench.system.text.phrases import count, listing, shorten

TRAINING, DEVELOPMENT, TEST = PARTS = ("training", "development", "test")
FEWEST = 50
MOST = 20_000
SPLIT = "split"  # the name of a column that gives the parts
_PART_NAMES = {"train": TRAINING, "dev": DEVELOPMENT, "val": DEVELOPMENT, "test": TEST}


class Columns(Record):
    """Which columns of a dataset hold the text and the label, and which label is the upper side."""

    text: str
    label: str
    upper: str | None = None  # the label that scores 1; None for ratings, or to guess


@dataclass(slots=True)
class Corpus:
    """Labelled texts, each assigned to training, development or test."""

    name: str
    sides: tuple[str, str]  # the lower and the upper
    texts: list[str] = field(default_factory=list)
    labels: list[bool] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def learnt(self) -> list[str]:
        """The texts of the training and development parts."""
        return [text for text, part in zip(self.texts, self.parts, strict=True) if part != TEST]

    def only(self, part: str) -> "Corpus":
        kept = [index for index, own in enumerate(self.parts) if own == part]
        return Corpus(
            self.name, self.sides, [self.texts[i] for i in kept], [self.labels[i] for i in kept], [part] * len(kept)
        )


class _Distinct(NamedTuple):
    text: str
    part: str
    labels: list[str]  # one from each of its rows


def part_of(text: str) -> str:
    """By the text's hash, so a text is in the same part in every corpus and on every computer."""
    # Line breaks as in the Stanford files, which the live scorer was split by. Our readers make them all "\n".
    digest = hashlib.sha256(re.sub(r"\r?\n", "\r\n", text).encode())
    return (TEST, DEVELOPMENT, TRAINING)[min(2, int(digest.hexdigest(), 16) % 5)]


def same_text(text: str) -> str:
    return " ".join(text.casefold().split())


def corpus_of(name: str, table: Table, columns: Columns) -> Corpus:
    split = next((table.column(column) for column in table.columns if plain(column) == SPLIT), [""] * len(table.rows))
    texts = table.column(columns.text)
    labels = labels_in(table.column(columns.label))
    notes = list[str]()
    rows = [(text, label, own) for text, label, own in zip(texts, labels, split, strict=True) if text.strip() and label]
    if unlabelled := sum(bool(text.strip()) for text in texts) - len(rows):
        notes.append(f"Left out of {name} for want of a label or a rating: {count(unlabelled, 'text')}.")
    parts = _parts([text for text, *_ in rows], [own.strip().lower() for *_, own in rows], name, notes)
    distinct = _distinct([(text, label, part) for (text, label, _), part in zip(rows, parts, strict=True)], name, notes)
    sides, found = two_sides([entry.labels for entry in distinct], columns.label, columns.upper, notes)
    if between := found.count(None):
        notes.append(f"Left out of {name} as neither {sides[0]} nor {sides[1]}: {count(between, 'text')}.")
    corpus = Corpus(name, sides, notes=notes)
    for entry, side in zip(distinct, found, strict=True):
        if side is not None:
            corpus.texts.append(entry.text)
            corpus.labels.append(side)
            corpus.parts.append(entry.part)
    _check(corpus)
    return corpus


def _distinct(rows: list[tuple[str, str, str]], name: str, notes: list[str]) -> list[_Distinct]:
    """Each text once, in the earliest part that has it. Copies would flatter the scores and narrow the intervals."""
    found = dict[str, _Distinct]()
    repeated = 0
    for text, _, part in sorted(rows, key=lambda row: PARTS.index(row[2])):
        found.setdefault(same_text(text), _Distinct(text, part, []))
    for text, label, part in rows:
        if part == (first := found[same_text(text)]).part:
            first.labels.append(label)
        else:
            repeated += 1
    if repeated:
        notes.append(
            f"{count(repeated, 'text')} of {name} occurred in two parts of the split. "
            "The later copies were left out, since they would flatter the scores."
        )
    if merged := sum(len(entry.labels) > 1 for entry in found.values()):
        notes.append(
            f"{count(merged, 'text')} of {name} had several rows. Each counts once, with its mean rating or its "
            "commonest label."
        )
    return [found[key] for key in dict.fromkeys(same_text(text) for text, *_ in rows)]


def _part_named(name: str) -> str:
    return next((part for start, part in _PART_NAMES.items() if name.startswith(start)), "")


def _parts(texts: list[str], split: list[str], name: str, notes: list[str]) -> list[str]:
    """A corpus's own split is kept. If that has no development part, a fifth of its training part serves."""
    named = {own: _part_named(own) for own in split}
    if TEST not in named.values():
        if any(named):
            notes.append(f"The split column of {name} names no test part, so the texts were split afresh.")
        return list(map(part_of, texts))
    if unknown := [f"“{shorten(own, 20)}”" for own, part in named.items() if not part]:
        notes.append(f"In the split column of {name}, {listing(unknown[:5])} counted as training.")
    given = [named[own] or TRAINING for own in split]
    if DEVELOPMENT in given:
        return given
    return [
        DEVELOPMENT if own == TRAINING and part_of(text) == DEVELOPMENT else own
        for text, own in zip(texts, given, strict=True)
    ]


def _check(corpus: Corpus) -> None:
    if not FEWEST <= len(corpus.texts) <= MOST:
        raise DatasetError(
            f"{corpus.name} has {count(len(corpus.texts), 'usable text')}, and the Lab needs from {FEWEST} to {MOST:,}."
        )
    sizes = Counter(zip(corpus.parts, corpus.labels, strict=True))
    for part in PARTS:
        for label in (False, True):
            if sizes[part, label] < 2:
                raise DatasetError(
                    f"The {part} part of {corpus.name} has too few “{corpus.sides[label]}” texts. Add more of them."
                )
