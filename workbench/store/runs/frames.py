"""A run's trials and scores as the tables that the analysis reads. Variants and models are given by their numbers."""

import sqlite3
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from workbench.chat.partner_messages import PLACE
from workbench.grading import ScoreKey
from workbench.store.file.connection import Connection
from workbench.store.runs.lookup import WITH_ALL
from workbench.store.runs.placements import CLUSTER, WORDING
from workbench.store.runs.scores import DECLINED, PARSED, READ_BY_A_MODEL, STATUS, UNSURE, VALUE, WITH_SCORE, naming
from workbench.store.runs.trials import OF_PARTNER
from workbench.system.personal_paths import without_folder
from workbench.system.phrases import distinct_names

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
    "cost": (
        "r.cost + coalesce(t.steps_cost, 0)",
        "float64",
    ),  # of a reused reply too, at the price that was paid for it
    "seconds": ("r.seconds", "float32"),
    "answered": ("r.created", "float64"),
    "prompt_words": (f"p.words + coalesce({OF_PARTNER.format('said.words')} - {len(PLACE.split())}, 0)", "float32"),
    "reply_words": ("r.words", "float32"),
    "reply_checksum": ("r.checksum", "float64"),
    "politeness": ("p.politeness", "float32"),
    "reused": ("t.reused", "bool"),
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
_INDEX_ORDER = "t.position, t.model, t.repeat, t.variant, t.turn"


class TrialFrames:
    """Reads a run's trials into tables."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def scores(self, run: int, key: ScoreKey) -> "pd.DataFrame":
        """Which trial each is, and its one score."""
        with self._connection.reading() as db:
            return _frame(db, run, "trials AS t", {**_PLACE, **_ties(db, run), **_SCORE}, key)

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

    def served_judges(self, run: int, key: ScoreKey) -> set[str]:
        """The names that the provider gave for the judge of a measure."""
        sql = (
            "SELECT DISTINCT r.served_model FROM trials AS t JOIN judgments AS j ON j.trial = t.id "
            "JOIN replies AS r ON r.id = j.reply WHERE t.run = ? AND j.measure = ? AND j.rater = ?"
        )
        with self._connection.reading() as db:
            return {name for (name,) in db.execute(sql, [run, key.measure, key.rater.number])}

    def whole(
        self, run: int, keys: Sequence[ScoreKey], with_parsed: Collection[ScoreKey] = ()
    ) -> tuple["pd.DataFrame", list["pd.DataFrame"]]:
        """The trials with their facts, and for each key the columns of its score, row for row.

        Those `with_parsed` also have the target, and what their grader read.
        """
        with self._connection.reading_at_once() as db:
            trials = _frame(db, run, WITH_ALL, {**_PLACE, **_ties(db, run), **_FACTS, **_SCORE}, keys[0])
            scores = []
            for key in keys:
                if key in with_parsed:
                    scores.append(_frame(db, run, WITH_ALL, {**_SCORE, **_LABELS}, key))
                elif key == keys[0]:
                    scores.append(trials[list(_SCORE)])
                else:
                    scores.append(_frame(db, run, "trials AS t", _SCORE, key))
        served = trials["served_model"].cat
        trials["served_model"] = served.rename_categories(distinct_names(map(without_folder, served.categories)))
        return trials.drop(columns=list(_SCORE)), scores


def _ties(db: sqlite3.Connection, run: int) -> Columns:
    """The columns for clusters and for wordings, as far as the run has any."""
    known = {"cluster": ("run_clusters", CLUSTER), "wording": ("run_wordings", WORDING)}
    return {
        name: (sql, "category")
        for name, (table, sql) in known.items()
        if db.execute(f"SELECT 1 FROM {table} WHERE run = ?", [run]).fetchone()
    }


def _frame(db: sqlite3.Connection, run: int, source: str, columns: Columns, key: ScoreKey) -> "pd.DataFrame":
    """It is read in parts, so that memory stays flat and the window's thread gets its turns."""
    import pandas as pd

    selected = ", ".join(sql for sql, _ in columns.values())
    sql = f"SELECT {selected} FROM {source} {WITH_SCORE} WHERE t.run = :run ORDER BY {_INDEX_ORDER}"
    cursor = db.execute(sql, {"run": run, **naming(key)})
    parts = {name: [_column((), kind)] for name, (_, kind) in columns.items()}
    while rows := cursor.fetchmany(4000):
        for (name, (_, kind)), values in zip(columns.items(), zip(*rows, strict=True), strict=True):
            parts[name].append(_column(values, kind))
    return pd.DataFrame({name: _joined(parts.pop(name)) for name in columns}, copy=False)


def _column(values: Sequence[Any], kind: str) -> Any:
    import numpy as np
    import pandas as pd

    if kind != "category":
        return np.array(values, dtype=kind)
    codes, names = pd.factorize(np.array(values, dtype=object))
    return pd.Categorical.from_codes(codes, pd.Index(names, dtype=object))


def _joined(parts: list[Any]) -> Any:
    import numpy as np
    from pandas.api.types import union_categoricals

    return np.concatenate(parts) if isinstance(parts[0], np.ndarray) else union_categoricals(parts)
