"""Whether each registered hypothesis was supported, in sentences."""

from collections.abc import Sequence

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import Shape
from workbench.analysis.values import Comparison
from workbench.experiments.design.registered_plan import Hypothesis, Registration
from workbench.runs.results.hypotheses import HypothesisOutcome, ModelOutcome, Support
from workbench.system.text.phrases import listing

UNTIED = "The plan's free text was tied to no test, so no result here counts for or against it."
_VERDICTS = {
    Support.SUPPORTED: "supported",
    Support.NOT_SHOWN: "not supported",
    Support.OPPOSITE: "not supported, since the result went the other way",
    Support.IN_DOUBT: "not supported, since the result failed a robustness check",
    Support.NOT_TESTED: "not tested",
}
_SHAPES = {
    Shape.RISES: "a rise",
    Shape.FALLS: "a fall",
    Shape.PEAK: "a peak",
    Shape.DIP: "a dip",
    Shape.UNEVEN: "uneven differences",
    Shape.NONE: "no clear shape",
}


def stated_hypotheses(registration: Registration) -> list[str]:
    """As they were registered, each with its number, and then the free text."""
    said = [_stated(number, hypothesis) for number, hypothesis in enumerate(registration.tied, 1)]
    if registration.hypothesis:
        said.append(f"In free text, tied to no test: {registration.hypothesis}")
    return said


def outcome_in_words(number: int, outcome: HypothesisOutcome, *, is_exploratory: bool, is_provisional: bool) -> str:
    name = f"H{number} ({outcome.hypothesis.prediction.removesuffix('.')})"
    supports = {own.support for own in outcome.by_model}
    if outcome.analysis is None or supports == {Support.NOT_TESTED}:
        return f"{name} was not tested: this run has no result for its planned test."
    was = "is so far" if is_provisional else "was"
    if len(outcome.by_model) == 1:
        [only] = outcome.by_model
        said = [f"{name} {was} {_with_model(only, outcome.analysis)}."]
    else:
        verdict = "supported" if Support.SUPPORTED in supports else "not supported"
        if Support.SUPPORTED in supports and len(supports) > 1:
            verdict = "only partly supported"
        said = [f"{name} {was} {verdict}."]
        said += (f"With {own.model} it {was} {_with_model(own, outcome.analysis)}." for own in outcome.by_model)
    if is_exploratory:
        said.append("This result is exploratory.")
    return " ".join(said)


def plan_kept_in_words(registration: Registration, outcomes: Sequence[HypothesisOutcome]) -> str:
    """For a finished run of the planned design."""
    tested = [f"H{number}" for number, outcome in enumerate(outcomes, 1) if outcome.is_tested]
    if tested and len(tested) == len(outcomes) and not registration.hypothesis:
        return "The run kept to the plan. It tested every hypothesis."
    return f"The run kept to the plan for {listing(tested)}." if tested else "The run had the planned design."


def untested_in_words(registration: Registration, outcomes: Sequence[HypothesisOutcome]) -> list[str]:
    names = [f"H{number}" for number, outcome in enumerate(outcomes, 1) if not outcome.is_tested]
    said = [f"{listing(names)} {'was' if len(names) == 1 else 'were'} not tested as planned."] if names else []
    return [*said, UNTIED] if registration.hypothesis else said


def _stated(number: int, hypothesis: Hypothesis) -> str:
    if not hypothesis.text:
        return f"H{number}: {hypothesis.prediction}"
    text = hypothesis.text if hypothesis.text.endswith((".", "?", "!")) else f"{hypothesis.text}."
    return f"H{number}: {text} Its test: {hypothesis.prediction}"


def _with_model(outcome: ModelOutcome, analysis: Analysis) -> str:
    verdict = _VERDICTS[outcome.support]
    test = outcome.test
    if outcome.curve:
        level = outcome.curve.turning_level
        near = [name for name in outcome.curve.among if name == level or name in outcome.curve.rivals]
        where = " at " + listing((f"“{name}”" for name in near), "or") if level else ""
        if outcome.curve.only_step:
            where = ", which was clear only from “{}” to “{}”".format(*outcome.curve.only_step)
        return f"{verdict}: the levels showed {_SHAPES[outcome.curve.shape]}{where}"
    if test is None or test.p_adjusted is None:
        return verdict
    p = f"= {test.p_adjusted:.3f}".replace(" 0.", " .")
    if not 0.001 <= test.p_adjusted <= 0.999:
        p = "< .001" if test.p_adjusted < 0.001 else "> .999"
    figures = [f"corrected p {p}"]
    if isinstance(test, Comparison) and test.difference is not None:
        figures.insert(0, f"{test.variant} − {test.baseline} = {analysis.scale.amount(test.difference)}")
    return f"{verdict} ({', '.join(figures)})"
