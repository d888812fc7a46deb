"""Every measure by every variant, at a glance."""

from dataclasses import dataclass

from workbench.analysis.decision import Standing
from workbench.analysis.values import Direction
from workbench.reports.figures import Sheet, Value
from workbench.reports.score_sheets import mean_text
from workbench.runs.results import MeasureResults, Results
from workbench.store.trial_reading import TrialFilter
from workbench.system.phrasing import count


@dataclass(frozen=True, slots=True)
class ScorecardEntry:
    """One measure for one variant."""

    figure: str
    details: list[str]
    verdict: str  # against the baseline; empty for the baseline itself
    gain: float  # above zero if it is clearly better, and below if there is cause to worry
    leads_to: TrialFilter


@dataclass(frozen=True, slots=True)
class ScorecardRow:
    measure: str
    roles: list[str]  # such as "main measure"
    meaning: str
    entries: list[ScorecardEntry]  # by variant


@dataclass(frozen=True, slots=True)
class Scorecard:
    model: str
    variants: list[str]
    rows: list[ScorecardRow]
    caption: str


def scorecards(results: Results) -> list[Scorecard]:
    """One for each model, or none where the finding says it all."""
    if not results.needs_deciding:
        return []
    analysis = results.analysis
    return [
        Scorecard(
            model, analysis.variants, [_row(results, each, model) for each in results.measures], _caption(results)
        )
        for model in analysis.models
    ]


def scorecard_sheet(card: Scorecard) -> Sheet:
    """With a line for each measure and variant, which fits a page however many variants there are."""
    lines: list[list[Value]] = []
    for row in card.rows:
        name = f"{row.measure} ({', '.join(row.roles)})" if row.roles else row.measure
        for variant, entry in zip(card.variants, row.entries, strict=True):
            lines.append([name, variant, entry.figure, ", ".join(entry.details), entry.verdict])
    columns = ["Measure", "Variant", "Score", "Replies", f"Against {card.variants[0]}"]
    return Sheet(f"Scorecard: {card.model}", card.caption, columns, lines)


def _row(results: Results, measure: MeasureResults, model: str) -> ScorecardRow:
    assert measure.rated
    roles = []
    if measure is results.measures[0]:
        roles.append("main measure")
    if measure.evidence.must_pass:
        roles.append("must pass")
    entries = [_entry(measure, model, variant) for variant in measure.analysis.variants]
    return ScorecardRow(measure.name, roles, measure.rated.measure.meaning, entries)


def _entry(measure: MeasureResults, model: str, variant: str) -> ScorecardEntry:
    analysis = measure.analysis
    details = []
    scores = None
    failures = measure.evidence.failures.get((model, variant))
    if failures and failures.replies:
        is_lower_better = analysis.setting.direction is Direction.LOWER
        share = f"{failures.failed:,} of {failures.replies:,}"
        details.append(share if is_lower_better else f"{share} {'fails' if failures.failed == 1 else 'fail'}")
        if failures.failed:
            scores = (1, 1) if is_lower_better else (0, 0)
    if unscored := measure.unscored.get((model, variant)):
        details.append(f"{unscored:,} not scored")
    comparison = next((each for each in analysis.comparisons if (each.model, each.variant) == (model, variant)), None)
    verdict, gain = _verdict(Standing(measure.evidence, comparison)) if comparison and comparison.n else ("", 0)
    trials = TrialFilter(analysis.variants.index(variant), analysis.models.index(model), scores=scores)
    return ScorecardEntry(
        mean_text(analysis.cell(model, variant), analysis.scale) or "–", details, verdict, gain, trials
    )


def _verdict(standing: Standing) -> tuple[str, float]:
    side = standing.evidence.analysis.setting.side(standing.comparison.difference or 0)
    if standing.breaks_rule or standing.comparison.found:
        return f"clearly {side}", standing.gain
    if standing.fails_anew:
        return "new failures", -1
    return "no clear difference", 0


def _caption(results: Results) -> str:
    caption = "“Clearly” means by more than luck would explain."
    clean = [
        failures.replies
        for measure in results.measures
        if measure.evidence.must_pass
        for failures in measure.evidence.failures.values()
        if failures.replies and not failures.failed
    ]
    if not clean:
        return caption
    items = min(min(clean), results.items_asked)
    return f"{caption} No failure in {count(items, 'item')} still allows a true rate of about {min(1, 3 / items):.1%}."
