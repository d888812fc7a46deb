"""Analyses each measure of a run, with the correction that it shares with others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from workbench.analysis.analysis import Analysis
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.grading import Check
from workbench.grading.accuracy import Accuracy
from workbench.grading.measures.stated import Share
from workbench.runs.results.people import Raters
from workbench.runs.results.results import MeasureResults
from workbench.runs.results.stored_trials import counted

if TYPE_CHECKING:
    import pandas as pd

    from workbench.analysis.evidence import Evidence
    from workbench.analysis.shares import ShareTest


def measured(
    plan: Plan, rated: Sequence[RatedMeasure], tables: Sequence["pd.DataFrame"], raters: Sequence[Raters | None] = ()
) -> list[MeasureResults]:
    """Each measure has a table of every turn."""
    from workbench.analysis.stats.few_prompts import replies_as_items

    results = [counted(table, plan) for table in tables]
    if plan.fixed_items:
        results = list(map(replies_as_items, results))
    analyses, joint_tests = _analyses(plan, rated, results)
    measures = []
    raters = raters or [None] * len(rated)
    for result, table, analysis, measure, who in zip(results, tables, analyses, rated, raters, strict=True):
        own = MeasureResults.of(_evidence(result, analysis, measure), table, measure, who)
        if plan.partner or analysis.scale.counts_follow_ups:
            own = own.of_whole_conversations()
        measures.append(replace(own, joint_tests=joint_tests.get(measure.source.name, ())))
    return measures


def _analyses(
    plan: Plan, rated: Sequence[RatedMeasure], tables: Sequence["pd.DataFrame"]
) -> tuple[list[Analysis], dict[str, list["ShareTest"]]]:
    """The secondary measures share one correction, and so do the shares of a measure's categories.

    Any other is tested by itself. The joint tests of shares are by their measure's name.
    """
    from workbench.analysis.comparisons import analyze, analyze_together, uncorrected
    from workbench.analysis.shares import analyze_shares

    found = {}
    secondary = {}
    shares: dict[str, list[int]] = {}
    for place, (own, table) in enumerate(zip(rated, tables, strict=True)):
        if isinstance(own.measure, Share):
            shares.setdefault(own.source.name, []).append(place)
        elif place == 0 or own.is_second_opinion or own.is_lead:
            found[place] = analyze(table, plan.setting(own))
        elif own.measure.must_pass:
            found[place] = uncorrected(table, plan.setting(own))
        else:
            secondary[place] = (table, plan.setting(own))
    found |= zip(secondary, analyze_together(list(secondary.values())), strict=True)
    joint_tests = {}
    for name, places in shares.items():
        analyses, joint_tests[name] = analyze_shares([(tables[place], plan.setting(rated[place])) for place in places])
        found |= zip(places, analyses, strict=True)
    return [found[place] for place in range(len(rated))], joint_tests


def _evidence(trials: "pd.DataFrame", analysis: Analysis, rated: RatedMeasure) -> "Evidence":
    from workbench.analysis.evidence import Evidence

    measure = rated.measure
    return Evidence(
        trials,
        analysis,
        must_pass=measure.must_pass,
        failing_score=measure.failing_score if isinstance(measure, Check) else None,
        reads_answers=isinstance(measure, Accuracy),
        is_preference=measure.against_baseline,
        is_opinion=rated.judge is not None and not isinstance(measure, Check),
        is_of_a_sample=measure.by_people,
        judge=rated.judge.label if rated.judge else "",
    )
