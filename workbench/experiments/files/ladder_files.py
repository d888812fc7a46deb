"""A ladder as a spreadsheet, with a row for each item, turn and level."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.datasets import DatasetError, read_file
from workbench.ladders.ladder import Ladder, LadderRow, Rung
from workbench.politeness import LEVELS, Scorer, level_named, scores_of
from workbench.store import Workspace
from workbench.system import limits
from workbench.system.progress import Progress
from workbench.system.text.phrases import listing, shorten

LADDER_COLUMNS = ("item", "turn", "level", "text", "score", "words", "characters", "flag", "opening")


def ladder_rows(cells: Sequence[LadderRow], matched: Scorer | None = None) -> Iterator[tuple[str | float | None, ...]]:
    """With `matched`, the levels are padded to one length and scored again by that scorer."""
    for cell in cells:
        texts = [cell.text(level, padded=bool(matched) and cell.complete) for level in LEVELS]
        scores = scores_of(matched, texts, Progress()) if matched else [rung.score for rung in cell.rungs]
        flags = cell.flags()
        for index, (level, text, score) in enumerate(zip(LEVELS, texts, scores, strict=True)):
            sizes = len(text.split()), len(text)
            yield cell.item, cell.turn, level, text, score, *sizes, flags.get(index), cell.rungs[index].opening or None


def import_ladder(
    workspace: Workspace, path: Path, dataset: int | None, progress: Progress, scorer: Scorer | None = None
) -> int:
    """Without a scorer, the wordings stay unscored. A file that was imported before is kept once."""
    table = read_file(path, None, progress)
    names = [level_named(name) for name in table.columns]
    if "item" not in names or not ({"level", "text"} <= set(names) or set(LEVELS) <= set(names)):
        raise DatasetError(
            f"{path.name} is not a ladder. It needs the columns item, level and text, or item and one for each level."
        )
    place = names.index("item")
    if len({row[place].strip() for row in table.rows}) > limits.LADDER_ITEMS:
        raise DatasetError(f"{path.name} has more than the limit of {limits.LADDER_ITEMS:,} items. Use a part of it.")
    texts: dict[tuple[str, int], dict[str, str]] = {}
    openings: dict[tuple[str, int, str], str] = {}
    for number, cells in enumerate(table.rows, 1):
        row = dict(zip(names, map(_unguarded, cells), strict=True))
        given = {level_named(row["level"]): row["text"]} if "level" in row else {level: row[level] for level in LEVELS}
        turn = re.sub(r"[.,]0+$", "", row.get("turn", "").strip()) or "1"
        if not set(given) <= set(LEVELS) or not re.fullmatch(r"\d{1,3}", turn):
            raise DatasetError(
                f"Row {number:,} of {path.name} needs a turn's number and one of the levels {listing(LEVELS, 'or')}."
            )
        if twice := given.keys() & (own := texts.setdefault((row["item"].strip(), int(turn)), {})).keys():
            raise DatasetError(
                f"{path.name} has two {twice.pop()} wordings of item {shorten(row['item'], 30)}. Keep one."
            )
        own |= given
        if "level" in row and row.get("opening", "").strip():
            openings[row["item"].strip(), int(turn), level_named(row["level"])] = row["opening"].strip()
    content = repr((texts, openings) if openings else texts)
    ladder = Ladder(dataset=dataset, stamp=hashlib.sha256(content.encode()).hexdigest()[:16])
    if same := next((entry for entry in workspace.ladders.all() if entry.body == ladder), None):
        return same.id
    made: list[LadderRow] = []
    for (item, turn_number), own in texts.items():
        progress.report("Scoring the wordings", len(made), len(texts))
        wordings = [own.get(level, "") for level in LEVELS]
        scores = scores_of(scorer, wordings, Progress()) if scorer else [None] * len(LEVELS)
        rungs = tuple(
            Rung(text=text, score=score, opening=openings.get((item, turn_number, level), ""))
            for level, text, score in zip(LEVELS, wordings, scores, strict=True)
        )
        made.append(LadderRow(item=item, turn=turn_number, rungs=rungs))
    return workspace.ladders.add_cells(path.stem, ladder, made)


def _unguarded(cell: str) -> str:
    """Our CSV files have an apostrophe before text that starts like a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell
