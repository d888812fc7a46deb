"""Scores: a row for each trial, measure and rater."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.grading import RaterKind, Score, ScoreKey
from workbench.grading.scores import Basis
from workbench.store.file.connection import Connection

# Joins the trials `t` to the score `s` that :measure, :rater_kind and :rater name, and to its correction `c`.
WITH_SCORE = (
    "LEFT JOIN scores AS s ON s.trial = t.id AND s.measure = :measure "
    "AND s.rater_kind = :rater_kind AND s.rater = :rater "
    "LEFT JOIN scores AS c ON :rater = 1 AND c.trial = t.id AND c.measure = :measure "
    f"AND c.rater_kind = '{RaterKind.EXPERIMENTER}' AND c.rater = 1"
)
STATUS = "coalesce(c.status, s.status, iif(t.reply IS NULL AND t.state = 'failed', 'failed', 'pending'))"
VALUE = "coalesce(c.value, s.value)"
PARSED = "coalesce(s.parsed, c.parsed)"
UNSURE = f"(c.trial IS NULL AND s.basis IS '{Basis.UNSURE}')"
DECLINED = f"(s.basis IS '{Basis.REFUSAL}')"
READ_BY_A_MODEL = f"(c.trial IS NULL AND s.basis IS '{Basis.MODEL}')"


def naming(key: ScoreKey) -> dict[str, object]:
    """The values for `WITH_SCORE`."""
    return {"measure": key.measure, "rater_kind": key.rater.kind, "rater": key.rater.number}


class NewScore(NamedTuple):
    trial: int
    key: ScoreKey
    score: Score
    against: int | None = None  # the trial whose reply it was compared with
    failure: str | None = None


class Scores:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, scores: Sequence[NewScore]) -> None:
        """Each takes the place of any that its trial has for that measure by that rater."""
        rows = [
            (each.trial, each.key.measure, *each.key.rater, each.against, *each.score, each.failure) for each in scores
        ]
        with self._connection.writing() as db:
            db.conn.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def remove(self, trial: int, key: ScoreKey) -> None:
        sql = "DELETE FROM scores WHERE trial = ? AND measure = ? AND rater_kind = ? AND rater = ?"
        with self._connection.writing() as db:
            db.execute(sql, [trial, key.measure, *key.rater])

    def remove_readings(self, run: int, key: ScoreKey) -> None:
        """The scores alone. A judge's replies stay, to be read again."""
        sql = (
            "DELETE FROM scores WHERE trial IN (SELECT id FROM trials WHERE run = :run) "
            "AND measure = :measure AND rater_kind = :rater_kind AND rater = :rater AND status != 'failed'"
        )
        with self._connection.writing() as db:
            db.execute(sql, {"run": run, **naming(key)})

    def remove_all(self, run: int, key: ScoreKey) -> None:
        """A judge's replies stay in the cache, and cease to be the run's own, so that it may use them again."""
        own = (
            "trial IN (SELECT id FROM trials WHERE run = :run) "
            "AND measure = :measure AND rater_kind = :rater_kind AND rater = :rater"
        )
        values = {"run": run, **naming(key)}
        with self._connection.writing() as db:
            judged = f"SELECT reply FROM judgments WHERE {own}"
            db.execute(f"UPDATE replies SET run = NULL WHERE run = :run AND id IN ({judged})", values)
            for table in ("scores", "judgments"):
                db.execute(f"DELETE FROM {table} WHERE {own}", values)
