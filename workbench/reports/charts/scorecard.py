"""Every measure by every variant, at a glance."""

from collections.abc import Callable
from dataclasses import dataclass

from workbench.analysis.challenges.harm import GroupLoss, HarmedGroup
from workbench.analysis.levels import shown_variants
from workbench.analysis.second_views.groups import ItemGroup
from workbench.analysis.values import Direction
from workbench.reports.charts.figures import Sheet, Value
from workbench.reports.charts.scorecard_entries import ScorecardEntry, entry_of, group_entry_of
from workbench.reports.text.challenges.harm import group_in_words
from workbench.runs.results import MeasureResults, Results
from workbench.store.runs.lookup import TrialFilter
from workbench.system.text.digits import percent
from workbench.system.text.phrases import count, money

_MOST_GROUPS = 3
_EXPENSES: dict[str, tuple[str, Callable[[float], str]]] = {
    "cost": ("Cost of 1,000 replies", lambda dollars: money(1000 * dollars)),
    "seconds": ("Time for a reply", "{:.1f} s".format),
}


@dataclass(frozen=True, slots=True)
class ScorecardRow:
    """How every variant did on one measure."""

    measure: str
    roles: list[str]  # such as "main measure"
    meaning: str
    entries: list[ScorecardEntry]  # by variant
    is_main: bool = False
    failing: float | None = None  # of a check with a better side: the largest share that any variant fails
    is_unbroken: bool = False  # a rule that every reply kept
    group: ItemGroup | None = None  # if it is about those items alone

    @property
    def title(self) -> str:
        return f"{self.measure} where {group_in_words(self.group)}" if self.group else self.measure

    @property
    def is_worrying(self) -> bool:
        return any(entry.gain < 0 for entry in self.entries)


@dataclass(frozen=True, slots=True)
class Scorecard:
    """One model's table of measures by variants."""

    model: str
    compared: str  # what its variants are, in a word
    variants: list[str]
    baseline: str
    rows: list[ScorecardRow]  # what got worse, the main measure, and then the most broken
    caption: str
    has_replies: bool  # another tool's results have none to open

    @property
    def unbroken(self) -> list[ScorecardRow]:
        """The rows to fold into one line, if there are several."""
        rows = [row for row in self.rows if row.is_unbroken]
        return rows if len(rows) > 1 else []

    @property
    def telling(self) -> list[ScorecardRow]:
        """All the others."""
        return [row for row in self.rows if not (row.is_unbroken and self.unbroken)]

    @property
    def unbroken_line(self) -> str:
        return f"{count(len(self.unbroken), 'rule')} that nobody broke"


def scorecards(results: Results) -> list[Scorecard]:
    """One for each model, or none where the finding says it all."""
    if not results.has_more_to_weigh and len(results.measures) == 1:
        return []
    return [scorecard_of(results, model) for model in results.analysis.models]


def scorecard_of(results: Results, model: str) -> Scorecard:
    measures = [measure for measure in results.measures if not _is_empty_rest(results, measure)]
    if len(results.analysis.variants) == 1:  # a lone prompt has no other to be preferred to
        measures = [measure for measure in measures if not measure.analysis.setting.baseline_is_a_draw] or measures
    rows = [_row(results, measure, model) for measure in measures]
    rows += _group_rows(results, model)
    rows.sort(key=_rank)
    rows += _expense_rows(results, model)
    return Scorecard(
        model=model,
        compared=results.analysis.setting.compared,
        variants=shown_variants(results.analysis),
        baseline=results.analysis.baseline,
        rows=rows,
        caption=_caption(results, model),
        has_replies=results.run is not None,
    )


def scorecard_sheet(card: Scorecard) -> Sheet:
    """With a line for each measure and variant, which fits a page however many variants there are."""
    lines: list[list[Value]] = []
    for row in card.rows:
        name = f"{row.title} ({', '.join(row.roles)})" if row.roles else row.title
        for variant, entry in zip(card.variants, row.entries, strict=True):
            lines.append([name, variant, entry.figure, ", ".join(entry.details), entry.verdict])
    columns = ["Measure", card.compared.capitalize(), "Score", "Replies", f"Against {card.baseline}"]
    return Sheet(f"Scorecard: {card.model}", card.caption, columns, lines)


def _rank(row: ScorecardRow) -> tuple[bool, bool, bool, float]:
    is_clearly_worse = any(entry.is_clearly_worse for entry in row.entries)
    failing = 1 if row.failing is None else row.failing
    return not is_clearly_worse, not row.is_worrying, not row.is_main, -failing


def _is_empty_rest(results: Results, measure: MeasureResults) -> bool:
    """Whether it is the share of the replies that chose no category, and there are none."""
    return measure in results.shares_with(measure)[-1:] and not measure.trials["score"].any()


def _row(results: Results, measure: MeasureResults, model: str) -> ScorecardRow:
    roles = []
    is_main = results.measures[0] in (measure, *results.shares_with(measure))
    if is_main:
        roles.append("main measure")
    if measure.is_lead:
        roles.append("found on these inputs")
    elif measure.evidence.must_pass:
        roles.append("must pass")
    entries = [entry_of(results, measure, model, variant) for variant in shown_variants(measure.analysis)]
    tallies = [tally for (whose, _), tally in measure.evidence.failures.items() if whose == model and tally.replies]
    failing = None
    if tallies and measure.analysis.setting.direction is not Direction.NEITHER:
        failing = max(tally.failed / tally.replies for tally in tallies)
    lacks_scores = len(tallies) < len(entries) or any(n for (whose, _), n in measure.unscored.items() if whose == model)
    has_news = is_main or measure.is_lead or lacks_scores or any(entry.gain for entry in entries)
    return ScorecardRow(
        measure=measure.name,
        roles=roles,
        meaning=measure.rated.measure.meaning if measure.rated else "",
        entries=entries,
        is_main=is_main,
        failing=failing,
        is_unbroken=failing == 0 and not has_news,
    )


def _group_rows(results: Results, model: str) -> list[ScorecardRow]:
    """The main measure in each group that a variant harms, whichever check gave the headline."""
    losses: dict[ItemGroup, dict[str, GroupLoss]] = {}
    for claim in results.decisions:
        harmed = claim.met(HarmedGroup)
        if harmed and claim.model == model and not claim.main.is_by_order:
            for loss in harmed.losses:
                losses.setdefault(loss.group, {})[claim.variant] = loss
    main = results.measures[0]
    rows = []
    for group, by_variant in list(losses.items())[:_MOST_GROUPS]:
        entries = [group_entry_of(main, model, variant, by_variant) for variant in shown_variants(main.analysis)]
        rows.append(ScorecardRow(main.name, [], "", entries, failing=0, group=group))
    return rows


def _expense_rows(results: Results, model: str) -> list[ScorecardRow]:
    """What a reply takes. Between prompts, time and an unknown or zero price are not worth a row."""
    from workbench.analysis.second_views.breakdowns import averages

    analysis = results.analysis
    rows = []
    for column, (name, spell) in _EXPENSES.items():
        if column not in results.trials:
            continue  # another tool's table does not tell
        means = {mean.variant: mean.value for mean in averages(results.trials, column) if mean.model == model}
        if results.compares_models or (column == "cost" and any(means.values())):
            figures = dict.fromkeys(analysis.setting.recorded, "–")
            figures |= {variant: spell(mean) for variant, mean in means.items()}
            entries = [
                ScorecardEntry(
                    figures.get(variant, "Unknown"),
                    leads_to=TrialFilter(analysis.variants.index(variant), analysis.models.index(model)),
                )
                for variant in shown_variants(analysis)
            ]
            rows.append(ScorecardRow(name, [], "", entries))
    return rows


def _caption(results: Results, model: str) -> str:
    said = ["“Clearly” means by more than luck would explain."]
    if any(measure.analysis.setting.is_after_follow_ups for measure in results.measures):
        said.insert(0, "Each conversation is scored as it stood after the last follow-up.")
    clean: list[int] = []
    for measure in results.measures:
        evidence = measure.evidence
        if evidence.must_pass:
            spotless = (whose for whose, tally in evidence.failures.items() if tally.replies and not tally.failed)
            clean += (measure.analysis.cell(*whose).n for whose in spotless if whose[0] == model)
        pairs = [tally for whose, tally in evidence.pairs.items() if whose[0] == model]
        if swayed := sum(tally.by_order for tally in pairs):
            share = f"{swayed:,} of {count(sum(tally.judged for tally in pairs), 'pair')}"
            said.append(
                f"In {share} the judge changed its pick when the replies swapped places, which counts as a tie."
            )
    if clean:
        items = min(clean)
        rate = f"up to {percent(3 / items, 1)} of" if items > 3 else "many"
        size = count(items, results.analysis.setting.item)
        said.append(f"A rule that never failed in {size} may still fail in {rate} others.")
    return " ".join(said)
