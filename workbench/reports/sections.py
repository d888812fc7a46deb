"""The charts and tables of results, each with the runs that it fits. views.py says where each is shown."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from workbench.analysis.analysis import Analysis
from workbench.analysis.challenges.harm import HarmedGroup
from workbench.analysis.item_parts import ItemPart, holds_numbers, parts_of, values_in
from workbench.analysis.levels import are_tones, shown_variants, tone_of
from workbench.analysis.second_views import breakdowns, judged
from workbench.analysis.setting import FirstChart
from workbench.analysis.stats.samples import ModelScores
from workbench.grading import Check
from workbench.politeness import Scorer, scores_of
from workbench.politeness.choice import FIRST_SCORER
from workbench.prompts import scored_wording
from workbench.reports.charts import conversation_figures, detail_figures, question_figures, score_figures, score_sheets
from workbench.reports.charts.chart_words import TIES
from workbench.reports.charts.figures import Figure, Sheet, Value
from workbench.reports.charts.outcome_figures import outcome_charts
from workbench.reports.charts.scorecard import scorecard_sheet, scorecards
from workbench.reports.charts.studies import lans_figures, tone_figures
from workbench.reports.charts.studies.people_sheets import disagreements, people_tables
from workbench.reports.text.planning.afterwards import AFTERWARDS
from workbench.runs.results import Results
from workbench.runs.results.loading import prompt_facts
from workbench.runs.results.prompt_politeness import score_prompts
from workbench.store import Workspace
from workbench.studies.lans import win_rates
from workbench.system.progress import Progress

_MOST_PROMPTS_SCORED = 3000
_BY_LUCK = "Among so many pairs, some look significant by luck. Where this and the Finding differ, go by the Finding."


@dataclass(frozen=True, slots=True)
class SectionInputs:
    """What a section is given to draw its charts and tables from."""

    results: Results
    model: str
    holm: bool
    workspace: Workspace
    scorer: Scorer
    progress: Progress
    column: str = ""  # to break the results down by; by default the first that there is


@dataclass(frozen=True, slots=True)
class Section:
    """One with a `fold` is slow or for specialists, so it shows that title and its `about` until it is asked for."""

    build: Callable[[SectionInputs], Sequence[Figure | Sheet]]
    applies: Callable[[Results], bool] = lambda _: True
    one_model: bool = False
    has_holm: bool = False
    has_column: bool = False
    fold: str = ""
    about: str = ""

    def figures(self, at: SectionInputs) -> Sequence[Figure | Sheet]:
        """An exported chart must say which model it is about."""
        made = self.build(at)
        if at.results.planned:
            made = [replace(figure, caption=f"{AFTERWARDS}. {figure.caption}") for figure in made]
        if self.one_model and at.model:
            return [replace(figure, title=f"{figure.title} – {at.model}") for figure in made]
        return made


def _by_column(at: SectionInputs) -> Sequence[Figure]:
    results = at.results
    column = at.column or results.breakdown_columns[0]
    values = values_in(results.circumstances.columns[column])
    parts = parts_of(values)
    analyses = breakdowns.by_items(results.trials, results.analysis.setting, parts)
    pairs = {part.name: results.shown.evidence.pairs_on(part.items) for part in parts}
    figures = score_figures.by_part(analyses, at.model, column, items=parts, harmed=_harmed(at, parts), pairs=pairs)
    return figures if holds_numbers(values) else _of_so_many(figures, len(parts), values.nunique())


def _harmed(at: SectionInputs, parts: Sequence[ItemPart]) -> set[tuple[str, str]]:
    """The part and variant of each loss that the checks found. They look only for losses, so they find more."""
    results = at.results
    if results.shown is not results.measures[0]:
        return set()
    names = {part.items: part.name for part in parts}
    harmed = set()
    for claim in results.decisions:
        groups = claim.met(HarmedGroup)
        for loss in groups.losses if groups and claim.model == at.model else ():
            name = names.get(frozenset(loss.group.items))
            if name:
                harmed.add((name, claim.variant))
    return harmed


def _by_turn(at: SectionInputs) -> Sequence[Figure]:
    trials = at.results.shown.every_turn
    parts = breakdowns.by_part(trials, at.results.analysis.setting, "turn")
    figures = score_figures.by_part(parts, at.model, "turn", pairs=at.results.shown.evidence.pairs_by("turn", trials))
    return _of_so_many(figures, len(parts), trials["turn"].nunique())


def _of_so_many(figures: Sequence[Figure], shown: int, total: int) -> Sequence[Figure]:
    if shown == total:
        return figures
    return [replace(figure, caption=f"The {shown} largest of {total:,}. {figure.caption}") for figure in figures]


def _politeness(at: SectionInputs) -> list[Figure]:
    run = at.results.run
    plan = at.results.plan
    analysis = at.results.analysis
    assert run and plan
    items = max(1, _MOST_PROMPTS_SCORED // len(plan.variants))
    scorer = score_prompts(at.workspace, at.scorer, run.id, items, at.progress)
    trials = at.results.trials.join(prompt_facts(at.workspace, at.results))
    own = trials[(trials["item"] < items) & (trials["model"] == at.model)]
    figure = detail_figures.politeness(breakdowns.by_politeness(own, analysis.setting), analysis, scorer)
    if scorer == FIRST_SCORER:
        caution = "These scores were stored by an earlier scorer, which rated long prompts too low."
        figure = replace(figure, caption=f"{figure.caption} {caution}")
    if items < plan.items:
        figure = replace(figure, caption=f"A random {items:,} of the items. {figure.caption}")
    return [figure]


def _tones_as_read(at: SectionInputs) -> list[Sheet]:
    assert at.results.plan
    by_name = {variant.name: variant for variant in at.results.plan.variants}
    rows: list[list[Value]] = []
    for name in shown_variants(at.results.analysis):
        texts = [scored_wording(wording.text).text for wording in by_name[name].wordings]
        if scores := [score for score in scores_of(at.scorer, texts, at.progress) if score is not None]:
            rows.append([name, len(scores), *(f"{summary(scores):.2f}" for summary in (statistics.fmean, min, max))])
    caption = (
        "By Tonebench's politeness score, from 0 to 1, where a plain command is 0.5. People may hear it otherwise."
    )
    return [
        Sheet("Do the tones really differ?", caption, ["Variant", "Wordings", "Average", "Lowest", "Highest"], rows)
    ]


def _compares_tones(results: Results) -> bool:
    """A ladder's levels share one template, and Tone has their scores."""
    plan = results.plan
    if plan is None or plan.compares_models or any(variant.ladder for variant in plan.variants):
        return False
    if results.analysis.setting.recorded or plan.varies_only_the_user:
        return False
    return len(plan.variants) > 1 and are_tones([variant.name for variant in plan.variants])


def _outcomes(at: SectionInputs) -> list[Figure]:
    results = at.results
    check = results.shown.rated and results.shown.rated.measure
    assert isinstance(check, Check)
    if check.score(True).status == check.score(False).status:  # its statuses do not tell the two apart
        bins = [breakdowns.ScoreRange(check.spell(value), (value, value)) for value in (0, 1)]
        counts = breakdowns.score_counts(results.trials, at.model, bins)
        return [detail_figures.distribution(counts, bins, results.analysis, at.model)]
    words = {"incorrect": check.spell(0), "correct": check.spell(1)}
    statuses = breakdowns.status_counts(results.trials, at.model)
    return [detail_figures.outcomes(statuses, results.analysis, at.model, words)]


def _distribution(at: SectionInputs) -> list[Figure]:
    analysis = at.results.analysis
    bins = breakdowns.bins_of(analysis.scale)
    counts = breakdowns.score_counts(at.results.trials, at.model, bins)
    return [detail_figures.distribution(counts, bins, analysis, at.model)]


def _confusion(at: SectionInputs) -> list[Figure]:
    trials = at.results.trials
    analysis = at.results.analysis
    matrices = {variant: breakdowns.confusion(trials, at.model, variant) for variant in shown_variants(analysis)}
    return [detail_figures.confusion(matrix, analysis, at.model, variant) for variant, matrix in matrices.items()]


def _averages(at: SectionInputs) -> list[Figure]:
    figures: list[Figure] = []
    trials = at.results.shown.every_turn.join(prompt_facts(at.workspace, at.results))
    for column in detail_figures.AVERAGED:
        means = breakdowns.averages(trials, column)
        if any(mean.value for mean in means):
            figures.append(detail_figures.average(means, at.results.analysis, column))
    return figures


def _length(at: SectionInputs) -> list[Figure]:
    analysis = at.results.analysis
    return [score_figures.length_held_equal(analysis, judged.length_held_equal(at.results.trials, analysis))]


def _judges(at: SectionInputs) -> list[Figure]:
    """Each later judge beside the first."""
    by_name = {measure.name: measure for measure in at.results.measures}
    figures: list[Figure] = []
    for second in at.results.measures:
        if second.rated and second.rated.judge and second.rated.is_second_opinion:
            first = by_name[second.rated.key.measure]
            assert first.rated and first.rated.judge
            found = judged.agreement(first.trials["score"], second.trials["score"])
            if found:
                scales = first.analysis.scale, second.analysis.scale
                figures.append(tone_figures.judges(found, first.rated.judge.label, second.rated.judge.label, scales))
    return figures


def _people(at: SectionInputs) -> list[Sheet]:
    differing = disagreements(at.workspace, at.results)
    return [*people_tables(at.results.shown), *([differing] if differing else [])]


def _tables(at: SectionInputs) -> list[Sheet]:
    cards = [scorecard_sheet(card) for card in scorecards(at.results)]
    return [*score_sheets.main_tables(at.results.shown.evidence), *cards]


def _wins(at: SectionInputs) -> tuple[win_rates.WinRates, list[str], int]:
    analysis = at.results.analysis
    wins = win_rates.win_rates(_model_scores(at), analysis.variants, analysis.setting)
    return wins, analysis.variants, analysis.models.index(at.model)


def _model_scores(at: SectionInputs) -> ModelScores:
    return ModelScores(at.results.trials, at.model, at.results.analysis.setting.stock_openings)


def _as_shown(analysis: Analysis) -> list[int]:
    """The variants' places, in the order of the other charts."""
    return [analysis.variants.index(name) for name in shown_variants(analysis)]


def _win_rates(at: SectionInputs) -> list[Figure]:
    wins = _wins(at)
    return [lans_figures.win_matrix(*wins, _as_shown(at.results.analysis)), lans_figures.ranking(*wins)]


def _permutations(at: SectionInputs) -> list[Figure]:
    analysis = at.results.analysis
    tests = win_rates.permutation_tests(_model_scores(at), analysis.variants, analysis.setting, at.progress)
    return [lans_figures.null_distribution(test) for test in tests]


def _p_values(at: SectionInputs) -> list[Figure]:
    wins, variants, model = _wins(at)
    order = _as_shown(at.results.analysis)
    by = "by politeness"
    if at.results.analysis.setting.order or are_tones(variants):
        by = by if any(tone_of(name) is not None for name in variants) else "in the levels' order"
    elif (plan := at.results.plan) and not plan.compares_models and not at.results.analysis.setting.recorded:
        scores = scores_of(
            at.scorer, [scored_wording(variant.template.text).text for variant in plan.variants], at.progress
        )
        order.sort(key=lambda index: scores[index] or 0)
    else:
        by = "in the table's order"
    orders = {by: order, "by rank": wins.ranking}
    return [lans_figures.p_matrix(wins, variants, model, places, name, at.holm) for name, places in orders.items()]


def main_charts_of(results: Results) -> Sequence[Figure | Sheet]:
    analysis = results.analysis
    first, *others = question_figures.main_charts(analysis)
    if outcomes := outcome_charts(results, results.shown):
        is_plain = analysis.setting.question.first_chart is FirstChart.SCORES
        return [*outcomes, *others] if is_plain else [first, *outcomes, *others]
    if not _has_own_scores(results) and analysis.setting.question.first_chart is FirstChart.SCORES:
        first = score_figures.preferences(analysis, results.shown.evidence.pairs)
        if results.needs_deciding and not analysis.setting.by:
            others = []  # the difference from a draw is the same picture again
    elif not _has_own_scores(results):
        caption = f"Each is judged against {analysis.baseline}, so 50% is a draw. {TIES} {first.caption}"
        first = replace(first, caption=caption)
    if results.shown.people:
        first = replace(first, caption=f"By {results.shown.grader} alone. {first.caption}")
    return [*conversation_figures.still_standing(results.shown), first, *others]


def _has_own_scores(results: Results) -> bool:
    """A preference has not: its baseline stands at a half by definition, which would mislead most analyses."""
    return not (results.shown.rated and results.shown.rated.measure.against_baseline)


def _compares(results: Results) -> bool:
    return bool(results.analysis.comparisons) and _has_own_scores(results)


def _has_shares(results: Results) -> bool:
    return results.analysis.scale.percent and _has_own_scores(results)


def _has_labels(results: Results) -> bool:
    return "target" in results.trials and _has_own_scores(results) and not results.analysis.scale.is_stated


def _is_a_check(results: Results) -> bool:
    return bool(results.shown.rated and isinstance(results.shown.rated.measure, Check))


def _has_partner(results: Results) -> bool:
    return bool(results.plan and results.plan.partner)


def _may_depend_on_politeness(results: Results) -> bool:
    """An owner is offered this only where tone is the subject."""
    analysis = results.analysis
    if analysis.setting.is_an_owners and not are_tones(analysis.variants):
        return False
    return bool(results.run) and _has_own_scores(results) and not _has_partner(results)


def _is_judged(results: Results) -> bool:
    return bool(results.shown.rated and results.shown.rated.judge)


MAIN_CHARTS = Section(lambda at: main_charts_of(at.results))
WORDINGS = Section(
    lambda at: [question_figures.wording_table(at.results.analysis, at.model, at.results.plan)],
    lambda results: bool(results.analysis.wordings),
    one_model=True,
)
BY_COLUMN = Section(_by_column, lambda results: bool(results.breakdown_columns), one_model=True, has_column=True)
BY_TURN = Section(_by_turn, lambda results: results.has_scores_by_turn, one_model=True)
DISTRIBUTION = Section(_distribution, lambda results: not results.analysis.scale.percent, one_model=True)
OUTCOMES = Section(_outcomes, _is_a_check, one_model=True)
CONFUSION = Section(_confusion, _has_labels, one_model=True)
POLITENESS = Section(
    _politeness,
    _may_depend_on_politeness,
    one_model=True,
    fold="Do politer prompts score higher?",
    about="Every prompt that was sent gets a politeness score, which may take half a minute.",
)
TONES = Section(_tones_as_read, _compares_tones)
PARTNER = Section(lambda at: [conversation_figures.partner_tones(at.results)], _has_partner)
PEOPLE = Section(_people, lambda results: bool(results.shown.people or results.shown.raters))
LENGTH = Section(_length, lambda results: _is_judged(results) and _compares(results))
JUDGES = Section(_judges, lambda results: bool(results.plan and len(results.plan.judges) > 1))
AVERAGES = Section(_averages, lambda results: results.run is not None)
TABLES = Section(_tables)
WIN_RATES = Section(
    _win_rates,
    _compares,
    one_model=True,
    fold="How often does each beat each other?",
    about="Win rates and a ranking, as in Lans's thesis on politeness.",
)
P_VALUES = Section(
    _p_values,
    _compares,
    one_model=True,
    has_holm=True,
    fold="Which pairs differ?",
    about=f"A p-value for every pair, as in Lans's thesis. {_BY_LUCK}",
)
PERMUTATIONS = Section(
    _permutations,
    _compares,
    one_model=True,
    fold="Could chance alone differ as much?",
    about="Two permutation tests, as in Lans's thesis. Where they and the Finding differ, go by the Finding.",
)
RAKOVAN = Section(
    lambda at: [score_sheets.rakovan_table(at.results.analysis)],
    _has_shares,
    fold="Do the intervals overlap?",
    about="A simpler test, as in Rakovan's thesis on prompts. Where it and the Finding differ, go by the Finding.",
)
