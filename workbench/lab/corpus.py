"""Texts with a two-sided label, split for training, development and test."""

import hashlib
import json
import statistics
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from workbench.datasets import DatasetError, Table, read_file
from workbench.datasets.column_names import USUAL, plain
from workbench.phrasing import count, listing, shorten
from workbench.progress import Progress
from workbench.records import Record

TRAINING, DEVELOPMENT, TEST = PARTS = ("training", "development", "test")
FEWEST, MOST = 50, 20_000
_LABEL_COLUMNS = ("normalizedscore", "politeness", "label", "binary", "polite", "rating", "score", "class", "target")
_UPPER_SIDES = ("polite", "formal", "friendly", "positive", "yes", "true", "1")
_PART_NAMES = {"train": TRAINING, "dev": DEVELOPMENT, "val": DEVELOPMENT, "test": TEST}


class Columns(Record):
    text: str
    label: str
    upper: str | None = None  # the label that scores 1; None for ratings, or to guess


@dataclass(slots=True)
class Corpus:
    name: str
    sides: tuple[str, str]  # the lower and the upper
    texts: list[str] = field(default_factory=list)
    labels: list[bool] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def only(self, part: str) -> "Corpus":
        kept = [index for index, own in enumerate(self.parts) if own == part]
        return Corpus(
            self.name, self.sides, [self.texts[i] for i in kept], [self.labels[i] for i in kept], [part] * len(kept)
        )


def part_of(text: str) -> str:
    """By the text's hash, so a text is in the same part in every corpus and on every computer."""
    return (TEST, DEVELOPMENT, TRAINING)[min(2, int(hashlib.sha256(text.encode()).hexdigest(), 16) % 5)]


def label_named(cell: str) -> str:
    """However it was typed."""
    return unicodedata.normalize("NFKC", cell).strip().removesuffix(".").casefold()


def same_text(text: str) -> str:
    return " ".join(text.casefold().split())


def read_corpus_table(path: Path, progress: Progress) -> Table:
    """A table, or a ConvoKit corpus folder, whose utterances' metadata become columns."""
    if not path.is_dir() and not path.name.startswith("utterances.json"):
        return read_file(path, None, progress)
    found = (
        [path]
        if path.is_file()
        else [each for each in (path / "utterances.jsonl", path / "utterances.json") if each.exists()]
    )
    if not found:
        raise DatasetError(f"{path.name} is not a ConvoKit corpus: it has no utterances.jsonl.")
    table = read_file(found[0], None, progress)
    metas = [own if isinstance(own := json.loads(cell or "{}"), dict) else {} for cell in table.column("meta")]
    keys = list(
        dict.fromkeys(key for meta in metas for key, value in meta.items() if isinstance(value, str | int | float))
    )
    rows = [
        [text, *(str(meta.get(key, "")) for key in keys)]
        for text, meta in zip(table.column("text"), metas, strict=True)
    ]
    return Table(["text", *keys], rows)


def guess_columns(table: Table) -> Columns:
    def named(names: tuple[str, ...] | list[str], columns: list[str]) -> str | None:
        return next((column for name in names for column in columns if plain(column) == name), None)

    if len(table.columns) < 2:
        raise DatasetError("A corpus needs a column of texts and a column of labels or ratings.")
    lengths = {column: sum(len(row[place]) for row in table.rows[:200]) for place, column in enumerate(table.columns)}
    text = named(USUAL["question"], table.columns) or max(lengths, key=lengths.__getitem__)
    others = [column for column in table.columns if column != text]
    return Columns(
        text=text,
        label=named(_LABEL_COLUMNS, others) or next((c for c in others if "sentiment" in c.lower()), others[-1]),
    )


def corpus_of(name: str, table: Table, columns: Columns) -> Corpus:
    split = next((table.column(each) for each in table.columns if plain(each) == "split"), [""] * len(table.rows))
    rows = [
        row
        for row in zip(table.column(columns.text), map(label_named, table.column(columns.label)), split, strict=True)
        if row[0].strip() and row[1]
    ]
    sides, labels = _two_sides([label for _, label, _ in rows], columns)
    parts = _parts([text for text, *_ in rows], [own for *_, own in rows])
    corpus, homes = Corpus(name, sides), dict[str, int]()
    for (text, *_), label, part in zip(rows, labels, parts, strict=True):
        if label is not None:
            homes[same_text(text)] = min(PARTS.index(part), homes.get(same_text(text), 2))
    if (
        sides[0].startswith("not ")
        and len(lumped := {row[1] for row, label in zip(rows, labels, strict=True) if label is False}) > 1
    ):
        corpus.notes.append(f"These labels all count as “{sides[0]}”: {listing(sorted(lumped))}.")
    if between := labels.count(None):
        corpus.notes.append(f"Left out of {name} as neither {sides[0]} nor {sides[1]}: {count(between, 'text')}.")
    repeated = 0
    for (text, *_), label, part in zip(rows, labels, parts, strict=True):
        if label is not None and PARTS.index(part) > homes[same_text(text)]:
            repeated += 1
        elif label is not None:
            corpus.texts.append(text)
            corpus.labels.append(label)
            corpus.parts.append(part)
    if repeated:
        corpus.notes.append(
            f"{count(repeated, 'text')} of {name} occurred in two parts of the split. "
            "The later copies were left out, since they would flatter the scores."
        )
    _check(corpus)
    return corpus


def _parts(texts: list[str], split: list[str]) -> list[str]:
    """A corpus's own split is kept. If that has no development part, a fifth of its training part serves."""
    given = [
        next((part for start, part in _PART_NAMES.items() if own.strip().lower().startswith(start)), TRAINING)
        for own in split
    ]
    if TEST not in given:
        return list(map(part_of, texts))
    if DEVELOPMENT in given:
        return given
    return [
        DEVELOPMENT if own == TRAINING and part_of(text) == DEVELOPMENT else own
        for text, own in zip(texts, given, strict=True)
    ]


def _two_sides(labels: list[str], columns: Columns) -> tuple[tuple[str, str], list[bool | None]]:
    """Ratings give their top and bottom quarter. None leaves a row out."""
    kinds = Counter(labels)
    if len(kinds) < 2:
        raise DatasetError(
            f"“{columns.label}” has only one value, so there is nothing to tell apart. Choose another column."
        )
    if len(kinds) > 2 and not columns.upper and (ratings := _numbers(labels)):
        low, _, high = statistics.quantiles(ratings, method="inclusive")
        sides = (
            ("impolite", "polite")
            if plain(columns.label) in {"normalizedscore", "binary", "politeness"}
            else (f"low {columns.label}", f"high {columns.label}")
        )
        if low == high or len(kinds) == 3:  # the middle value is the middle
            low, high = min(ratings), max(ratings)
        return sides, [None if low < rating < high else rating >= high for rating in ratings]
    upper = columns.upper or next((side for side in _UPPER_SIDES if side in kinds), max(kinds))
    others = sorted(set(kinds) - {upper, *(["neutral"] if len(kinds) > 2 else [])})
    if upper not in kinds or len(others) > 20:
        held = f"{len(kinds):,} values, such as “{shorten(labels[0], 30)}”"
        raise DatasetError(f"“{columns.label}” should hold two labels, or ratings. It has {held}.")
    lower = others[0] if len(others) == 1 else f"not {upper}"
    return (lower, upper), [True if label == upper else False if label in others else None for label in labels]


def _numbers(labels: list[str]) -> list[float] | None:
    try:
        numbers = [float(label.replace(",", ".")) for label in labels]
    except ValueError:
        return None
    return numbers if all(abs(number) < 1e15 for number in numbers) else None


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
