"""A step of format 3. Until then, a run did not say which version of a saved prompt each variant was."""

import json

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    """A variant is given the version that had its very text, if only one prompt ever had that."""
    versions: dict[str, dict[int, int]] = {}  # by the text, then by the prompt: the version's number
    sql = "SELECT template, row_number() OVER (PARTITION BY template ORDER BY id), body FROM template_versions"
    for prompt, number, body in db.execute(sql):
        versions.setdefault(_text(json.loads(body)), {})[prompt] = number
    for id, body in db.execute("SELECT id, body FROM runs").fetchall():
        plan = json.loads(body)
        found = {}
        for variant in plan["variants"]:
            matches = versions.get(_text(variant["template"]), {})
            if len(matches) == 1:
                [(prompt, number)] = matches.items()
                found[variant["name"]] = {"prompt": prompt, "number": number}
        if found:
            db.table("runs").update(id, {"body": json.dumps(plan | {"prompt_versions": found})})


def _text(template: dict[str, str]) -> str:
    return json.dumps([template.get("system", ""), template.get("user", "")])
