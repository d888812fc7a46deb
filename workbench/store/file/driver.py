"""sqlite-utils, without pandas and NumPy.

It imports both if it can, only to learn their types, which we never store. That takes half a second on the way to
the first window and to a run's first call.
"""

import sys

_hidden = [name for name in ("numpy", "pandas") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_hidden))  # type: ignore[arg-type]  # None makes an import fail
try:
    from sqlite_utils import Database, Migrations
finally:
    for name in _hidden:
        del sys.modules[name]

__all__ = ["Database", "Migrations", "run_script"]


def run_script(db: Database, script: str) -> None:
    for statement in script.split(";"):  # executescript would commit halfway through a migration
        db.execute(statement)
