"""A run's panels of raters. Their ratings are rows among the scores."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from workbench.grading import RaterKind
from workbench.people.panel import Panel
from workbench.people.task import Asking
from workbench.store.file.connection import Connection


class PersonsScore(NamedTuple):
    """One person's score for one trial."""

    trial: int
    person: int
    value: float


class TrialPlace(NamedTuple):
    """Where a trial stands in its run."""

    trial: int
    item: int  # its position
    variant: int
    model: int
    repeat: int
    turn: int


class Panels:
    """The panels of a workspace's runs."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def all(self, run: int) -> list[Panel]:
        with self._connection.reading() as db:
            rows = db.execute("SELECT body FROM panels WHERE run = ? ORDER BY rowid", [run]).fetchall()
        return [Panel.model_validate_json(body) for (body,) in rows]

    def find(self, run: int, asking: Asking | None) -> Panel | None:
        return next((panel for panel in self.all(run) if panel.asking == asking), None)

    def save(self, run: int, panel: Panel) -> None:
        with self._connection.writing() as db:
            db.table("panels").insert({"mark": panel.mark, "run": run, "body": panel.model_dump_json()}, replace=True)

    def ratings(self, panel: Panel, people: Sequence[int]) -> list[PersonsScore]:
        sql = (
            "SELECT trial, rater, scores.value FROM json_each(?) AS card CROSS JOIN scores ON trial = card.value "
            "WHERE measure = ? AND rater_kind = ? AND rater IN (SELECT value FROM json_each(?))"
        )
        trials = json.dumps([card.trial for card in panel.cards])
        with self._connection.reading() as db:
            return [
                PersonsScore(*row)
                for row in db.execute(sql, [trials, panel.measure, RaterKind.PERSON, json.dumps(people)])
            ]

    def answered_items(self, run: int) -> list[int]:
        """The positions of those whose first repeat has some reply and waits for none."""
        sql = (
            "SELECT position FROM trials WHERE run = ? AND repeat = 1 GROUP BY position "
            "HAVING count(reply) AND NOT max(reply IS NULL AND state = 'pending') ORDER BY position"
        )
        with self._connection.reading() as db:
            return [position for (position,) in db.execute(sql, [run])]

    def places(self, run: int, positions: Sequence[int]) -> list[TrialPlace]:
        """Of the trials of these items' first repeat that have a reply."""
        sql = (
            "SELECT id, position, variant, model, repeat, turn FROM trials WHERE run = ? AND repeat = 1 "
            "AND reply IS NOT NULL AND position IN (SELECT value FROM json_each(?)) "
            "ORDER BY position, model, variant, turn"
        )
        with self._connection.reading() as db:
            return [TrialPlace(*row) for row in db.execute(sql, [run, json.dumps(list(positions))])]
