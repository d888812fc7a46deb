"""The sections that show where the variants differ."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.challenges.harm import HarmedGroup
from workbench.analysis.item_parts import ItemPart, holds_numbers, parts_of, values_in
from workbench.analysis.levels import are_tones, shown_variants
from workbench.analysis.second_views import breakdowns
from workbench.grading import Check
from workbench.politeness.choice import FIRST_SCORER
from workbench.reports.charts import detail_figures, question_figures, score_figures
from workbench.reports.charts.figures import Figure
from workbench.reports.sections.section import Section, SectionInputs, has_own_scores, has_partner
from workbench.runs.results import Results
from workbench.runs.results.loading import prompt_facts
from workbench.runs.results.prompt_politeness import score_prompts

_MOST_PROMPTS_SCORED = 3000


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


def _has_labels(results: Results) -> bool:
    return "target" in results.trials and has_own_scores(results) and not results.analysis.scale.is_stated


def _is_a_check(results: Results) -> bool:
    return bool(results.shown.rated and isinstance(results.shown.rated.measure, Check))


def _may_depend_on_politeness(results: Results) -> bool:
    """An owner is offered this only where tone is the subject."""
    analysis = results.analysis
    if analysis.setting.is_an_owners and not are_tones(analysis.variants):
        return False
    return bool(results.run) and has_own_scores(results) and not has_partner(results)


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
