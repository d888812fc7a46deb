"""What an analysis must be told besides the scores."""

import enum
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import ClassVar

from workbench.analysis.values import SHARE, Direction, EffectKind, Factors, Scale, Weights


class FirstChart(enum.Enum):
    """The picture that answers a question."""

    SCORES = enum.auto()
    LINE = enum.auto()
    INTERACTIONS = enum.auto()
    PARTS = enum.auto()
    MARGIN = enum.auto()


@dataclass(frozen=True, slots=True)
class PlannedEffect:
    """A test that some contrasts of several variants are all zero."""

    kind: EffectKind
    variants: Sequence[str]  # an item counts if it has a score in each
    contrasts: Sequence[Weights]
    factors: tuple[str, ...] = ()
    levels: Sequence[Weights] = ()  # if the test is that these means are alike, so that they can be shuffled

    @property
    def describes(self) -> bool:
        """If so, it takes none of the other effects' 5%."""
        return self.kind.describes


@dataclass(frozen=True)
class PlannedTests:
    """The part of a question that the figures depend on. As it stands, each variant is compared with the baseline."""

    name: ClassVar[str] = "baseline"  # public, as the value of the key `compare`
    first_chart: ClassVar[FirstChart] = FirstChart.SCORES
    decides: ClassVar[bool] = True  # its answer is whether to keep a baseline or to leave it
    compares_models: ClassVar[bool] = False
    compares_every_pair: ClassVar[bool] = False
    has_order: ClassVar[bool] = False
    has_factors: ClassVar[bool] = False
    has_margin: ClassVar[bool] = False
    takes_a_column: ClassVar[bool] = False  # that may change the effect
    needs_a_column: ClassVar[bool] = False

    @property
    def asks_for_effects(self) -> bool:
        """If so, effects answer it, and the comparisons with the baseline are secondary."""
        return self.has_order or self.has_factors or self.has_margin or self.needs_a_column

    @property
    def can_stop_early(self) -> bool:
        """Only comparisons of two wordings are watched as they come in."""
        return not self.asks_for_effects and not self.compares_models

    def check(self, variants: Sequence[str], factors: Factors) -> None:
        """Raise a `UserError` if these variants cannot answer it."""

    def pairs(self, variants: Sequence[str], baseline: str) -> list[tuple[str, str]]:
        """Each is a variant to compare with, and the one to compare. Those with the baseline come first."""
        return [(baseline, variant) for variant in variants if variant != baseline]

    def effects(self, variants: Sequence[str], setting: "Setting") -> list[PlannedEffect]:
        """Its tests of several variants at once, for one model."""
        return []

    def between_models(self, models: Sequence[str], setting: "Setting") -> list[PlannedEffect]:
        """Its tests that span the models. They are corrected together with each model's own."""
        return []

    def planned_tests(self, models: Sequence[str], variants: Sequence[str], setting: "Setting") -> int:
        """How many effects share the 5%."""
        of_one_model = sum(not effect.describes for effect in self.effects(variants, setting))
        return len(models) * of_one_model + len(self.between_models(models, setting))

    def typical_contrast(self, variants: Sequence[str], setting: "Setting") -> Weights:
        """What the size of a study is planned for. It is empty where that is a plain pair."""
        return {}


AGAINST_BASELINE = PlannedTests()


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
    question: PlannedTests = AGAINST_BASELINE  # the planned one, which the headline answers
    order: Sequence[str] = ()  # the variants of a trend, lowest first
    factors: Factors = field(default_factory=dict)
    worded_by_item: Sequence[str] = ()  # the variants in which every item has a wording of its own
    stock_openings: bool = False  # whether the wordings are the openings that the offline ladder builder dealt
    searches: int = 1  # how many have tested a winner on these items; they share the 5%
    recorded: Sequence[str] = ()  # the variants that are no prompt, but the replies that a log has
    category: str = ""  # if the score is whether a reply chose it, among others
    fixed_items: int = 0  # how many prompts there are, if they are so few that their replies are the sample
    rotated: str = ""  # the name of a value, such as “name”, if the variants' wordings differ only in that
    is_after_follow_ups: bool = False  # the score is that of the reply to the last of several
    baseline_is_a_draw: bool = False  # each variant is judged against it, so it stands at a half by definition
    is_an_owners: bool = False  # it helps to choose a prompt or a model, so it is told in an owner's words
    by: str = ""  # the column that is planned to change the effect; the trials have its values as `by`
    going: Mapping[str, date] = field(default_factory=dict)  # the last days of the compared models that have one

    @property
    def counted(self) -> str:
        """What a test's n counts."""
        return "replies" if self.fixed_items else f"{self.item}s"

    @property
    def item(self) -> str:
        """What its reader calls one."""
        return "input" if self.is_an_owners else "item"

    @property
    def margin(self) -> float:
        """The smallest difference worth finding, in the scale's own unit."""
        return self.smallest * self.scale.span

    @property
    def across_models(self) -> bool:
        """If so, the table's variants are models, and its models are variants."""
        return self.question.compares_models

    @property
    def compared(self) -> str:
        """What its variants are, in a word."""
        return "model" if self.across_models else self._variant

    @property
    def held_fixed(self) -> str:
        return self._variant if self.across_models else "model"

    @property
    def _variant(self) -> str:
        return "prompt" if self.is_an_owners else "variant"

    def side(self, difference: float) -> str:
        """What a variant is that differs so from the baseline."""
        if self.direction is Direction.NEITHER:
            return "higher" if difference > 0 else "lower"
        return "better" if self.gain(difference) > 0 else "worse"

    def gain(self, difference: float) -> float:
        """The difference, signed so that above zero is better. It is 0 where neither direction is."""
        return {Direction.HIGHER: difference, Direction.LOWER: -difference, Direction.NEITHER: 0}[self.direction]
