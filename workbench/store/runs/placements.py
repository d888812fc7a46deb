"""Where each of a run's items stands in the design: its cluster, and its wording in each variant that has several."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from workbench.store.file.connection import Connection
from workbench.store.file.driver import Database, run_script

# Of the trial `t`. A run from before these were kept has neither.
CLUSTER = "(SELECT cluster FROM run_clusters WHERE run = t.run AND position = t.position)"
WORDING = "(SELECT wording FROM run_wordings WHERE run = t.run AND position = t.position AND variant = t.variant)"


def add_tables(db: Database) -> None:
    run_script(
        db,
        """
        CREATE TABLE run_clusters (
            run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            position INTEGER NOT NULL,
            cluster TEXT NOT NULL,
            PRIMARY KEY (run, position)
        ) WITHOUT ROWID;
        CREATE TABLE run_wordings (
            run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
            position INTEGER NOT NULL,
            variant INTEGER NOT NULL,
            wording TEXT NOT NULL,
            PRIMARY KEY (run, position, variant)
        ) WITHOUT ROWID
        """,
    )


class Placement(NamedTuple):
    cluster: str | None
    wordings: Mapping[int, str]  # by variant: the wording's number, or the opening that a ladder gave it


class Placements:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, run: int, start: int, placements: Sequence[Placement]) -> None:
        """For the items from the position `start` on."""
        clusters = []
        wordings = []
        for position, each in enumerate(placements, start):
            if each.cluster is not None:
                clusters.append((run, position, each.cluster))
            wordings += [(run, position, variant, wording) for variant, wording in each.wordings.items()]
        with self._connection.writing() as db:
            db.conn.executemany("INSERT INTO run_clusters VALUES (?, ?, ?)", clusters)
            db.conn.executemany("INSERT INTO run_wordings VALUES (?, ?, ?, ?)", wordings)
