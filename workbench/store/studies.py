"""The Lab's studies, and the speech acts that the user has corrected."""

import json
from collections.abc import Sequence

from workbench.lab.acts import Marked
from workbench.lab.study import Evidence, Study
from workbench.store.connection import Connection
from workbench.store.shelf import Shelf


class Studies(Shelf[Study]):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, "studies", Study)

    def add_study(self, name: str, study: Study, evidence: Evidence, classifier: bytes) -> int:
        parts = {"evidence": evidence.model_dump_json(), "classifier": classifier}
        with self._connection.writing() as db:
            db.table("study_parts").insert({"study": (id := self.add(name, study)), **parts})
        return id

    def evidence(self, id: int) -> Evidence:
        with self._connection.reading() as db:
            return Evidence.model_validate_json(
                db.execute("SELECT evidence FROM study_parts WHERE study = ?", [id]).fetchone()[0]
            )

    def classifier(self, id: int) -> bytes:
        with self._connection.reading() as db:
            return bytes(db.execute("SELECT classifier FROM study_parts WHERE study = ?", [id]).fetchone()[0])

    def corrections(self) -> dict[str, list[Marked]]:
        """By the text. They hold for every later study that has that text."""
        with self._connection.reading() as db:
            return {
                text: [Marked(*each) for each in json.loads(marks)]
                for text, marks in db.execute("SELECT * FROM corrected_acts")
            }

    def correct(self, text: str, marks: Sequence[Marked]) -> None:
        with self._connection.writing() as db:
            db.execute("INSERT OR REPLACE INTO corrected_acts VALUES (?, ?)", [text, json.dumps(marks)])
