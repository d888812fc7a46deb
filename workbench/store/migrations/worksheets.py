"""The migration that gives each design a worksheet, for what only the designer needs."""

import json

from sqlite_utils import Database

_OF_THE_DESIGNER = ("pasted", "hint", "wants_a_model", "takes_proposal")


def move_out_of_designs(db: Database) -> None:
    """Formats 1 and 2 kept the designer's own keys in the design."""
    db.table("experiments").add_column("worksheet", str, not_null_default="{}")
    for id, body in db.execute("SELECT id, body FROM experiments").fetchall():
        design = json.loads(body)
        worksheet = {key: design.pop(key) for key in _OF_THE_DESIGNER if key in design}
        if worksheet.get("pasted"):
            design["matches_columns"] = False
        db.table("experiments").update(id, {"body": json.dumps(design), "worksheet": json.dumps(worksheet)})
