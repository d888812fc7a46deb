"""What an analysis must be told besides the scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from workbench.analysis.questions import QUESTIONS, Question
from workbench.analysis.values import SHARE, Direction, Factors, Scale


@dataclass(frozen=True, slots=True)
class Setting:
    """What the trials cannot tell about themselves."""

    scale: Scale = SHARE
    baseline: str | None = None  # None for the first variant
    sequential: bool = False  # the number of items depended on results
    smallest: float = 0.03  # the smallest difference worth finding, as a share of the scale
    chance: float | None = None  # the accuracy of guessing
    measure: str = "Accuracy"
    direction: Direction = Direction.HIGHER
    question: Question = QUESTIONS["baseline"]  # the planned one, which the headline answers
    order: Sequence[str] = ()  # the variants of a trend, lowest first
    factors: Factors = field(default_factory=dict)
    worded_by_item: Sequence[str] = ()  # the variants in which every item has a wording of its own
    stock_openings: bool = False  # whether the wordings are the openings that the offline ladder builder dealt
    searches: int = 1  # how many have tested a winner on these items; they share the 5%

    @property
    def across_models(self) -> bool:
        """If so, the table's variants are models, and its models are variants."""
        return self.question.compares_models

    @property
    def compared(self) -> str:
        """What its variants are, in a word."""
        return "model" if self.across_models else "variant"

    @property
    def held_fixed(self) -> str:
        return "variant" if self.across_models else "model"

    def side(self, difference: float) -> str:
        """What a variant is that differs so from the baseline."""
        if self.direction is Direction.NEITHER:
            return "higher" if difference > 0 else "lower"
        return "better" if self.gain(difference) > 0 else "worse"

    def gain(self, difference: float) -> float:
        """The difference, signed so that above zero is better. It is 0 where neither direction is."""
        return {Direction.HIGHER: difference, Direction.LOWER: -difference, Direction.NEITHER: 0}[self.direction]
