"""A run's decision in words, with what only the run knows: its costs, and the tries before it."""

from dataclasses import replace

from workbench.analysis.advice import Advice, advice
from workbench.analysis.decision import Verdict
from workbench.runs.results import Results
from workbench.system.phrasing import money

_WINS = {Verdict.BETTER, Verdict.NO_WORSE, Verdict.MIXED}


def advice_on(results: Results) -> list[Advice]:
    if results.analysis.setting.question not in ("baseline", "models"):  # then no baseline is kept or left
        return [Advice(each.model, each.headline, each.sentences, each.found) for each in results.by(None).findings]
    said = []
    for each in advice(results.decisions):
        further = _costs(results, each.model) if results.compares_models else []
        verdicts = {one.verdict for one in results.decisions if one.main.comparison.model == each.model}
        if results.plan and results.plan.has_had_many_tries and verdicts & _WINS:
            further.append("After several tries on the same inputs, confirm this on fresh ones before you switch.")
        said.append(_heeding_people(results, replace(each, sentences=[*each.sentences, *further])))
    return said


def _heeding_people(results: Results, advice: Advice) -> Advice:
    """The verdicts are the graders'. Where people contradict one, it must not stand as the advice."""
    for measure in results.measures:
        for checked in measure.people.overturned(advice.model) if measure.people else ():
            own = checked.corrected
            assert own
            headline = f"Do not go by {measure.grader} alone: people do not bear it out."
            gain = measure.analysis.setting.gain(own.difference or 0)
            if own.found and gain:
                on = "" if measure is results.measures[0] else f" on “{measure.name}”"
                favoured = own.variant if gain > 0 else own.baseline
                headline = f"People favour {favoured}{on}, although {measure.grader} does not."
            return Advice(
                advice.model, headline, [f"By {measure.grader} alone the advice would be: {advice.headline}"], False
            )
    return advice


def _costs(results: Results, variant: str) -> list[str]:
    from workbench.analysis.breakdowns import averages

    prices = [each for each in averages(results.trials, "cost") if each.model == variant]
    if len(prices) < 2 or not any(each.value for each in prices):
        return []
    return [f"1,000 replies cost {', '.join(f'{money(1000 * each.value)} from {each.variant}' for each in prices)}."]
