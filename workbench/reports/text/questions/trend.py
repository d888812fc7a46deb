"""The words for a curve over ordered levels."""

from collections.abc import Sequence

from workbench.analysis.claims import Curve, Shape
from workbench.analysis.questions.trend import Trend
from workbench.reports.text.claims.evidence import basis
from workbench.reports.text.questions.words import QuestionWords
from workbench.system.phrases import listing

_MOST_LEVELS = 7  # whose means are all quoted


class TrendWords(QuestionWords[Curve]):
    """The headline names the curve's shape."""

    kind = Trend

    def headline(self, claims: Sequence[Curve], narrowed: str) -> str:
        return narrowed or _shape(claims[0], self.analysis.measure)

    def figures(self, claim: Curve) -> str:
        """The means that show it."""
        levels = claim.among
        if len(levels) > _MOST_LEVELS:
            telling = {levels[0], levels[-1], *(name for lead in claim.leads for name in (lead.ahead, lead.behind))}
            levels = tuple(level for level in levels if level in telling)
        cells = [self.analysis.cell(claim.model, level) for level in levels]
        means = ", ".join(f"{cell.variant} {self.analysis.scale.mean(cell.mean or 0)}" for cell in cells)
        slope = next(effect for effect in self.analysis.effects if effect.model == claim.model)
        return f"{means}, on {basis(slope)}."

    @property
    def method(self) -> list[str]:
        order = self.analysis.setting.order
        planned = (
            f"The planned test was of the mean of the items' slopes over {listing(order)}, taken as equal "
            "steps. A second was of any difference among the levels."
        )
        if not self.analysis.wordings:
            planned += " Its p-value comes from shuffling them within items."
        if len(order) > 2:
            planned += (
                " A quadratic contrast described the bend, and a peak or a dip needed an inner level that differed "
                "from both ends."
            )
        return self.method_of_effects(planned)


def _shape(curve: Curve, measure: str) -> str:
    first, *_, last = curve.among
    if curve.only_step:
        step = " to ".join(curve.only_step)
        rest = "after" if curve.only_step[0] == first else "before"
        return f"{measure} {curve.shape.value} from {step}, with no clear change {rest} that."
    if curve.shape in (Shape.RISES, Shape.FALLS):
        return f"{measure} {curve.shape.value} from {first} to {last}."
    if curve.shape is Shape.UNEVEN:
        return f"{measure} differs between the levels, but unevenly: it follows no one direction."
    if curve.shape is Shape.NONE:
        return f"{measure} shows no clear trend from {first} to {last}."
    near = [level for level in curve.among if level == curve.turning_level or level in curve.rivals]
    where = f"in the middle, around {listing(near, 'or')}" if curve.rivals else f"at {curve.turning_level}"
    verb, side = ("peaks", "lower") if curve.shape is Shape.PEAK else ("dips", "higher")
    return f"{measure} {verb} {where}, and is {side} at both ends."
