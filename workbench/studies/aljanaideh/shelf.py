"""The Lab's studies in a workspace, and the speech acts that the user has corrected."""

import json
from collections.abc import Sequence

from workbench.store import Shelf, Workspace
from workbench.studies.aljanaideh.acts import Marked
from workbench.studies.aljanaideh.study import Study, StudyEvidence


class LabStudies(Shelf[Study]):
    """Each study has its evidence and its classifier beside it, which are large and read only when wanted."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.connection, "studies", Study)

    def add_study(self, name: str, study: Study, evidence: StudyEvidence, classifier: bytes) -> int:
        with self._connection.writing() as db:
            id = self.add(name, study)
            parts = {"study": id, "evidence": evidence.model_dump_json(), "classifier": classifier}
            db.table("study_parts").insert(parts)
        return id

    def evidence(self, id: int) -> StudyEvidence:
        with self._connection.tables() as db:
            return StudyEvidence.model_validate_json(db.table("study_parts").get(id)["evidence"])

    def classifier(self, id: int) -> bytes:
        with self._connection.tables() as db:
            return bytes(db.table("study_parts").get(id)["classifier"])

    def corrections(self) -> dict[str, list[Marked]]:
        """By the text. They hold for every later study that has that text."""
        corrections = {}
        with self._connection.tables() as db:
            for row in db.table("corrected_acts").rows:
                corrections[row["text"]] = [Marked(*mark) for mark in json.loads(row["marks"])]
        return corrections

    def correct(self, text: str, marks: Sequence[Marked]) -> None:
        with self._connection.writing() as db:
            db.table("corrected_acts").insert({"text": text, "marks": json.dumps(marks)}, replace=True)
