"""One entry of the scorecard: a variant's figures on a measure, and its verdict against the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.analysis.challenges.harm import GroupLoss, HarmedGroup, RulesKept, RuleState
from workbench.analysis.claims import PairClaim
from workbench.analysis.second_views.pairs import Pairs, counted_pairs
from workbench.analysis.standing import Standing
from workbench.analysis.values import Direction
from workbench.reports.charts.score_sheets import is_fixed, mean_text
from workbench.reports.text.challenges.harm import group_in_words
from workbench.runs.results import Change, MeasureResults, Results
from workbench.store.runs.lookup import TrialFilter
from workbench.system.text.phrases import count

_RULE_STATES = {
    RuleState.BROKEN: "clearly worse",
    RuleState.UNSETTLED: "may be worse",
    RuleState.SLIPPED: "no clear difference",
}


@dataclass(frozen=True, slots=True)
class ScorecardEntry:
    """One measure for one variant."""

    figure: str
    leads_to: TrialFilter
    details: Sequence[str] = ()
    verdict: str = ""  # against the baseline; empty for the baseline itself
    gain: float = 0  # above zero if it is clearly better, and below if there is cause to worry
    share: float | None = None  # the score, if it is a share
    is_clearly_worse: bool = False


def group_entry_of(main: MeasureResults, model: str, variant: str, losses: dict[str, GroupLoss]) -> ScorecardEntry:
    """`losses` are all in one group, by the variant that lost."""
    analysis = main.analysis
    group = next(iter(losses.values())).group
    items = group.items
    trials = TrialFilter(analysis.variants.index(variant), analysis.models.index(model))
    trials = replace(trials, positions=items, positions_named=group_in_words(group))
    if main.evidence.is_preference and variant == analysis.baseline:
        return ScorecardEntry("–", trials, ["the one to beat"])
    compared = dict.fromkeys([analysis.baseline, *losses, variant], 1.0)
    sample = main.evidence.sample(model, compared)
    inside = sample.items.isin(items)
    if not inside.any():
        return ScorecardEntry("–", trials)
    mean = float(sample.scores[inside, list(compared).index(variant)].mean())
    figure = analysis.scale.mean(mean)
    detail = count(int(inside.sum()), analysis.setting.item)
    if pairs := main.evidence.pairs_on(items).get((model, variant)):
        figure, detail = _wins_and_the_rest(pairs)
    entry = ScorecardEntry(figure, trials, [detail], share=mean if analysis.scale.percent else None)
    return replace(entry, verdict="clearly worse", gain=-1, is_clearly_worse=True) if variant in losses else entry


def _wins_and_the_rest(pairs: Pairs) -> tuple[str, str]:
    return f"won {pairs.wins:,}", f"tied {pairs.ties:,}, lost {pairs.losses:,}"


def entry_of(results: Results, measure: MeasureResults, model: str, variant: str) -> ScorecardEntry:
    entry = _figures(measure, model, variant)
    if measure.evidence.is_preference and results.plan and results.plan.against:
        entry = _against_earlier_replies(entry, measure, model)
    return _with_verdict(entry, results, measure, model=model, variant=variant)


def _against_earlier_replies(entry: ScorecardEntry, measure: MeasureResults, model: str) -> ScorecardEntry:
    """An input that is new has no earlier reply, which is no failure to score it."""
    pairs = counted_pairs(measure.evidence.of_model(model))
    if not pairs.total:
        return replace(entry, details=[])
    figure, rest = _wins_and_the_rest(pairs)
    return replace(entry, figure=figure, details=[f"{rest} against earlier replies"])


def _figures(measure: MeasureResults, model: str, variant: str) -> ScorecardEntry:
    analysis = measure.analysis
    cell = analysis.cell(model, variant)
    details = []
    scores = None
    failures = measure.evidence.failures.get((model, variant))
    if failures and failures.replies:
        is_lower_better = analysis.setting.direction is Direction.LOWER
        share = f"{failures.failed:,} of {failures.replies:,}"
        verb = "fails" if failures.failed == 1 else "fail"
        details.append(share if is_lower_better else f"{share} {verb}")
        if failures.failed:
            scores = (1, 1) if is_lower_better else (0, 0)
    figure = mean_text(cell, analysis.scale) or "–"
    mean = cell.mean if analysis.scale.percent else None
    if pairs := measure.evidence.pairs.get((model, variant)):
        if pairs.total:
            figure, rest = _wins_and_the_rest(pairs)
            details.append(rest)
    elif measure.evidence.pairs or is_fixed(cell, analysis):
        figure = "–"
        mean = None
        details.append("the one to beat")
    if analysis.scale.is_stated and cell.n:
        own = measure.evidence.of_model(model)
        details.append(f"median {analysis.scale.mean(own.loc[own['variant'] == variant, 'score'].median())}")
    if analysis.setting.category:
        scores = (1, 1)
    if unscored := measure.unscored.get((model, variant)):
        details.append(f"{unscored:,} not scored")
    trials = TrialFilter(analysis.variants.index(variant), analysis.models.index(model), scores=scores)
    return ScorecardEntry(figure, trials, details, share=mean)


def _with_verdict(
    entry: ScorecardEntry, results: Results, measure: MeasureResults, *, model: str, variant: str
) -> ScorecardEntry:
    analysis = measure.analysis
    comparisons = {(comparison.model, comparison.variant): comparison for comparison in analysis.against_baseline}
    comparison = comparisons.get((model, variant))
    if comparison and measure.is_lead:
        entry = replace(entry, verdict="only a lead")
    elif comparison and comparison.n:
        decision = next(claim for claim in results.decisions if (claim.model, claim.variant) == (model, variant))
        verdict, gain = _verdict(Standing(measure.evidence, comparison), decision)
        rules = decision.met(RulesKept)
        unsettled = rules.in_state(RuleState.UNSETTLED) if rules else ()
        is_clearly_worse = gain < 0 and all(rule.measure != measure.name for rule in unsettled)
        entry = replace(entry, verdict=verdict, gain=gain, is_clearly_worse=is_clearly_worse)
    elif change := _clear_change(results, measure, model):
        verdict = f"{analysis.setting.side(change.comparison.difference or 0)} than before"
        entry = replace(entry, verdict=verdict, gain=change.shift.gain, is_clearly_worse=change.is_worse)
    if measure.people and any(checked.judged == comparison for checked in measure.people.overturned(model)):
        return replace(entry, verdict="people disagree", gain=-1)
    return entry


def _clear_change(results: Results, measure: MeasureResults, model: str) -> Change | None:
    """Of a prompt that is checked again by itself, and so has only its own past to be compared with."""
    if len(results.analysis.variants) > 1:
        return None
    for change in results.changes:
        is_own = (change.rated.name, change.now.answering.label) == (measure.name, model)
        if is_own and change.is_clear and not change.may_be_the_graders:
            return change
    return None


def _verdict(standing: Standing, decision: PairClaim) -> tuple[str, float]:
    if standing.is_by_order:
        return "judge unreliable", 0
    rules = decision.met(RulesKept)
    for state, words in _RULE_STATES.items():
        if rules and any(rule.measure == standing.measure for rule in rules.in_state(state)):
            return words, 0 if state is RuleState.SLIPPED else -1
    if standing.measure == decision.main.measure:
        standing = decision.main
        if decision.is_in_doubt and standing.comparison.found:
            return "in doubt", 0
        if not standing.is_worse and any(isinstance(challenge, HarmedGroup) for challenge in decision.problems):
            return "worse for a group", 0
    if standing.comparison.found:
        return f"clearly {standing.evidence.analysis.setting.side(standing.comparison.difference or 0)}", standing.gain
    return "no clear difference", 0
