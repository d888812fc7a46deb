"""The words for a curve over ordered levels."""

from collections.abc import Mapping, Sequence

from workbench.analysis.claims import Curve, Moderation, Shape
from workbench.analysis.questions.trend import Trend
from workbench.reports.text.claims.evidence import basis
from workbench.reports.text.questions.moderator import dependence, figures_of_parts, method_of_moderator
from workbench.reports.text.questions.words import QuestionWords
from workbench.system.text.phrases import listing

_MOST_LEVELS = 7  # whose means are all quoted
_NO_TREND = "shows no clear trend"


class TrendWords(QuestionWords[Curve | Moderation]):
    """The headline names the curve's shape."""

    kind = Trend

    def headline(self, claims: Sequence[Curve | Moderation], narrowed: str) -> str:
        [curve] = (claim for claim in claims if isinstance(claim, Curve))
        if curve.objection:
            return narrowed
        by_column = [dependence(claim, self.analysis) for claim in claims if isinstance(claim, Moderation)]
        return " ".join([_shape(curve, self.analysis.measure), *([narrowed] if narrowed else by_column)])

    def shared_headline(self, claims: Sequence[Curve | Moderation]) -> str:
        """That the models differ rests on the test between them, and never on their shapes' having other names."""
        between = self.analysis.between_models
        curves = [claim for claim in claims if isinstance(claim, Curve)]
        if between is None or not between.n or len(curves) < len(self.analysis.models):
            return ""
        models: dict[str, list[str]] = {}
        for curve in curves:
            models.setdefault(_in_brief(curve), []).append(curve.model)
        said = [_of_all_models(models, self.analysis.measure, differ=between.found)]
        for claim in claims:
            if isinstance(claim, Moderation) and claim.stands:
                said.append(f"With {claim.model}: {dependence(claim, self.analysis)}")
        if self.analysis.setting.by and len(said) == 1:
            said.append(f"For no model does the trend clearly depend on “{self.analysis.setting.by}”.")
        return " ".join(said)

    def figures(self, claim: Curve | Moderation) -> str:
        """The means that show it."""
        if isinstance(claim, Moderation):
            return figures_of_parts(claim, self.analysis)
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
        planned = f"The primary test was of the mean of the items' slopes over {listing(order)}, taken as equal steps."
        if len(order) > 2:
            planned += (
                " A second was of any difference among the levels, and a quadratic contrast tested the bend. The "
                "claim was the curve's shape: a rise or a fall needed a clear slope that did not turn back, and a "
                "peak or a dip needed an inner level that differed from both ends."
            )
        if self.analysis.between_models:
            planned += " One joint test, within items, asked whether the levels' differences depended on the model."
        if self.analysis.setting.by:
            planned += f" {method_of_moderator('the slope', self.analysis)}"
        return self.method_of_effects(planned)


def _of_all_models(models: Mapping[str, Sequence[str]], measure: str, *, differ: bool) -> str:
    """`models` are listed under their shape."""
    if len(models) == 1:
        [(shape, names)] = models.items()
        whom = "both models" if len(names) == 2 else f"all {len(names)} models"
        if shape == _NO_TREND:
            whom = "either model" if len(names) == 2 else f"any of the {len(names)} models"
        curves = "but their curves differ" if differ else "and their curves do not clearly differ"
        return f"{measure} {shape} with {whom}, {curves} in shape."
    *first, last = (f"{shape} with {listing(names)}" for shape, names in models.items())
    said = f"{measure} {', '.join(first)}, and {last}."
    return f"The models differ: {said}" if differ else f"{said} But the models' curves do not clearly differ in shape."


def _in_brief(curve: Curve) -> str:
    first, *_, last = curve.only_step or curve.among
    if curve.shape in (Shape.RISES, Shape.FALLS):
        return f"{curve.shape.value} from {first} to {last}"
    if curve.shape is Shape.UNEVEN:
        return "differs unevenly between the levels"
    if curve.shape is Shape.NONE:
        return _NO_TREND
    near = [level for level in curve.among if level == curve.turning_level or level in curve.rivals]
    return (
        f"{'peaks' if curve.shape is Shape.PEAK else 'dips'} {'around' if curve.rivals else 'at'} {listing(near, 'or')}"
    )


def _shape(curve: Curve, measure: str) -> str:
    first, *_, last = curve.among
    if curve.only_step:
        step = " to ".join(curve.only_step)
        rest = "after" if curve.only_step[0] == first else "before"
        return f"{measure} {curve.shape.value} from {step}, with no clear change {rest} that."
    if curve.shape in (Shape.RISES, Shape.FALLS):
        return f"{measure} {curve.shape.value} from {first} to {last}."
    if curve.shape is Shape.UNEVEN:
        return f"{measure} differs between the levels, but unevenly: no one direction is clear."
    if curve.shape is Shape.NONE:
        return f"{measure} shows no clear trend from {first} to {last}."
    near = [level for level in curve.among if level == curve.turning_level or level in curve.rivals]
    where = f"in the middle, around {listing(near, 'or')}" if curve.rivals else f"at {curve.turning_level}"
    verb, side = ("peaks", "lower") if curve.shape is Shape.PEAK else ("dips", "higher")
    return f"{measure} {verb} {where}, and is {side} at both ends."
