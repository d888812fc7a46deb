"""The Stanford Politeness Corpus (Danescu-Niculescu-Mizil et al., 2013), split by each request's hash."""

import csv
import statistics
from dataclasses import dataclass
from pathlib import Path

from workbench.studies.aljanaideh.corpus import part_of

FILES = {"Wikipedia": "wikipedia.annotated.csv", "Stack Exchange": "stack-exchange.annotated.csv"}
MISRATED = range(4003, 6322)  # the rows of the Stack Exchange file whose ratings do not fit their texts


@dataclass(frozen=True, slots=True)
class Rated:
    text: str
    score: float  # the raters' normalized mean
    polite: bool | None  # None for the middle half
    part: str
    is_sound: bool  # whether its rating is its own


def read_corpus(path: Path) -> list[Rated]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = [(row["Request"], float(row["Normalized Score"])) for row in csv.DictReader(file)]
    low, _, high = statistics.quantiles((score for _, score in rows), method="inclusive")
    misrated = MISRATED if path.name == FILES["Stack Exchange"] else ()
    requests = []
    for row, (text, score) in enumerate(rows):
        polite = None if low < score < high else score >= high
        requests.append(Rated(text, score, polite, part=part_of(text), is_sound=row not in misrated))
    return requests
