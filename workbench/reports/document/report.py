"""The report as one HTML page that needs nothing else. It keeps to the HTML that Qt can lay out for a PDF."""

import base64
import time
from dataclasses import replace

import jinja2

from workbench import __version__
from workbench.analysis import breakdowns
from workbench.experiments.plan import Plan
from workbench.grading.judged import Judged
from workbench.grading.rating import Rating
from workbench.providers import Model
from workbench.reports.charts import question_figures, score_figures, score_sheets
from workbench.reports.charts.figures import Figure, Rows, Sheet
from workbench.reports.charts.objection_figures import objection_chart
from workbench.reports.charts.people_sheets import people_tables
from workbench.reports.charts.scorecard import scorecard_sheet, scorecards
from workbench.reports.model_words import settings_in_words
from workbench.reports.text.adherence import adherence_of
from workbench.reports.text.checks import check_summaries, checks_in_a_line
from workbench.reports.text.findings import findings_of
from workbench.reports.text.grounds import cost_in_words
from workbench.reports.text.methods import methods_of
from workbench.reports.text.notes import notes_on
from workbench.reports.text.people import people_statement
from workbench.runs.results import Results
from workbench.store import Run
from workbench.system import paths
from workbench.system.phrasing import count, listing, moment
from workbench.tasks import TASKS

SUFFIXES = (".pdf", ".html")
_MARKS_A_PAGE = 24


def report_figures(results: Results) -> list[Figure]:
    results = results.by(None)
    analysis = results.analysis
    figures = [each for each in question_figures.main_charts(analysis) if not isinstance(each, Sheet)]
    figures[:0] = filter(None, [objection_chart(results, results.claims)])
    for column, trials in (("group", results.trials), ("turn", results.shown.every_turn)):
        if breakdowns.has(trials, column, 2):
            parts = breakdowns.by_part(trials, analysis.setting, column)
            if len(parts) * len(analysis.variants) <= _MARKS_A_PAGE:
                for model in analysis.models:
                    figure = score_figures.by_part(parts, model, column)[0]
                    figures.append(replace(figure, title=f"{figure.title} – {model}") if model else figure)
    figures += (score_figures.scores(each.analysis) for each in results.measures[1:])
    return [figure for figure in figures if figure.marks]


def in_parts(figure: Figure) -> list[Figure]:
    """A chart with more rows than fit on a page, as several with the same axis."""
    if not isinstance(figure, Rows):
        return [figure]
    size = max(1, _MARKS_A_PAGE // max(1, len(figure.series)))
    starts = range(0, len(figure.names), size)
    if len(starts) <= 1:
        return [figure]
    parts: list[Figure] = []
    for number, start in enumerate(starts, 1):
        marks, specks = (
            [replace(mark, y=mark.y - start) for mark in own if start <= mark.y < start + size]
            for own in (figure.marks, figure.specks)
        )
        title = f"{figure.title} ({number} of {len(starts)})"
        parts.append(replace(figure, title=title, names=figure.names[start : start + size], marks=marks, specks=specks))
    return parts


def report_page(results: Results, pictures: list[tuple[Figure, bytes]], width: int) -> str:
    """`pictures` are PNG files, to be shown `width` pixels wide."""
    results = results.by(None)
    paragraph, references = methods_of(results)
    page = jinja2.Environment(autoescape=True).from_string(paths.resource("report.html").read_text(encoding="utf-8"))
    return page.render(
        results=results,
        made=f"Made with Tonebench {__version__} on {moment(time.time())}",
        pictures=[(figure, base64.b64encode(png).decode()) for figure, png in pictures],
        width=width,
        adherence=adherence_of(results),
        findings=findings_of(results),
        checks=check_summaries(results.claims, results.analysis),
        checks_line=checks_in_a_line(results.claims, results.analysis),
        notes=notes_on(results),
        scorecards=[scorecard_sheet(card) for card in scorecards(results)],
        people=[(each.name, *people_statement(each)) for each in results.measures],
        tables=[
            table
            for each in results.measures
            for table in (*score_sheets.main_tables(each.analysis), *people_tables(each))
        ],
        facts=_facts(results),
        methods=paragraph,
        references=references,
    )


def _facts(results: Results) -> list[tuple[str, str]]:
    statuses = ", ".join(f"{n:,} {status}" for status, n in results.counts.items() if n)
    trials = [("Trials", f"{len(results.shown.every_turn):,}{f': {statuses}' if statuses else ''}")]
    run, plan = results.run, results.plan
    return [*_settings(results, plan), *_course(results, run), *trials] if run and plan else trials


def _settings(results: Results, plan: Plan) -> list[tuple[str, str]]:
    sample = f"{plan.items:,} of {count(plan.source.usable, 'item')}, seed {plan.sample.seed}"
    if results.items_asked < plan.items:
        sample += f", of which {results.items_asked:,} were asked"
    facts = [
        ("Data", f"{plan.source.name}. {plan.source.credit}".strip()),
        ("Task", TASKS[plan.task].title),
        ("Sample", f"{sample}, {count(plan.repeats, 'repeat')}"),
    ]
    facts += (("Model", _model(results, model)) for model in plan.models)
    facts += (("Judge", _model(results, judge)) for judge in plan.judges.values())
    for rated in plan.rated_measures:
        facts.append((rated.name, rated.measure.meaning))
        if isinstance(rated.measure, Judged) and rated.measure.background.strip():
            facts.append(("Background for the judge", rated.measure.background))
        if isinstance(rated.measure, Rating):
            facts.append(("Rubric", rated.measure.judging.rubric))
    return facts


def _model(results: Results, model: Model) -> str:
    place = model.address if model.preset.key == "other" else model.preset.name
    return f"{model.public_name} ({place}), {settings_in_words(results, model)}"


def _course(results: Results, run: Run) -> list[tuple[str, str]]:
    trials = results.shown.every_turn
    facts = [("Launched", moment(run.created))]
    if (answered := trials["answered"].dropna()).size:
        reused = f"; {int(trials['reused'].sum()):,} reused from earlier calls" if trials["reused"].any() else ""
        facts.append(("Replies", f"{moment(answered.min())} to {moment(answered.max())}{reused}"))
    if served := list(trials["served_model"].dropna().unique()[:10]):
        facts.append(("Served as", listing(served)))
    return [*facts, ("Cost", cost_in_words(results, run))]
