"""The summary for a colleague: the decision, the scorecard, two telling examples and the cost."""

import re
import time
from dataclasses import dataclass, replace

import jinja2

from workbench import __version__
from workbench.analysis.standing import Standing
from workbench.experiments.plan import Plan
from workbench.prompts.differences import Span, differences
from workbench.prompts.placeholders import as_sent
from workbench.reports.charts.scorecard import scorecard_of
from workbench.reports.text.checks import checks_in_a_line
from workbench.reports.text.findings import findings_of
from workbench.reports.text.grounds import cost_in_words
from workbench.reports.text.notes import notes_on
from workbench.reports.text.people import people_statement
from workbench.reports.text.trial_words import ScoreWords, item_texts, score_words, side_name
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.store.trial_reading import Trial
from workbench.system import paths
from workbench.system.errors import UserError
from workbench.system.phrasing import count, listing, moment, shorten

_EXAMPLES = 2
_LONGEST_INPUT = 300  # characters
_LONGEST_REPLY = 480
_LONGEST_CHANGE = 320
_MOST_COLUMNS = 6
_MOST_SCORECARDS = 3
_PEOPLES_SENTENCES = 3


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    reply: str
    score: ScoreWords


@dataclass(frozen=True, slots=True)
class Example:
    title: str
    input: str
    sides: list[Side]


def summary_page(workspace: Workspace, results: Results) -> str:
    """As the HTML that Qt can lay out."""
    results = results.by(None)
    run = results.run
    plan = results.plan
    assert run and plan
    analysis = results.analysis
    if len(analysis.variants) > _MOST_COLUMNS or len(analysis.models) > _MOST_SCORECARDS:
        raise UserError("This run compares too much for one page. Save its report instead.")
    judges = f" Judged by {listing(judge.label for judge in plan.judges.values())}." if plan.judges else ""
    page = jinja2.Environment(autoescape=True).from_string(paths.resource("summary.html").read_text(encoding="utf-8"))
    return page.render(
        results=results,
        about=f"{count(results.items_asked, 'input')} from “{plan.source.name}”, answered by "
        f"{listing(model.label for model in plan.models)}.{judges} {plan.source.credit}",
        findings=findings_of(results),
        checks_line=checks_in_a_line(results.claims, analysis),
        notes=notes_on(results),
        people=[(each.name, people_statement(each)[1][:_PEOPLES_SENTENCES]) for each in results.measures],
        changes=[] if plan.compares_models else _changes(plan),
        scorecards=[scorecard_of(results, model) for model in analysis.models],
        examples=examples(workspace, results),
        cost=cost_in_words(results, run),
        made=f"Made with Tonebench {__version__} on {moment(time.time())}",
    )


def _changes(plan: Plan) -> list[str]:
    """What tells the wordings apart, since two summaries may use one name for different ones."""
    baseline, *others = plan.variants
    said = []
    for variant in others:
        texts = as_sent(baseline.template.text), as_sent(variant.template.text)
        dropped, added = map(_sentences_at, texts, differences(*texts))
        if added:
            said.append(f"{variant.name} says: {shorten(added, _LONGEST_CHANGE // len(others))}")
        if dropped and len(others) == 1:
            said.append(f"{baseline.name} says: {shorten(dropped, _LONGEST_CHANGE)}")
    return said


def _sentences_at(text: str, spans: list[Span]) -> str:
    sentences = re.finditer(r"\S[^\n]*?(?:[.!?](?=\s)|$)", text, re.MULTILINE)
    touched = (each[0] for each in sentences if any(start < each.end() and each.start() < end for start, end in spans))
    return " ".join(f"“{each}”" for each in touched)


def examples(workspace: Workspace, results: Results) -> list[Example]:
    """The largest difference on what decided the verdict, then the largest that speaks for the other side."""
    found: list[tuple[Standing, bool, Trial]] = []
    for standing, is_worse in _telling(results):
        trial = _largest_difference(workspace, results, standing, is_worse, [each[2].position for each in found])
        has_that_side = any(is_worse == each[1] for each in found)
        if trial and not (has_that_side and standing is found[0][0]):
            found.append((standing, is_worse, trial))
    chosen = found[:1] + sorted(found[1:], key=lambda each: each[1] == found[0][1])
    return [_example(workspace, results, *each) for each in chosen[:_EXAMPLES]]


def _telling(results: Results) -> list[tuple[Standing, bool]]:
    """Where to look, the most telling first: a measure of a variant, and whether for a loss."""
    places = []
    for decision in results.decisions[:_MOST_COLUMNS]:
        clear = [each for each in decision.others if each.comparison.found and each not in decision.deciding]
        for standing in (*decision.deciding, decision.main, *clear):
            places.append((standing, standing.gain < 0))
        places.append((decision.main, decision.main.gain >= 0))
    doubted = {each.name for each in results.measures if each.people and each.people.overturns}
    return [(standing, is_worse) for standing, is_worse in places if standing.measure not in doubted]


def _largest_difference(
    workspace: Workspace, results: Results, standing: Standing, is_worse: bool, taken: list[int]
) -> Trial | None:
    shown = results.by(standing.measure)
    assert results.run and shown.shown.rated
    comparison = standing.comparison
    wanted = shown.analysis.setting.gain(-1 if is_worse else 1)
    if not wanted:
        return None
    trials = shown.trials_of(comparison.variant, comparison.model)
    trials = replace(trials, moved=1 if wanted > 0 else -1, largest_first=True)
    ids = workspace.reading.matching(results.run.id, shown.shown.rated.key, trials, shown.compares_models)
    return next((trial for trial in workspace.reading.get(ids[:20]) if trial.position not in taken), None)


def _example(workspace: Workspace, results: Results, standing: Standing, is_worse: bool, trial: Trial) -> Example:
    plan: Plan | None = results.plan
    rated = results.by(standing.measure).shown.rated
    assert results.run and plan and rated
    sides = []
    for each in workspace.reading.beside(results.run.id, trial, plan.compares_models):
        if each.id == trial.id or plan.is_baseline(each.model, each.variant):
            reply = shorten(each.response or "", _LONGEST_REPLY)
            sides.append(Side(side_name(plan, each), reply, score_words(plan, rated, each)))
    title = f"Where {standing.comparison.variant} did {'worse' if is_worse else 'better'} on “{standing.measure}”"
    return Example(title, shorten(item_texts(plan, trial), _LONGEST_INPUT), sides)
