"""What people's ratings show, and who the people were, as tables."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from workbench.analysis.analysis import Analysis
from workbench.analysis.values import Comparison
from workbench.grading.case import as_said
from workbench.people.foreword import Foreword, Person, exclusions_in_words, tallies
from workbench.reports.charts.chart_words import items_heading
from workbench.reports.charts.figures import Sheet, Value
from workbench.reports.text.trial_words import item_name, side_name
from workbench.runs.results import MeasureResults, Results
from workbench.store import Workspace
from workbench.system.text.phrases import count, p_text, shorten

if TYPE_CHECKING:
    from workbench.analysis.second_views.people import CheckByPeople

P_COLUMN = "Holm-corrected p"
_APART = 0.2  # of the scale


def people_tables(measure: MeasureResults) -> list[Sheet]:
    tables = []
    if measure.people and measure.people.comparisons:
        tables.append(_corrected_table(measure.people, measure.analysis, measure.grader))
    if measure.raters:
        tables += about_people(measure.raters.panel.foreword, list(measure.raters.panel.people.values()))
    return tables


def about_people(foreword: Foreword, people: Sequence[Person]) -> list[Sheet]:
    """None, if they were asked nothing and nobody was excluded."""
    rows: list[Sequence[Value]] = list(tallies(foreword, people))
    excluded = exclusions_in_words(people)
    if not rows and not excluded:
        return []
    counted = ("People whose answers count", "All", sum(not person.excluded for person in people))
    return [
        Sheet("Who took part", excluded or "Nobody was excluded.", ["Question", "Answer", "People"], [counted, *rows])
    ]


def disagreements(workspace: Workspace, results: Results) -> Sheet | None:
    """The replies on which people and the grader are furthest apart, or people among themselves."""
    measure = results.shown
    raters = measure.raters
    plan = results.plan
    if not (raters and plan and measure.rated):
        return None
    given = defaultdict(list)
    for rating in workspace.panels.ratings(raters.panel, raters.panel.counted):
        given[rating.trial].append(rating.value)
    found = []
    for trial in workspace.reading.get(list(given)):
        values = given[trial.id]
        graded = None if measure.rated.measure.by_people else trial.score(measure.rated.key).value
        gap = max(max(values) - min(values), 0 if graded is None else abs(graded - fmean(values)))
        if gap >= _APART * measure.analysis.scale.span:
            by_people = ", ".join(map(measure.rated.measure.spell, values))
            by_grader = "" if graded is None else measure.rated.measure.spell(graded)
            reply = shorten(as_said(trial.said), 400)
            found.append((gap, [item_name(plan, trial), side_name(plan, trial), by_grader, by_people, reply]))
    found.sort(key=lambda entry: -entry[0])
    setting = measure.analysis.setting
    columns = [setting.item.capitalize(), setting.compared.capitalize(), measure.grader.capitalize(), "People", "Reply"]
    caption = f"{len(found):,} of {count(len(given), 'rated reply', 'rated replies')}, those furthest apart first."
    return Sheet("Where they differ", caption, columns, [row for _, row in found]) if given else None


def _corrected_table(check: "CheckByPeople", analysis: Analysis, grader: str) -> Sheet:
    points = analysis.scale.points

    def line(whose: str, comparison: Comparison) -> list[Value]:
        difference = "" if comparison.difference is None else points(comparison.difference)
        interval = " to ".join(map(points, comparison.interval or ()))
        pair = f"{comparison.variant} − {comparison.baseline}"
        if len(analysis.models) > 1:
            pair += f" ({comparison.model})"
        return [pair, whose, comparison.n, difference, interval, p_text(comparison.p_adjusted)]

    rows = []
    for checked in check.checked:
        if checked.corrected:
            rows += [line(grader.capitalize(), checked.judged), line("Corrected by people", checked.corrected)]
    columns = ["Comparison", "Scored by", items_heading(analysis), "Difference", "95% confidence interval", P_COLUMN]
    caption = (
        f"The corrected figure is what people would give over all {analysis.setting.item}s. "
        f"Differences are in {analysis.scale.unit_in_words}."
    )
    return Sheet(f"{analysis.measure}, as corrected by people", caption, columns, rows)
