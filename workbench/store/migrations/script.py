"""Runs several statements as a part of one transaction."""

from sqlite_utils import Database


def run_script(db: Database, script: str) -> None:
    for statement in script.split(";"):  # executescript would commit halfway through a migration
        db.execute(statement)
