"""What the keys of several kinds of measure have in common: lists of texts, scales, and the names of columns."""

import difflib
from collections.abc import Collection
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from workbench.grading.measure import MeasureError
from workbench.system.text.phrases import listing

# A file may give one text in place of a list. Blank ones are dropped.
Texts = Annotated[
    list[str],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    AfterValidator(lambda texts: [text.strip() for text in texts if text.strip()]),
]


def _rising(scale: tuple[int, int]) -> tuple[int, int]:
    if not 0 <= scale[0] < scale[1] <= 100:
        raise ValueError("A scale goes from a lower to a higher number, within 0 to 100.")
    return scale


RatingScale = Annotated[tuple[int, int], AfterValidator(_rising)]


def check_field(name: str, fields: Collection[str]) -> None:
    if name in fields:
        return
    if not fields:
        raise MeasureError("This run has no copy of its data's columns. Launch the experiment again to use one.")
    spellings = {field.casefold(): field for field in fields}
    close = difflib.get_close_matches(name.casefold(), spellings, n=1, cutoff=0.5)
    advice = f"Did you mean “{spellings[close[0]]}”?" if close else f"Choose {listing(list(fields)[:12], 'or')}."
    raise MeasureError(f"The data has no column “{name}”. {advice}")
