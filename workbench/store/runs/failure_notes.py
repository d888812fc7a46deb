"""What was made of a run's kinds of failure: a model's names for them, and checks. The kinds are never stored."""

from workbench.store.file.connection import Connection
from workbench.system.records import Record


class KindLabel(Record):
    """What a model wrote about one kind."""

    name: str
    question: str
    model: str


class FoundCheck(Record):
    """A question for the judge that was made of one kind."""

    name: str
    question: str


class FailureNotes(Record):
    """Labels and checks are kept by their kinds' keys."""

    labels: dict[str, KindLabel] = {}
    checks: dict[str, FoundCheck] = {}
    design: int | None = None  # the one that got the checks

    def has_check(self, name: str, question: str) -> bool:
        """One is known by either, since the other may have been edited."""
        return any(check.name == name or check.question == question for check in self.checks.values())


class RunFailureNotes:
    """The notes of a workspace's runs."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of(self, run: int) -> FailureNotes:
        with self._connection.reading() as db:
            row = db.execute("SELECT body FROM failure_notes WHERE run = ?", [run]).fetchone()
        return FailureNotes.model_validate_json(row[0]) if row else FailureNotes()

    def save(self, run: int, notes: FailureNotes) -> None:
        with self._connection.writing() as db:
            db.table("failure_notes").insert({"run": run, "body": notes.model_dump_json()}, replace=True)
