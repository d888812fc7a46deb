"""How one variant did against its baseline, on one measure."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from workbench.analysis.second_views.pairs import Pairs
from workbench.analysis.values import Comparison, Failures

if TYPE_CHECKING:  # it brings in pandas, which a design does not need
    from workbench.analysis.evidence import Evidence


@dataclass(frozen=True, slots=True)
class Standing:
    """A comparison, with the measure that it was made on."""

    evidence: "Evidence"
    comparison: Comparison

    @property
    def measure(self) -> str:
        return self.evidence.analysis.measure

    @property
    def pairs(self) -> Pairs | None:
        return self.evidence.pairs.get((self.comparison.model, self.comparison.variant))

    @property
    def is_by_order(self) -> bool:
        """Whether the judge mostly went by the order of the replies, so that its preferences show nothing."""
        return self.pairs is not None and self.pairs.mostly_by_order

    @property
    def gain(self) -> float:
        return self.evidence.analysis.setting.gain(self.comparison.difference or 0)

    @property
    def is_better(self) -> bool:
        return self.comparison.found and self.gain > 0

    @property
    def is_worse(self) -> bool:
        return self.comparison.found and self.gain < 0

    @property
    def rules_out_a_loss(self) -> bool:
        setting = self.evidence.analysis.setting
        if self.comparison.interval is None or not setting.gain(1):
            return False
        return min(map(setting.gain, self.comparison.interval)) > -setting.smallest * setting.scale.span

    @property
    def failures(self) -> Failures:
        return self.evidence.failures[self.comparison.model, self.comparison.variant]

    @property
    def baseline_failures(self) -> Failures:
        return self.evidence.failures[self.comparison.model, self.comparison.baseline]
