"""The results that sentences, charts, reports and --json all draw on."""

import enum
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from workbench.system.text.digits import digits, percent

ALPHA = 0.05

Factors = Mapping[str, Mapping[str, str]]  # by variant, its level of each factor
Weights = Mapping[str, float]  # of a contrast, by variant; they add up to zero


class Interval(NamedTuple):
    """The lower and upper end of an estimate's interval."""

    low: float
    high: float

    @property
    def holds_zero(self) -> bool:
        return self.low <= 0 <= self.high

    def joined(self, other: "Interval") -> "Interval":
        """The narrowest that holds both."""
        return Interval(min(self.low, other.low), max(self.high, other.high))


class Direction(enum.Enum):
    """Which way is better."""

    HIGHER = enum.auto()
    LOWER = enum.auto()
    NEITHER = enum.auto()


@dataclass(frozen=True, slots=True)
class Scale:
    """The range and unit of a measure, which decide how its numbers are written."""

    low: float
    high: float
    percent: bool = False  # a mean is the share of replies that score 1
    unit: str = "points"  # of a difference
    open_ended: bool = False  # there is no highest score, so an analysis takes the highest that it sees
    is_stated: bool = False  # the numbers are the replies' own, of any size, so it takes the lowest that it sees too
    counts_follow_ups: bool = False  # a score is how many of them an answer outlasted
    currency: str = ""  # the sign that the stated numbers came with

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def unit_in_words(self) -> str:
        return self.unit or "the replies’ own unit"

    def mean(self, value: float) -> str:
        return percent(value, 1) if self.percent else self._number(value)

    def points(self, difference: float) -> str:
        return digits(difference * 100, 1) if self.percent else self._number(difference)

    def is_nothing(self, difference: float) -> bool:
        """Whether it is written as zero."""
        return self.points(difference) == self.points(0)

    def signed(self, difference: float) -> str:
        points = self.points(difference)
        return points if points.startswith("−") or self.is_nothing(difference) else f"+{points}"

    def amount(self, difference: float) -> str:
        return f"{self.points(difference)} {self.unit}".rstrip()

    def _number(self, value: float) -> str:
        if self.is_stated:  # with about four digits for the largest
            largest = max(abs(self.low), abs(self.high))
            decimals = max(0, 3 - math.floor(math.log10(largest)))
            if self.currency and decimals:
                decimals = 2 if largest < 100 else 0
            text = digits(value, decimals, grouped=True)
            return f"−{self.currency}{text[1:]}" if text.startswith("−") else self.currency + text
        return digits(value, 1 if self.open_ended else 2)


SHARE = Scale(0, 1, percent=True)
STATED = Scale(0, 1, unit="", open_ended=True, is_stated=True)


@dataclass(frozen=True, slots=True)
class Cell:
    """One model with one variant. `n` counts items."""

    model: str
    variant: str
    n: int
    mean: float | None
    interval: Interval | None
    deviation: float | None = None  # the standard deviation among the items


class Units(NamedTuple):
    """What counted as one piece of evidence, where that was not simply the item."""

    clusters: int = 0
    wordings: int = 0  # of the smallest family among the variants concerned
    inflation: float = 1  # how many items were worth one independent item
    are_replies: bool = False  # to a few fixed prompts, and not items


SINGLE_ITEMS = Units()


class StatisticKind(enum.Enum):
    """Which statistic a test reports."""

    DISCORDANT = enum.auto()  # the items that only the variant passed, and those that only the baseline passed
    T = enum.auto()
    F = enum.auto()
    WELCH = enum.auto()  # an F that does not take the parts' variances to be equal
    E_VALUE = enum.auto()


class Statistic(NamedTuple):
    """What a paper reports beside a p-value."""

    kind: StatisticKind
    values: tuple[float, ...] = ()  # none where the scores do not vary enough to give one
    freedom: tuple[float, ...] = ()
    size: float | None = None  # Cohen's d for paired scores, or partial eta squared for a joint test
    overruled_by: str = ""  # another test, whose larger p-value counts
    also_run: tuple[str, ...] = ()  # the other tests whose p-value would count if it were the larger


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
    units: Units = SINGLE_ITEMS
    statistic: Statistic | None = None
    baseline_mean: float | None = None  # on these very items, so that it and `mean` can stand side by side

    @property
    def mean(self) -> float | None:
        if self.baseline_mean is None or self.difference is None:
            return None
        return self.baseline_mean + self.difference

    @property
    def weights(self) -> Weights:
        return {self.baseline: -1.0, self.variant: 1.0}

    @property
    def found(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < ALPHA

    def within(self, bound: float) -> bool:
        return self.interval is not None and -bound < self.interval.low and self.interval.high < bound


class EffectKind(enum.StrEnum):
    """Which part of a design an effect is about."""

    OVERALL = "overall"
    TREND = "trend"
    CURVE = "curve"
    MAIN = "main"
    INTERACTION = "interaction"
    BETWEEN_MODELS = "between_models"
    MODERATOR = "moderator"
    SIMPLE = "simple"
    EQUIVALENCE = "equivalence"

    @property
    def describes(self) -> bool:
        """Whether it only tells what form the other effects have."""
        return self in (EffectKind.CURVE, EffectKind.SIMPLE)


@dataclass(frozen=True, slots=True)
class Effect:
    """A test of several variants at once. A joint test of more than two levels has no estimate."""

    model: str
    kind: EffectKind
    factors: tuple[str, ...] = ()
    n: int = 0
    estimate: float | None = None  # a trend's is for one step; a factor's is its second level minus its first
    interval: Interval | None = None
    p: float | None = None
    p_adjusted: float | None = None
    test: str = ""
    units: Units = SINGLE_ITEMS
    statistic: Statistic | None = None
    value: str = ""  # of the moderator, for a simple effect
    items: frozenset[int] = field(default=frozenset(), repr=False)  # that have that value
    step: float | None = None  # of a moderator's numbers, which its slope is given for

    @property
    def name(self) -> str:
        if self.kind is EffectKind.SIMPLE:
            return f"{', '.join(self.factors)}: {self.value}"
        return " × ".join(self.factors) or self.kind.value

    @property
    def found(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < ALPHA


@dataclass(frozen=True, slots=True)
class WordingScore:
    """One model with one wording of a variant's family."""

    model: str
    variant: str
    wording: str
    n: int
    mean: float


@dataclass(frozen=True, slots=True)
class Lead:
    """What a claim rests on: that this contrast of the scores is above zero, or above minus its `margin`."""

    weights: Weights
    margin: float = 0
    items: frozenset[int] | None = None  # if it is about some of them only

    @classmethod
    def of(cls, weights: Weights, way: float, margin: float = 0, *, items: frozenset[int] | None = None) -> Self:
        """With the weights turned round if `way` is below zero."""
        return cls({variant: weight if way > 0 else -weight for variant, weight in weights.items()}, margin, items)

    @property
    def ahead(self) -> str:
        """The variant that counts most among those with the higher score."""
        return max(self.weights, key=self.weights.__getitem__)

    @property
    def behind(self) -> str:
        return min(self.weights, key=self.weights.__getitem__)


class Closeness(Lead):
    """One side of the claim that the contrast lies within the margin."""


@dataclass(frozen=True, slots=True)
class Dependence(Lead):
    """That the contrast depends on the planned column, and is lower on some items than on the others."""

    lower_on: frozenset[int] = frozenset()


class Failures(NamedTuple):
    """Of one variant's replies, on a check."""

    failed: int
    replies: int  # those that have a score
