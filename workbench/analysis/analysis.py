"""All the figures of one measure."""

from dataclasses import dataclass, field

from workbench.analysis.setting import Setting
from workbench.analysis.values import Cell, Comparison, Effect, EffectKind, Scale, WordingScore


@dataclass(frozen=True, slots=True)
class Analysis:
    """Each variant's score on one measure, and the planned tests of their differences."""

    setting: Setting
    models: list[str]
    variants: list[str]
    baseline: str
    cells: list[Cell]
    comparisons: list[Comparison]
    tested_together: int = 0  # how many tests the comparisons' adjusted p-values allow for
    effects: list[Effect] = field(default_factory=list)
    wordings: list[WordingScore] = field(default_factory=list)
    clusters: int = 0  # none if every item stands alone

    @property
    def against_baseline(self) -> list[Comparison]:
        """Without the pairs of two other variants."""
        return [comparison for comparison in self.comparisons if comparison.baseline == self.baseline]

    @property
    def between_models(self) -> Effect | None:
        """The planned test of whether the models' curves differ."""
        return next((effect for effect in self.effects if effect.kind is EffectKind.BETWEEN_MODELS), None)

    @property
    def scale(self) -> Scale:
        return self.setting.scale

    @property
    def measure(self) -> str:
        return self.setting.measure

    @property
    def interval_name(self) -> str:
        return "anytime-valid 95% confidence interval" if self.setting.sequential else "95% confidence interval"

    @property
    def p_name(self) -> str:
        """Of the p-value that the verdict follows."""
        if self.tested_together < 2:
            return "corrected p"
        return "Bonferroni-corrected p" if self.setting.sequential else "Holm-corrected p"

    def confidence(self, test: Comparison | Effect) -> str:
        """Of its interval. Two one-sided tests agree with the 90% one."""
        is_one_sided = isinstance(test, Effect) and test.kind is EffectKind.EQUIVALENCE
        return "90%" if is_one_sided and not self.setting.sequential else "95%"

    def interval_of(self, test: Comparison | Effect) -> str:
        return self.interval_name.replace("95%", self.confidence(test))

    def cell(self, model: str, variant: str) -> Cell:
        return self.cells[self.models.index(model) * len(self.variants) + self.variants.index(variant)]
