"""The politeness of many texts, as a file."""

from collections.abc import Sequence
from pathlib import Path

from workbench.politeness import Reading
from workbench.reports.exports.table_files import write_table


def export_scores(path: Path, texts: Sequence[str], readings: Sequence[Reading], scorer: str) -> None:
    rows = ((text, each.score, each.level, scorer, each.notice) for text, each in zip(texts, readings, strict=True))
    write_table(path, ("text", "score", "level", "scorer", "notice"), rows)
