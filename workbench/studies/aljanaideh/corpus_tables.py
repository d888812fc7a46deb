"""Reads a corpus as a table, and guesses which columns hold its texts and labels."""

from pathlib import Path

from workbench.datasets import DatasetError, ReadOptions, Table, read_file
from workbench.datasets.choices import nested
from workbench.datasets.formats.allowance import Allowance
from workbench.datasets.roles.column_names import USUAL, plain
from workbench.studies.aljanaideh.corpus import SPLIT, Columns
from workbench.system.progress import Progress

_LABEL_COLUMNS = ("normalizedscore", "politeness", "label", "binary", "polite", "rating", "score", "class", "target")


def read_corpus_table(path: Path, progress: Progress) -> Table:
    """A table, or a ConvoKit corpus folder, whose utterances' metadata become columns."""
    if not path.is_dir() and not path.name.startswith("utterances.json"):
        return read_file(path, ReadOptions(long_cells=True), progress)
    candidates = [path] if path.is_file() else [path / "utterances.jsonl", path / "utterances.json"]
    found = [file for file in candidates if file.exists()]
    if not found:
        raise DatasetError(f"{path.name} is not a ConvoKit corpus: it has no utterances.jsonl.")
    table = read_file(found[0], None, progress)
    metas = [meta if isinstance(meta, dict) else {} for meta in map(nested, table.column("meta"))]
    keys = list(
        dict.fromkeys(key for meta in metas for key, value in meta.items() if isinstance(value, str | int | float))
    )
    Allowance.of(found[0]).check_shape(len(metas), len(keys) + 1)
    rows = []
    for text, meta in zip(table.column("text"), metas, strict=True):
        rows.append([text, *("" if meta.get(key) is None else str(meta[key]) for key in keys)])
    return Table(["text", *keys], rows)


def guess_columns(table: Table) -> Columns:
    def named(names: tuple[str, ...] | list[str], columns: list[str]) -> str | None:
        return next((column for name in names for column in columns if plain(column) == name), None)

    if len(table.columns) < 2:
        raise DatasetError("A corpus needs a column of texts and a column of labels or ratings.")
    lengths = {column: sum(len(row[place]) for row in table.rows[:200]) for place, column in enumerate(table.columns)}
    text = named(USUAL["question"], table.columns) or max(lengths, key=lengths.__getitem__)
    others = [column for column in table.columns if column != text]
    others = [column for column in others if plain(column) != SPLIT] or others
    sentiment = next((column for column in others if "sentiment" in column.lower()), others[-1])
    return Columns(text=text, label=named(_LABEL_COLUMNS, others) or sentiment)
