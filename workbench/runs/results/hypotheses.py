"""How each registered hypothesis fared in the test that it was tied to."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import Claim, Curve, Equivalence, FactorEffect, Moderation, PairClaim, Ranking, Shape
from workbench.analysis.questions import QUESTIONS
from workbench.analysis.values import Comparison, Effect, EffectKind, Weights
from workbench.experiments.design.registered_plan import Expectation, Hypothesis, PlannedTest
from workbench.experiments.planned_tests import weights_of
from workbench.runs.results.results import MeasureResults, Results
from workbench.system.text.personal_paths import without_folder

_SHAPES = {
    Expectation.RISES: (Shape.RISES, Shape.FALLS),
    Expectation.FALLS: (Shape.FALLS, Shape.RISES),
    Expectation.PEAK: (Shape.PEAK, Shape.DIP),
    Expectation.DIP: (Shape.DIP, Shape.PEAK),
}


class Support(enum.Enum):
    """What one test says of a hypothesis."""

    SUPPORTED = enum.auto()
    NOT_SHOWN = enum.auto()
    OPPOSITE = enum.auto()
    IN_DOUBT = enum.auto()  # the test came out as expected, but its finding failed a check
    NOT_TESTED = enum.auto()


@dataclass(frozen=True, slots=True)
class ModelOutcome:
    """A hypothesis's test with one model, or between all of them."""

    model: str
    support: Support
    test: Comparison | Effect | None = None
    curve: Curve | None = None  # if a shape was expected


@dataclass(frozen=True, slots=True)
class HypothesisOutcome:
    """It has no `analysis` if the run lacks the hypothesis's measure."""

    hypothesis: Hypothesis
    by_model: Sequence[ModelOutcome] = ()
    analysis: Analysis | None = None

    @property
    def is_tested(self) -> bool:
        return bool(self.by_model) and all(outcome.support is not Support.NOT_TESTED for outcome in self.by_model)


def outcome_of(hypothesis: Hypothesis, results: Results) -> HypothesisOutcome:
    """By people's corrected scores where the finding follows those."""
    measure = next((measure for measure in results.measures if measure.name == hypothesis.test.measure), None)
    if measure is None:
        return HypothesisOutcome(hypothesis)
    analysis = measure.evidence.as_people_have_it.analysis
    claims = _claims(hypothesis.test, results, measure)
    known = {name: model for model in analysis.models for name in (without_folder(model), model)}
    outcomes = []
    for model in hypothesis.models or [""]:
        if model and model not in known:
            outcomes.append(ModelOutcome(model, Support.NOT_TESTED))
        else:
            outcomes.append(_with_model(hypothesis, known.get(model, ""), analysis, claims))
    return HypothesisOutcome(hypothesis, outcomes, analysis)


def _claims(test: PlannedTest, results: Results, measure: MeasureResults) -> list[Claim]:
    from workbench.analysis.challenges import challenged_claims

    claims = results.claims_on(measure)
    if test.effect or not measure.analysis.setting.question.asks_for_effects:
        return claims
    if measure is results.measures[0]:
        return list(results.decisions)
    return challenged_claims(QUESTIONS["baseline"], [measure.evidence], results.circumstances)


def _with_model(hypothesis: Hypothesis, model: str, analysis: Analysis, claims: Sequence[Claim]) -> ModelOutcome:
    test, way = _find(hypothesis.test, model, analysis)
    if test is None or test.p is None:
        return ModelOutcome(model, Support.NOT_TESTED)
    about_it = [claim for claim in claims if _is_about(claim, test)]
    curve = None
    if hypothesis.expects in _SHAPES:
        curve = next((claim for claim in about_it if isinstance(claim, Curve)), None)
        expected, opposite = _SHAPES[hypothesis.expects]
        if way < 0 and expected in {Shape.RISES, Shape.FALLS}:
            expected, opposite = opposite, expected
        shapes = {expected: Support.SUPPORTED, opposite: Support.OPPOSITE}
        support = shapes.get(curve.shape if curve else Shape.NONE, Support.NOT_SHOWN)
    else:
        support = _support(hypothesis.expects, test, way)
    if support is Support.SUPPORTED and any(claim.is_in_doubt for claim in about_it):
        support = Support.IN_DOUBT
    return ModelOutcome(model, support, test, curve)


def _support(expects: Expectation, test: Comparison | Effect, way: int) -> Support:
    if not test.found:
        return Support.NOT_SHOWN
    if expects not in {Expectation.HIGHER, Expectation.LOWER}:
        return Support.SUPPORTED
    estimate = test.difference if isinstance(test, Comparison) else test.estimate
    is_higher = way * (estimate or 0) > 0
    return Support.SUPPORTED if is_higher == (expects is Expectation.HIGHER) else Support.OPPOSITE


def _find(planned: PlannedTest, model: str, analysis: Analysis) -> tuple[Comparison | Effect | None, int]:
    """The run's test, and -1 if its conditions have changed places since the plan was saved."""
    if planned.effect is None:
        for comparison in analysis.comparisons:
            if comparison.model == model and (way := _way(planned.weights, comparison.weights)):
                return comparison, way
        return None, 0
    setting = analysis.setting
    question = setting.question
    name = planned.effect, planned.factors
    for effect in (*question.effects(analysis.variants, setting), *question.between_models(analysis.models, setting)):
        if (effect.kind, effect.factors) == name and (way := _way(planned.weights, weights_of(effect))):
            tests = (test for test in analysis.effects if test.model == model and (test.kind, test.factors) == name)
            return next(tests, None), way
    return None, 0


def _way(planned: Weights, done: Weights) -> int:
    """0 if they are different contrasts."""
    wanted = {without_folder(name): weight for name, weight in planned.items()}
    for way in (1, -1):
        if wanted == {without_folder(name): way * weight for name, weight in done.items()}:
            return way
    return 0


def _is_about(claim: Claim, test: Comparison | Effect) -> bool:
    if test.model and claim.model != test.model:
        return False
    if isinstance(test, Comparison):
        return isinstance(claim, PairClaim | Ranking) and set(test.weights) <= set(claim.variants)
    if isinstance(claim, FactorEffect | Moderation | Equivalence):
        return (claim.effect.kind, claim.effect.factors) == (test.kind, test.factors)
    return test.kind in {EffectKind.TREND, EffectKind.OVERALL, EffectKind.BETWEEN_MODELS}
