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
_BY_RATER = "measure = :measure AND rater_kind = :rater_kind AND rater = :rater"
_IN_RUN = f"trial IN (SELECT id FROM trials WHERE run = :run) AND {_BY_RATER}"


def naming(key: ScoreKey) -> dict[str, object]:
    """The values for `WITH_SCORE`."""
    return {"measure": key.measure, "rater_kind": key.rater.kind, "rater": key.rater.number}


class NewScore(NamedTuple):
    """A score that is not saved yet."""

    trial: int
    key: ScoreKey
    score: Score
    against: int | None = None  # the trial whose reply it was compared with
    failure: str | None = None


class Scores:
    """Adds and removes scores."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, scores: Sequence[NewScore]) -> None:
        """Each takes the place of any that its trial has for that measure by that rater."""
        rows = [
            (score.trial, score.key.measure, *score.key.rater, score.against, *score.score, score.failure)
            for score in scores
        ]
        with self._connection.writing() as db:
            db.conn.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def remove(self, trial: int, key: ScoreKey) -> None:
        with self._connection.writing() as db:
            db.table("scores").delete_where(f"trial = :trial AND {_BY_RATER}", {"trial": trial, **naming(key)})

    def remove_readings(self, run: int, key: ScoreKey) -> None:
        """The scores alone. A judge's replies stay, to be read again."""
        with self._connection.writing() as db:
            db.table("scores").delete_where(f"{_IN_RUN} AND status != 'failed'", {"run": run, **naming(key)})

    def remove_all(self, run: int, key: ScoreKey) -> None:
        """A judge's replies stay in the cache, and cease to be the run's own, so that it may use them again."""
        values = {"run": run, **naming(key)}
        with self._connection.writing() as db:
            judged = f"SELECT reply FROM judgments WHERE {_IN_RUN}"
            db.execute(f"UPDATE replies SET run = NULL WHERE run = :run AND id IN ({judged})", values)
            db.table("scores").delete_where(_IN_RUN, values)
            db.table("judgments").delete_where(_IN_RUN, values)
