"""A run's trials and scores as the tables that the analysis reads. Variants and models are given by their numbers."""

import json
import os
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from workbench.chat.partner_messages import PLACE
from workbench.grading import ScoreKey
from workbench.store.file.connection import Connection
from workbench.store.runs.placements import CLUSTER, WORDING
from workbench.store.runs.scores import DECLINED, PARSED, READ_BY_A_MODEL, STATUS, UNSURE, VALUE, WITH_SCORE, naming
from workbench.store.runs.trials import OF_PARTNER, WITH_ITEM, WITH_PROMPT
from workbench.system.text.personal_paths import without_folder
from workbench.system.text.phrases import distinct_names

if TYPE_CHECKING:
    import pandas as pd

# Each column: where it comes from, and the smallest type that holds it.
Columns = Mapping[str, tuple[str, str]]
_PLACE: Columns = {
    "item": ("t.position", "int32"),
    "variant": ("t.variant", "int16"),
    "model": ("t.model", "int16"),
    "repeat": ("t.repeat", "int16"),
    "turn": ("t.turn", "int16"),
}
_FACTS: Columns = {
    "group": ('i."group"', "category"),
    "finish": ("r.finish", "category"),
    "served_model": ("r.served_model", "category"),
    "cost": ("r.cost + coalesce(t.steps_cost, 0)", "float64"),  # of a reused reply too, at the price that was paid
    "seconds": ("r.seconds", "float32"),
    "answered": ("r.created", "float64"),
    "reply_words": ("r.words", "float32"),
    "reply_checksum": ("r.checksum", "float64"),
    "reused": ("t.reused", "bool"),
}
_OF_THE_PROMPT: Columns = {
    "prompt_words": (f"p.words + coalesce({OF_PARTNER.format('said.words')} - {len(PLACE.split())}, 0)", "float32"),
    "politeness": ("p.politeness", "float32"),
}
_SCORE: Columns = {
    "status": (STATUS, "category"),
    "score": (VALUE, "float64"),
    "corrected": ("c.trial IS NOT NULL", "bool"),
    "unsure": (UNSURE, "bool"),
    "declined": (DECLINED, "bool"),
    "read_by_a_model": (READ_BY_A_MODEL, "bool"),
}
_LABELS: Columns = {"target": ("i.target", "category"), "parsed": (PARSED, "category")}
# Every query walks this index, so all give their rows by item, model, repeat, variant and turn, and none must sort.
_TRIALS = "trials AS t INDEXED BY sqlite_autoindex_trials_1"
_WITH_REPLY = "LEFT JOIN replies AS r ON r.id = t.reply"
_TIMES = {"seconds", "answered"}  # they travel as whole microseconds, which SQLite writes four times as fast
_PAGE = 25_000  # trials
_MOST_THREADS = 4


@dataclass(frozen=True, slots=True)
class _Query:
    """Some columns of the trials, the joins that they need, and the score that those name."""

    columns: Columns
    joins: str
    key: ScoreKey | None = None


class TrialFrames:
    """Reads a run's trials into tables."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def scores(self, run: int, key: ScoreKey) -> "pd.DataFrame":
        """Which trial each is, and its one score."""
        [trials] = self._frames(run, [_Query({**_PLACE, **self._ties(run), **_SCORE}, WITH_SCORE, key)])
        return trials

    def prompts(self, run: int) -> "pd.DataFrame":
        """Which trial each is, and the length and politeness of its prompt."""
        [trials] = self._frames(run, [_Query({**_PLACE, **_OF_THE_PROMPT}, WITH_PROMPT)])
        return trials

    def partner_politeness(self, run: int) -> "pd.DataFrame":
        """Of each message that the partner wrote. It is missing where the gauge could not score one."""
        import pandas as pd

        sql = (
            "SELECT t.position, t.variant, t.model, m.politeness FROM trials AS t "
            "JOIN partner_messages AS m ON m.trial = t.id WHERE t.run = ?"
        )
        with self._connection.reading() as db:
            rows = db.execute(sql, [run]).fetchall()
        kinds = {"item": "int32", "variant": "int16", "model": "int16", "politeness": "float64"}
        return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)

    def whole(
        self, run: int, keys: Sequence[ScoreKey], with_parsed: Collection[ScoreKey] = ()
    ) -> tuple["pd.DataFrame", list["pd.DataFrame"]]:
        """The trials with their facts, and for each key the columns of its score, row for row.

        Those `with_parsed` also have the target, and what their grader read.
        """
        queries = []
        for key in keys:
            if key in with_parsed:
                queries.append(_Query({**_SCORE, **_LABELS}, f"{WITH_ITEM} {WITH_SCORE}", key))
            else:
                queries.append(_Query(_SCORE, WITH_SCORE, key))
        facts = {**_PLACE, **self._ties(run), **_FACTS}
        queries[0] = _Query({**facts, **queries[0].columns}, f"{WITH_ITEM} {_WITH_REPLY} {WITH_SCORE}", keys[0])
        first, *others = self._frames(run, queries)
        trials = first[list(facts)]
        served = trials["served_model"].cat
        trials["served_model"] = served.rename_categories(distinct_names(map(without_folder, served.categories)))
        return trials, [first.drop(columns=list(facts)), *others]

    def _ties(self, run: int) -> Columns:
        """The columns for clusters and for wordings, as far as the run has any."""
        known = {"cluster": ("run_clusters", CLUSTER), "wording": ("run_wordings", WORDING)}
        with self._connection.reading() as db:
            return {
                name: (sql, "category")
                for name, (table, sql) in known.items()
                if db.execute(f"SELECT 1 FROM {table} WHERE run = ?", [run]).fetchone()
            }

    def _frames(self, run: int, queries: Sequence[_Query]) -> list["pd.DataFrame"]:
        """A large run is read in pages of items, several at once. SQLite works without Python's lock."""
        import pandas as pd

        pages = self._pages(run)
        read = partial(self._page, run, queries)
        if len(pages) == 1:
            found = [read(pages[0])]
        else:
            with ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as threads:
                found = list(threads.map(read, pages))
        frames = []
        for place, query in enumerate(queries):
            columns = {name: _joined([page[place].pop(name) for page in found]) for name in query.columns}
            frames.append(pd.DataFrame(columns, copy=False))
        return frames

    def _pages(self, run: int) -> list[range]:
        """Of the items' positions. Every item has as many trials as any other."""
        last = "SELECT max(position) FROM trials WHERE run = :run"
        sql = f"SELECT ifnull(position, 0), count(*) FROM trials WHERE run = :run AND position = ({last})"
        with self._connection.reading() as db:
            position, trials = db.execute(sql, {"run": run}).fetchone()
        size = max(1, _PAGE // max(1, trials))
        return [range(start, min(start + size, position + 1)) for start in range(0, position + 1, size)]

    def _page(self, run: int, queries: Sequence[_Query], items: range) -> list[dict[str, Any]]:
        """Its queries agree row for row, although a run may be writing meanwhile."""
        with self._connection.reading_at_once() as db:
            return [_columns(db, run, query, items) for query in queries]


def _columns(db: sqlite3.Connection, run: int, query: _Query, items: range) -> dict[str, Any]:
    """Each column comes as one text, because to make a Python object of every cell takes longer than the query."""
    selected = ", ".join(_as_one_text(name, *column) for name, column in query.columns.items())
    sql = f"SELECT {selected} FROM {_TRIALS} {query.joins} WHERE t.run = :run AND t.position BETWEEN :first AND :last"
    values = {"run": run, "first": items[0], "last": items[-1], **(naming(query.key) if query.key else {})}
    columns = {}
    for (name, (_, kind)), text in zip(query.columns.items(), db.execute(sql, values).fetchone(), strict=True):
        columns[name] = _column(name, kind, text or "")
    return columns


def _as_one_text(name: str, value: str, kind: str) -> str:
    if kind == "category":
        return f"json_group_array({value})"
    if not kind.startswith("float"):
        return f"group_concat({value})"
    if name in _TIMES:
        value = f"CAST({value} * 1e6 + 0.5 AS INT)"
    elif name == "score":  # only quote() keeps more than 15 digits
        value = f"CASE {value} WHEN 0 THEN 0 WHEN 1 THEN 1 ELSE nullif(quote({value}), 'NULL') END"
    return f"group_concat(ifnull({value}, 'nan'))"


def _column(name: str, kind: str, text: str) -> Any:
    import numpy as np
    import pandas as pd

    if kind == "category":
        codes, names = pd.factorize(np.array(json.loads(text), dtype=object))
        return pd.Categorical.from_codes(codes, pd.Index(names, dtype=object))
    is_whole = "n" not in text and "." not in text  # whole numbers are read faster
    numbers = np.fromstring(text, dtype="int64" if is_whole else "float64", sep=",")
    return (numbers / 1e6 if name in _TIMES else numbers).astype(kind)


def _joined(parts: list[Any]) -> Any:
    import numpy as np
    from pandas.api.types import union_categoricals

    return np.concatenate(parts) if isinstance(parts[0], np.ndarray) else union_categoricals(parts)
