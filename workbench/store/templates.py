"""Templates, each with the versions that it has been through."""

import time
from dataclasses import dataclass

from workbench.prompts import Template
from workbench.store.file.connection import Connection
from workbench.store.shelf import Entry, Shelf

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
        before = self.find(id)
        is_draft = self.is_pasted(id) and not self.versions(id)  # which its comparison would overwrite
        if before and (is_draft or time.time() - before.updated > _SITTING_SECONDS):
            self.keep_version(id)
        super().save(id, body)

    def follow(self, id: int, body: Template) -> None:
        """For a draft, whose earlier text is not worth a version."""
        super().save(id, body)

    def add_pasted(self, name: str, body: Template) -> int:
        with self._connection.writing():
            id = self.add(name, body)
            self.mark_as_pasted(id)
        return id

    def mark_as_pasted(self, id: int) -> None:
        self._set(id, pasted=True)

    def is_pasted(self, id: int) -> bool:
        """Whether it has been through an owner's comparison, and is not only a template that was written here."""
        with self._connection.reading() as db:
            return db.execute("SELECT 1 FROM templates WHERE id = ? AND pasted", [id]).fetchone() is not None

    def pasted(self) -> list[Entry[Template]]:
        return self._select("hidden = 0 AND pasted")

    def inputs_of(self, id: int) -> int | None:
        """The dataset that is kept with it, once an input was added."""
        with self._connection.reading() as db:
            inputs: int | None = db.execute("SELECT max(inputs) FROM templates WHERE id = ?", [id]).fetchone()[0]
        return inputs

    def set_inputs(self, id: int, dataset: int | None) -> None:
        self._set(id, inputs=dataset)

    def keep_version(self, id: int) -> bool:
        """False when a version already has the text in use."""
        before = len(self.versions(id))
        return self.kept_number(id) > before

    def kept_number(self, id: int) -> int:
        """Of the version that has the text in use, which is kept now if there is none."""
        current = self.get(id)
        return self.add_version(id, current.body, current.updated)

    def add_version(self, id: int, template: Template, created: float | None = None) -> int:
        """Gives its number, or that of the version which already has this text. The text in use stays."""
        with self._connection.writing() as db:
            versions = self.versions(id)
            for version in reversed(versions):
                if version.template == template:
                    return version.number
            row = {"template": id, "created": created or time.time(), "body": template.model_dump_json()}
            db.table("template_versions").insert(row)
        return len(versions) + 1

    def use_version(self, id: int, number: int) -> int:
        """Gives the number of the version that was in use."""
        with self._connection.writing():
            before = self.kept_number(id)
            super().save(id, self.versions(id)[number - 1].template)
        return before

    def number_in_use(self, id: int) -> int:
        """Among `versions_with_draft`."""
        body = self.get(id).body
        return max(version.number for version in self.versions_with_draft(id) if version.template == body)

    def versions_with_draft(self, id: int) -> list[Version]:
        """With the text in use as the next one, if no version has it yet."""
        current = self.get(id)
        versions = self.versions(id)
        if all(version.template != current.body for version in versions):
            versions.append(Version(len(versions) + 1, current.updated, current.body))
        return versions

    def versions(self, id: int) -> list[Version]:
        with self._connection.tables() as db:
            rows = db.table("template_versions").rows_where("template = ?", [id], order_by="id")
            return [
                Version(number, row["created"], Template.model_validate_json(row["body"]))
                for number, row in enumerate(rows, 1)
            ]
