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
        each = replace(each, sentences=[*each.sentences, *further])
        overturned = [one for one in results.measures if one.people and one.people.overturns]
        if overturned:
            each = replace(each, headline=f"By {overturned[0].grader} alone: {each.headline}", is_clear=False)
        said.append(each)
    return said


def _costs(results: Results, variant: str) -> list[str]:
    from workbench.analysis.breakdowns import averages

    prices = [each for each in averages(results.trials, "cost") if each.model == variant]
    if len(prices) < 2 or not any(each.value for each in prices):
        return []
    return [f"1,000 replies cost {', '.join(f'{money(1000 * each.value)} from {each.variant}' for each in prices)}."]
