"""The Stanford Politeness Corpus (Danescu-Niculescu-Mizil et al., 2013), split by each request's hash."""

import csv
import statistics
from dataclasses import dataclass
from pathlib import Path

from workbench.studies.aljanaideh.corpus import part_of

FILES = {"Wikipedia": "wikipedia.annotated.csv", "Stack Exchange": "stack-exchange.annotated.csv"}


@dataclass(frozen=True, slots=True)
class Rated:
    text: str
    score: float  # the raters' normalized mean
    polite: bool | None  # None for the middle half
    part: str


def read_corpus(path: Path) -> list[Rated]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = [(row["Request"], float(row["Normalized Score"])) for row in csv.DictReader(file)]
    low, _, high = statistics.quantiles((score for _, score in rows), method="inclusive")
    return [Rated(text, score, None if low < score < high else score >= high, part_of(text)) for text, score in rows]
