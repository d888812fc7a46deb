"""The results that sentences, charts, reports and --json all draw on."""

from dataclasses import dataclass
from typing import NamedTuple

ALPHA = 0.05


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Scale:
    low: float
    high: float

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def is_accuracy(self) -> bool:
        return (self.low, self.high) == (0, 1)

    @property
    def measure(self) -> str:
        return "Accuracy" if self.is_accuracy else "Mean rating"

    def mean(self, value: float) -> str:
        return f"{value:.1%}" if self.is_accuracy else f"{value:.2f}"

    def points(self, difference: float) -> str:
        text = f"{difference * 100:.1f}" if self.is_accuracy else f"{difference:.2f}"
        return text.replace("-", "−" if float(text) else "")


ACCURACY = Scale(0, 1)


@dataclass(frozen=True, slots=True)
class Setting:
    """What the trials cannot tell about themselves."""

    scale: Scale = ACCURACY
    baseline: str | None = None  # None for the first variant
    sequential: bool = False  # the number of items depended on results
    smallest: float = 0.03  # the smallest difference worth finding, as a share of the scale
    chance: float | None = None  # the accuracy of guessing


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

    @property
    def scale(self) -> Scale:
        return self.setting.scale

    @property
    def interval_name(self) -> str:
        return "anytime-valid 95% interval" if self.setting.sequential else "95% interval"

    def cell(self, model: str, variant: str) -> Cell:
        return self.cells[self.models.index(model) * len(self.variants) + self.variants.index(variant)]
