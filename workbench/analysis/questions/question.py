"""The one contract of every planned question."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from workbench.analysis.claims import Claim
from workbench.analysis.values import EffectKind, Factors, Weights

if TYPE_CHECKING:
    from workbench.analysis.evidence import Evidence
    from workbench.analysis.setting import Setting


class FirstChart(enum.Enum):
    """The picture that answers a question."""

    SCORES = enum.auto()
    LINE = enum.auto()
    INTERACTIONS = enum.auto()


@dataclass(frozen=True, slots=True)
class PlannedEffect:
    """A test that some contrasts of several variants are all zero."""

    kind: EffectKind
    variants: Sequence[str]  # an item counts if it has a score in each
    contrasts: Sequence[Weights]
    factors: tuple[str, ...] = ()
    levels: Sequence[Weights] = ()  # if the test is that these means are alike, so that they can be shuffled
    describes: bool = False  # it tells what form the other effects have, and takes none of their 5%


@dataclass(frozen=True)
class Question:
    """What the user planned to find out. The rest of the product asks it, and never its name."""

    title: ClassVar[str]  # its line in the menu of questions
    first_chart: ClassVar[FirstChart] = FirstChart.SCORES
    decides: ClassVar[bool] = False  # its answer is whether to keep a baseline or to leave it
    compares_models: ClassVar[bool] = False
    compares_every_pair: ClassVar[bool] = False
    has_order: ClassVar[bool] = False
    has_factors: ClassVar[bool] = False

    @property
    def asks_for_effects(self) -> bool:
        """If so, effects answer it, and the comparisons with the baseline are secondary."""
        return self.has_order or self.has_factors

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

    def typical_contrast(self, variants: Sequence[str], setting: "Setting") -> Weights:
        """What the size of a study is planned for. It is empty where that is a plain pair."""
        return {}

    def claims(self, measures: Sequence["Evidence"], model: str) -> list[Claim]:
        """Its answer for one model, before any challenge. The first measure is the main one."""
        raise NotImplementedError
