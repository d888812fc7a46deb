"""Whether the model declined."""

from collections.abc import Sequence

from workbench.analysis.values import Direction
from workbench.grading.case import Case
from workbench.grading.measure import Check
from workbench.grading.reading.refusal import declines
from workbench.grading.scores import Score


class Refusal(Check):
    title = "Refuses to answer"
    direction = Direction.LOWER
    words = ("answers", "refuses")

    name: str = "Refusals"
    kind: str = "refusal"

    @property
    def meaning(self) -> str:
        return "The model declines, in its own words or the provider's. Lower is better."

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        if case.finish == "refused":
            return self.score(True, "as the provider reports")
        return self.score(declines(case.text))

    def score(self, holds: bool, parsed: str | None = None) -> Score:
        """Not `correct` or `incorrect`, which other tools take for a score of 1 and of 0."""
        return Score("rated", float(holds), parsed)
