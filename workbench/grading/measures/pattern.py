"""A check by a regular expression."""

import re
from collections.abc import Collection, Sequence

import regex
from pydantic import AliasChoices, Field

from workbench.grading.case import Case
from workbench.grading.measure import Demand, MeasureError
from workbench.grading.scores import Score
from workbench.system.text.phrases import shorten

_SECONDS = 0.5  # for one reply
_MOST_REPEATS = 100_000  # all the pattern's least counts multiplied; compiling writes them out


class Pattern(Demand):
    """A reply passes if the regular expression is found in it."""

    title = "Matches a pattern"

    name: str = "Pattern"
    kind: str = "pattern"
    text: str = Field(default="", validation_alias=AliasChoices("text", "pattern"))

    @property
    def meaning(self) -> str:
        return f"The reply, as it was written, matches the regular expression “{shorten(self.text, 80)}”."

    def check(self, fields: Collection[str]) -> None:
        if not self.text:
            raise MeasureError("It has no pattern yet. Write one.")
        repeats = 1
        for least in re.findall(r"\)\{(\d{1,9})|(?<!\))\{(\d{4,9})", self.text):
            repeats *= max(1, int("".join(least)))
        if repeats > _MOST_REPEATS:
            raise MeasureError("The pattern repeats its parts too often. Use smaller counts.")
        try:
            regex.compile(self.text)
        except (regex.error, ValueError, RecursionError) as error:
            raise MeasureError(f"The pattern is no regular expression: {error}. Correct it.") from error

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        try:
            found = regex.search(self.text, case.text, timeout=_SECONDS)
        except TimeoutError:
            return Score("unrated", None, "the pattern took too long on this reply")
        return self.score(found is not None, f"has “{shorten(found[0], 60)}”" if found and found[0] else None)
