"""The columns whose cells are already as a dataset keeps them, as in the data of a saved experiment."""

import re

from pydantic import ValidationError

from workbench.chat.stored import load_tools
from workbench.datasets.table import Table

# As `chat.stored` writes them.
_STORED = {
    "history": re.compile(r'\[\{"role":"\w+","parts":\[\{.*"kind":"\w+"\}\]\}\]\Z', re.DOTALL),
    "attachment": re.compile(r'\[\{"name":.*"kind":"image"\}\]\Z', re.DOTALL),
}
_ROWS = 2000


def stored_columns(table: Table) -> dict[str, str]:
    """By role."""
    found: dict[str, str] = {}
    unseen = dict(enumerate(table.columns))
    for number in range(min(len(table.rows), _ROWS)):
        row = table.rows[number]
        for place in [place for place in unseen if row[place]]:
            column = unseen.pop(place)
            for role, pattern in _STORED.items():
                if pattern.match(row[place]):
                    found.setdefault(role, column)
            if column == "tools" and _holds_tools(row[place]):
                found["tools"] = column
        if not unseen:
            break
    return found


def _holds_tools(cell: str) -> bool:
    try:
        return bool(load_tools(cell))
    except ValidationError:
        return False
