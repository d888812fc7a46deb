"""The results that sentences, charts, reports and --json all draw on."""

import enum
from dataclasses import dataclass
from typing import NamedTuple

ALPHA = 0.05


class Interval(NamedTuple):
    low: float
    high: float


class Direction(enum.Enum):
    """Which way is better."""

    HIGHER = enum.auto()
    LOWER = enum.auto()
    NEITHER = enum.auto()


@dataclass(frozen=True, slots=True)
class Scale:
    low: float
    high: float
    percent: bool = False  # a mean is the share of replies that score 1
    unit: str = "points"  # of a difference
    open_ended: bool = False  # there is no highest score, so an analysis takes the highest that it sees

    @property
    def span(self) -> float:
        return self.high - self.low

    def mean(self, value: float) -> str:
        return f"{value:.1%}" if self.percent else self._number(value)

    def points(self, difference: float) -> str:
        text = f"{difference * 100:.1f}" if self.percent else self._number(difference)
        return text.replace("-", "−" if float(text) else "")

    def amount(self, difference: float) -> str:
        return f"{self.points(difference)} {self.unit}"

    def _number(self, value: float) -> str:
        return f"{value:.1f}" if self.open_ended else f"{value:.2f}"


SHARE = Scale(0, 1, percent=True)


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
    across_models: bool = False  # the table's variants are models, and its models are variants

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


@dataclass(frozen=True, slots=True)
class Cell:
    """One model with one variant. `n` counts items."""

    model: str
    variant: str
    n: int
    mean: float | None
    interval: Interval | None


@dataclass(frozen=True, slots=True)
class Comparison:
    """A variant minus the baseline, on the items that both answered."""

    model: str
    variant: str
    baseline: str
    n: int
    difference: float | None = None
    interval: Interval | None = None
    p: float | None = None
    p_adjusted: float | None = None
    disagreement: float = 0  # the mean squared difference on a scale of 1; for 0/1 scores, the share that differ
    test: str = ""

    @property
    def found(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < ALPHA

    def within(self, bound: float) -> bool:
        return self.interval is not None and -bound < self.interval.low and self.interval.high < bound


@dataclass(frozen=True, slots=True)
class Analysis:
    setting: Setting
    models: list[str]
    variants: list[str]
    baseline: str
    cells: list[Cell]
    comparisons: list[Comparison]
    tested_together: int = 0  # how many tests the adjusted p-values allow for

    @property
    def scale(self) -> Scale:
        return self.setting.scale

    @property
    def measure(self) -> str:
        return self.setting.measure

    @property
    def interval_name(self) -> str:
        return "anytime-valid 95% interval" if self.setting.sequential else "95% interval"

    def cell(self, model: str, variant: str) -> Cell:
        return self.cells[self.models.index(model) * len(self.variants) + self.variants.index(variant)]
