"""The kinds of measure that a user can add: every class in `measures/` that has a title."""

import functools
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny

from workbench.grading.measure import Measure
from workbench.system.discovery import subclasses_in
from workbench.system.text.phrases import listing


@functools.cache
def kinds() -> dict[str, type[Measure]]:
    """By their names in a file."""
    found = {}
    for kind in subclasses_in("workbench.grading.measures", Measure):
        if kind.title:
            found[kind.model_fields["kind"].default] = kind
    return found


def _of_its_kind(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    kind = given.get("kind")
    if not isinstance(kind, str) or kind not in kinds():
        problem = f"There is no kind of measure “{kind}”" if isinstance(kind, str) else "A measure needs a kind"
        raise ValueError(f"{problem}. Choose {listing(kinds(), 'or')}.")
    return kinds()[kind].model_validate(given)


AnyMeasure = Annotated[SerializeAsAny[Measure], BeforeValidator(_of_its_kind)]
