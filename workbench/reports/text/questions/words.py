"""What the wording of every planned question has in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import Claim
from workbench.analysis.questions import Question
from workbench.analysis.values import Direction

Answer = TypeVar("Answer", bound=Claim)


@dataclass(frozen=True)
class QuestionWords(Generic[Answer]):
    """The sentences for the claims of one kind of question, which a subclass names as its `kind`."""

    kind: ClassVar[type[Question]]

    analysis: Analysis
    on_measure: str = ""  # the end of a sentence that names the measure, where that is needed
    is_deciding: bool = False  # the reader wants to know which prompt to use

    def headline(self, claims: Sequence[Answer], narrowed: str) -> str:
        """For one model. `narrowed` is the headline that a failed challenge left, if one did."""
        raise NotImplementedError

    def shared_headline(self, claims: Sequence[Answer]) -> str:
        """For several models at once, none of whose claims failed a challenge. If it is empty, each has its own."""
        return ""

    def figures(self, claim: Answer) -> str:
        """The line under the headline. If it is empty, the clearest test stands there."""
        return ""

    @property
    def method(self) -> list[str]:
        """What was tested, for the methods paragraph."""
        return [f"Each {self._against_baseline}"]

    def method_of_effects(self, planned: str, scored_in: str = "every variant") -> list[str]:
        """The same, for a question that effects answer."""
        correction = "" if self.analysis.setting.sequential else " (Holm, 1979)"
        return [
            planned,
            f"These used the items scored in {scored_in}, and were corrected together{correction}.",
            f"As a secondary analysis, each {self._against_baseline}",
        ]

    @property
    def compared(self) -> str:
        """What the variants are, in a word."""
        if self.analysis.setting.across_models:
            return "model"
        return "variant" if self.analysis.wordings or self.analysis.setting.recorded else "wording"

    @property
    def verb(self) -> str:
        """For before "better" or "higher"."""
        return "scored" if self.analysis.setting.direction is Direction.NEITHER else "did"

    @property
    def _against_baseline(self) -> str:
        return f"{self.compared} was compared with “{self.analysis.baseline}” on the items and turns scored for both."
