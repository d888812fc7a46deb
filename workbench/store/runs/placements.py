"""Where each of a run's items stands in the design: its cluster, and its wording in each variant that has several."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from workbench.store.file.connection import Connection

# Of the trial `t`. A run from before these were kept has neither.
CLUSTER = "(SELECT cluster FROM run_clusters WHERE run = t.run AND position = t.position)"
WORDING = "(SELECT wording FROM run_wordings WHERE run = t.run AND position = t.position AND variant = t.variant)"


class Placement(NamedTuple):
    """An item's cluster, and the wordings that it was dealt."""

    cluster: str | None
    wordings: Mapping[int, str]  # by variant: the wording's number, or the opening that a ladder gave it


class Placements:
    """Keeps the placements of a run's items."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, run: int, start: int, placements: Sequence[Placement]) -> None:
        """For the items from the position `start` on."""
        clusters = []
        wordings = []
        for position, placement in enumerate(placements, start):
            place = {"run": run, "position": position}
            if placement.cluster is not None:
                clusters.append({**place, "cluster": placement.cluster})
            for variant, wording in placement.wordings.items():
                wordings.append({**place, "variant": variant, "wording": wording})
        with self._connection.writing() as db:
            db.table("run_clusters").insert_all(clusters)
            db.table("run_wordings").insert_all(wordings)
