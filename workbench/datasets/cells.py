"""What a single cell or a column's name holds: an answer, turns, labels, a field's name."""

import keyword
import re
from collections import Counter
from collections.abc import Iterable

from workbench.datasets.choices import final_answer, nested, user_turns

_RESERVED = {"true", "false", "none", "self", "loop"}  # Jinja2's own words


def turns_in(cell: str) -> list[str]:
    """A cell that holds a list of texts has one for each turn."""
    return user_turns(nested(cell)) or [cell]


def field_name(column: str) -> str:
    """The column's name as a template can spell it."""
    name = re.sub(r"\W+", "_", column).strip("_") or "column"
    return name if name.isidentifier() and not keyword.iskeyword(name) and name.lower() not in _RESERVED else f"_{name}"


def labels_of(targets: Iterable[str], given: Iterable[str] = ()) -> list[str]:
    """One label for each set of spellings that differ only in letter case: the given one, or the most frequent."""
    labels = {label.casefold(): label for label in given}
    for spelling, _ in Counter(map(final_answer, targets)).most_common():
        labels.setdefault(spelling.casefold(), spelling)
    return [label for key, label in sorted(labels.items()) if key]
