"""The chart that shows a narrower claim, where the planned question's own would show only the one that failed."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.challenges.harm import HarmedGroup
from workbench.analysis.challenges.judges import OnlyLength
from workbench.analysis.challenges.replies import Imbalance, MissingReplies, UnreadableReplies
from workbench.analysis.claims import Claim
from workbench.analysis.evidence import Evidence
from workbench.analysis.second_views.breakdowns import averages
from workbench.analysis.standing import Standing
from workbench.reports.charts import detail_figures, score_figures
from workbench.reports.charts.chart_words import TIES, measure_title, pairs_text, size_text
from workbench.reports.charts.figures import Axis, Mark, Rows
from workbench.reports.text.challenges.harm import group_in_words
from workbench.runs.results import Results
from workbench.store.runs.lookup import TrialFilter
from workbench.system.text.digits import percent
from workbench.system.text.phrases import count, first_words, shorten

_MOST_ROWS = 5


def objection_chart(results: Results, claims: Sequence[Claim]) -> Rows | None:
    """For the first of these claims that met a problem."""
    claim = next((claim for claim in claims if claim.problems), None)
    if claim is None:
        return None
    chart = _chart_of(claim, results)
    if chart and len(results.analysis.models) > 1 and claim.model not in chart.series:
        return replace(chart, title=f"{chart.title} – {claim.model}")
    return chart


def _chart_of(claim: Claim, results: Results) -> Rows | None:
    evidence = results.measures[0].evidence
    problem = claim.gravest_problem
    match problem:
        case HarmedGroup() as harmed:
            return _by_group(claim, harmed, results)
        case MissingReplies(missing=missing):
            return _shares("Replies with no score", missing)
        case UnreadableReplies(in_doubt=in_doubt):
            return _shares("Replies that were unreadable or cut off", in_doubt)
        case OnlyLength():
            return detail_figures.average(averages(evidence.trials, "reply_words"), evidence.analysis, "reply_words")
    assert problem
    return _failures(problem.standings) if problem.standings else None


def _by_group(claim: Claim, harmed: HarmedGroup, results: Results) -> Rows:
    """The harmed group first, then the largest others of its column."""
    evidence: Evidence = results.measures[0].evidence
    analysis = evidence.analysis
    worst = harmed.losses[0]
    others = [group for group in results.circumstances.groups if group.column == worst.group.column]
    others.sort(key=lambda group: (group != worst.group, -len(group.items)))
    variants = [worst.against, harmed.variant]
    sample = evidence.sample(claim.model, dict.fromkeys(variants, 1))
    marks = []
    shown = [group for group in others if sample.items.isin(group.items).any()][:_MOST_ROWS]
    for row, group in enumerate(shown):
        scores = sample.scores[sample.items.isin(group.items)]
        pairs = evidence.pairs_on(group.items)
        for series, variant in enumerate(variants):
            mean = float(scores[:, series].mean())
            text = analysis.scale.mean(mean)
            tip = f"{variant}\n{shorten(group.value, 60)}\n{text} of {count(len(scores), analysis.setting.item)}"
            trials = TrialFilter(
                analysis.variants.index(variant),
                analysis.models.index(claim.model),
                positions=group.items,
                positions_named=group_in_words(group),
            )
            own = pairs.get((claim.model, variant))
            text = pairs_text(own) if own else f"{text}   {size_text(len(scores), analysis)}"
            marks.append(Mark(mean, row, text, tip, series, leads_to=trials))
    caption = f"Both were scored on the same {analysis.setting.item}s."
    if evidence.is_preference:
        marks = [mark for mark in marks if mark.series]
        caption = f"How often the judge preferred {variants[1]} to {variants[0]}. {TIES}"
    names = [first_words(group.value, 60) for group in shown]
    line = (0.5, "a draw") if evidence.is_preference else None
    title = f"{measure_title(analysis)} by {shorten(worst.group.column, 40)}"
    return Rows(title, caption, names, variants, score_figures.score_axis(analysis), marks, line=line)


def _shares(title: str, imbalance: Imbalance) -> Rows:
    tallies = [imbalance.fewest, imbalance.most]
    marks = []
    for row, tally in enumerate(tallies):
        share = tally.count / max(1, tally.trials)
        of_all = f"{tally.count:,} of {tally.trials:,}"
        marks.append(Mark(share, row, f"{percent(share)}   {of_all}", f"{tally.variant}\n{of_all}"))
    names = [tally.variant for tally in tallies]
    return Rows(title, "The share of each one's replies.", names, [""], Axis("Replies", 0, 1, 100, "%"), marks)


def _failures(standings: Sequence[Standing]) -> Rows:
    """How often the two fail each check, or else the first measure's scores."""
    checks = [standing for standing in standings if standing.evidence.failures][:_MOST_ROWS]
    if not checks:
        evidence = standings[0].evidence
        if evidence.is_preference:
            return score_figures.preferences(evidence.analysis, evidence.pairs)
        return score_figures.scores(evidence.analysis)
    marks = []
    for row, check in enumerate(checks):
        for series, failures in enumerate((check.baseline_failures, check.failures)):
            if failures.replies:
                share = failures.failed / failures.replies
                of_all = f"{failures.failed:,} of {failures.replies:,}"
                marks.append(Mark(share, row, of_all, f"{check.measure}\n{of_all} fail", series))
    top = min(1, max(0.1, 1.3 * max((mark.x for mark in marks), default=0)))
    comparison = checks[0].comparison
    return Rows(
        "Replies that fail",
        "The share of each one's replies that have a score.",
        [check.measure for check in checks],
        [comparison.baseline, comparison.variant],
        Axis("Replies that fail", 0, top, 100, "%"),
        marks,
    )
