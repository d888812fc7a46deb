"""What a run's calls took so far, and how many it still owes."""

from typing import NamedTuple

from workbench.chat import Enclosures
from workbench.chat.stored import load_enclosures
from workbench.grading import Rater, ScoreKey
from workbench.store.file.connection import Connection
from workbench.store.runs.scores import WITH_SCORE, naming

_MEANS = "avg(r.input_tokens), avg(r.output_tokens), avg(r.seconds), avg(r.cost)"


class Usage(NamedTuple):
    """The means for one call. A provider may leave the tokens unsaid."""

    read: float | None
    written: float | None
    seconds: float
    cost: float | None = None


class RunUsage:
    """Adds up what a run's calls took."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of_model(self, run: int, model: int) -> Usage | None:
        sql = f"SELECT {_MEANS} FROM trials AS t JOIN replies AS r ON r.id = t.reply WHERE t.run = ? AND t.model = ?"
        return self._usage(sql, run, model)

    def of_judge(self, run: int, judge: Rater) -> Usage | None:
        sql = (
            f"SELECT {_MEANS} FROM trials AS t CROSS JOIN judgments AS j ON j.trial = t.id "
            "JOIN replies AS r ON r.id = j.reply WHERE t.run = ? AND j.rater_kind = ? AND j.rater = ?"
        )
        return self._usage(sql, run, *judge)

    def of_partner(self, run: int) -> Usage | None:
        sql = (
            f"SELECT {_MEANS} FROM trials AS t CROSS JOIN partner_messages AS m ON m.trial = t.id "
            "JOIN replies AS r ON r.id = m.reply WHERE t.run = ?"
        )
        return self._usage(sql, run)

    def messages_owed(self, run: int) -> int:
        """By a partner, if the run has one."""
        sql = (
            "SELECT count(*) FROM trials WHERE run = ? AND state = 'pending' "
            "AND NOT EXISTS (SELECT 1 FROM partner_messages WHERE trial = trials.id)"
        )
        with self._connection.reading() as db:
            return int(db.execute(sql, [run]).fetchone()[0])

    def replies_owed(self, run: int, model: int) -> int:
        sql = "SELECT count(*) FROM trials WHERE run = ? AND state = 'pending' AND model = ? AND reply IS NULL"
        with self._connection.reading() as db:
            return int(db.execute(sql, [run, model]).fetchone()[0])

    def scores_owed(self, run: int, key: ScoreKey, anew: bool) -> dict[tuple[int, int], int]:
        """By model and variant: the trials that have a reply or will get one, and lack this score or need it `anew`."""
        sql = (
            f"SELECT t.model, t.variant, count(*) FROM trials AS t {WITH_SCORE} "
            "WHERE t.run = :run AND (s.trial IS NULL OR :anew) AND (t.reply IS NOT NULL OR t.state = 'pending') "
            "GROUP BY t.model, t.variant"
        )
        with self._connection.reading() as db:
            return {
                (model, variant): n for model, variant, n in db.execute(sql, {"run": run, "anew": anew, **naming(key)})
            }

    def prompt_words(self, run: int, *, first_turn_only: bool) -> float:
        sql = "SELECT avg(words) FROM prompts WHERE run = ? AND (turn = 1 OR NOT ?)"
        with self._connection.reading() as db:
            return float(db.execute(sql, [run, first_turn_only]).fetchone()[0] or 0)

    def some_enclosures(self, run: int) -> list[Enclosures]:
        """Of its first items, which are in random order."""
        with self._connection.reading() as db:
            rows = db.execute("SELECT enclosures FROM run_items WHERE run = ? AND position < 100", [run]).fetchall()
        return [load_enclosures(stored) for (stored,) in rows]

    def _usage(self, sql: str, *values: object) -> Usage | None:
        with self._connection.reading() as db:
            read, written, seconds, cost = db.execute(sql, values).fetchone()
        return None if seconds is None else Usage(read, written, seconds, cost)
