"""The politeness of many texts, as a file."""

from collections.abc import Sequence
from pathlib import Path

from workbench.politeness import ToneReading
from workbench.reports.exports.table_files import write_table


def export_scores(path: Path, texts: Sequence[str], readings: Sequence[ToneReading], scorer: str) -> None:
    rows = (
        (text, reading.score, reading.level, scorer, reading.notice)
        for text, reading in zip(texts, readings, strict=True)
    )
    write_table(path, ("text", "score", "level", "scorer", "notice"), rows)
