"""Each planned test in words, with what a researcher may expect of it."""

from dataclasses import dataclass

from workbench.analysis.levels import factor_levels
from workbench.analysis.values import EffectKind
from workbench.experiments.design.registered_plan import Expectation, Hypothesis, PlannedTest
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.experiments.planned_tests import compared_and_held_fixed, planned_tests
from workbench.system.text.phrases import listing

_SIDES = {Expectation.HIGHER: "higher", Expectation.LOWER: "lower"}


@dataclass(frozen=True, slots=True)
class OfferedTest:
    """A test that a hypothesis can be tied to. Its predictions are sentences without their full stop."""

    test: PlannedTest
    title: str
    predictions: dict[Expectation, str]
    models: list[str]  # with each of which it is made; none if it spans them

    def hypothesis(self, text: str, expects: Expectation, model: str = "") -> Hypothesis:
        """Without a `model` it is about every one. Without a `text` its prediction stands for it."""
        models = [model] if model and self.models else self.models
        whose = ", with " + listing(f"“{name}”" for name in models) if len(self.models) > 1 else ""
        prediction = f"{self.predictions[expects]}{whose}."
        return Hypothesis(text=text.strip(), test=self.test, expects=expects, models=models, prediction=prediction)


def offered_tests(plan: Plan, rated: RatedMeasure) -> list[OfferedTest]:
    _, models = compared_and_held_fixed(plan)
    offered = []
    for test in planned_tests(plan, rated):
        title, predictions = _in_words(test, plan)
        offered.append(
            OfferedTest(test, title, predictions, [] if test.effect is EffectKind.BETWEEN_MODELS else models)
        )
    return offered


def _in_words(test: PlannedTest, plan: Plan) -> tuple[str, dict[Expectation, str]]:
    measure = test.measure
    match test.effect:
        case None:
            baseline, variant = test.weights
            return f"{variant} against {baseline}", _of_a_pair(measure, f"“{variant}”", f"“{baseline}”")
        case EffectKind.TREND:
            return "The shape along the levels", _of_a_shape(measure, plan)
        case EffectKind.OVERALL:
            return "Any difference among the levels", {Expectation.DIFFERS: f"{measure} differs among the levels"}
        case EffectKind.BETWEEN_MODELS:
            differs = f"The curve of {measure} along the levels differs between the models"
            return "The curves of the models against each other", {Expectation.DIFFERS: differs}
        case EffectKind.MODERATOR:
            name, column = test.factors
            effect = "slope" if plan.question.has_order else f"effect of “{name}”"
            depends = f"The {effect} on {measure} depends on “{column}”"
            return f"Whether the {effect} depends on {column}", {Expectation.DIFFERS: depends}
        case EffectKind.EQUIVALENCE:
            baseline, variant = test.weights
            within = f"{measure} with “{variant}” is within the margin of that with “{baseline}”"
            return f"{variant} within the margin of {baseline}", {Expectation.WITHIN: within}
        case _:
            return _of_factors(test, plan)


def _of_a_pair(measure: str, second: str, first: str) -> dict[Expectation, str]:
    said = {expects: f"{measure} is {side} with {second} than with {first}" for expects, side in _SIDES.items()}
    return said | {Expectation.DIFFERS: f"{measure} differs between {second} and {first}, either way"}


def _of_a_shape(measure: str, plan: Plan) -> dict[Expectation, str]:
    first, *inner, last = plan.order
    ends = f"“{first}” to “{last}”"
    said = {Expectation.RISES: f"{measure} rises from {ends}", Expectation.FALLS: f"{measure} falls from {ends}"}
    if inner:
        said[Expectation.PEAK] = f"{measure} peaks at an inner level, and is lower at both ends"
        said[Expectation.DIP] = f"{measure} dips at an inner level, and is higher at both ends"
    return said


def _of_factors(test: PlannedTest, plan: Plan) -> tuple[str, dict[Expectation, str]]:
    factors = {variant.name: variant.factors for variant in plan.variants}
    levels = factor_levels(list(factors), factors)
    first, *others = test.factors
    pair = [f"{first} “{level}”" for level in levels[first]]
    if not others:
        differs = {Expectation.DIFFERS: f"{test.measure} differs among the levels of {first}"}
        return f"The effect of {first}", _of_a_pair(test.measure, pair[1], pair[0]) if test.weights else differs
    [second] = others
    said = {}
    for expects, side in _SIDES.items() if test.weights else ():
        lead = f"The lead of {pair[1]} over “{levels[first][0]}” in {test.measure}"
        said[expects] = f"{lead} is {side} with {second} “{levels[second][1]}” than with “{levels[second][0]}”"
    said[Expectation.DIFFERS] = f"The effect of {first} on {test.measure} depends on {second}"
    return f"The interaction of {first} and {second}", said
