"""Templates, each with the versions that it has been through."""

import time
from dataclasses import dataclass

from workbench.prompts import Template
from workbench.store.file.connection import Connection
from workbench.store.shelf import Shelf

_SITTING_SECONDS = 600  # after a longer break, the text as it was left becomes a version


@dataclass(frozen=True, slots=True)
class Version:
    """A template as it once was."""

    number: int
    created: float
    template: Template


class Templates(Shelf[Template]):
    """The saved prompts of a workspace, with their versions."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, "templates", Template)

    def save(self, id: int, body: Template) -> None:
        if (before := self.find(id)) and time.time() - before.updated > _SITTING_SECONDS:
            self.keep_version(id)
        super().save(id, body)

    def keep_version(self, id: int) -> bool:
        """False when the latest version already has this text."""
        current, versions = self.get(id), self.versions(id)
        if versions and versions[-1].template == current.body:
            return False
        with self._connection.writing() as db:
            row = {"template": id, "created": current.updated, "body": current.body.model_dump_json()}
            db.table("template_versions").insert(row)
        return True

    def versions(self, id: int) -> list[Version]:
        with self._connection.tables() as db:
            rows = db.table("template_versions").rows_where("template = ?", [id], order_by="id")
            return [
                Version(number, row["created"], Template.model_validate_json(row["body"]))
                for number, row in enumerate(rows, 1)
            ]
