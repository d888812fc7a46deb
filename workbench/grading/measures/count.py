"""A check on how many sentences, paragraphs or bullets a reply has, or on how often it says a phrase."""

from collections.abc import Callable, Collection, Sequence

from pydantic import Field

from workbench.grading.case import Case
from workbench.grading.measure import Demand, MeasureError
from workbench.grading.prose.as_shown import as_shown, bullets_in, paragraphs_in
from workbench.grading.prose.phrases import times_said
from workbench.grading.prose.sentence_count import sentence_count
from workbench.grading.scores import Score
from workbench.system.text.phrases import count, shorten

PARTS: dict[str, Callable[[str], int]] = {
    "sentences": lambda reply: sentence_count(as_shown(reply)),
    "paragraphs": paragraphs_in,
    "bullets": bullets_in,
}


class Count(Demand):
    """A reply passes if the number of its parts, or of a phrase, is within the limits."""

    title = "Has so many sentences, bullets or mentions"

    name: str = "Count"
    kind: str = "count"
    of: str = "sentences"  # one of the parts, or else a phrase
    min: int | None = Field(default=None, ge=0)
    max: int | None = Field(default=None, ge=0)

    @property
    def meaning(self) -> str:
        return f"The reply has {self._limits or 'a limited number of parts'}."

    @property
    def suggested_name(self) -> str:
        return self._limits[:1].upper() + self._limits[1:] or super().suggested_name

    @property
    def _limits(self) -> str:
        if self.max is None:
            return "" if self.min is None else f"at least {self._so_many(self.min)}"
        if self.max == 0:
            return f"no {self.of}" if self.of in PARTS else f"no mention of “{shorten(self.of, 30)}”"
        if self.min is None:
            return f"at most {self._so_many(self.max)}"
        return f"{'exactly' if self.min == self.max else f'{self.min:,} to'} {self._so_many(self.max)}"

    def _so_many(self, number: int) -> str:
        if self.of in PARTS:
            return count(number, self.of.removesuffix("s"))
        return f"{count(number, 'mention')} of “{shorten(self.of, 30)}”"

    def check(self, fields: Collection[str]) -> None:
        if not self.of.strip():
            raise MeasureError("It has nothing to count yet. Choose what, or type a phrase.")
        if self.min is None and self.max is None:
            raise MeasureError("It has no limit yet. Give the least or the greatest number.")
        if self.max is not None and (self.min or 0) > self.max:
            raise MeasureError("Its least number is above its greatest, so no reply could pass.")

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        found = PARTS[self.of](case.text) if self.of in PARTS else times_said(case.text, self.of.strip())
        return self.score(found >= (self.min or 0) and (self.max is None or found <= self.max), self._so_many(found))
