"""The exact figures, and the same results by the methods of Lans and of Rakovan."""

from workbench.analysis.analysis import Analysis
from workbench.analysis.levels import are_tones, shown_variants, tone_of
from workbench.analysis.stats.samples import ModelScores
from workbench.politeness import scores_of
from workbench.prompts import scored_wording
from workbench.reports.charts import score_sheets
from workbench.reports.charts.figures import Figure, Sheet
from workbench.reports.charts.scorecard import scorecard_sheet, scorecards
from workbench.reports.charts.studies import lans_figures
from workbench.reports.sections.section import Section, SectionInputs, compares_own_scores, has_own_scores
from workbench.runs.results import Results
from workbench.studies.lans import win_rates

_BY_LUCK = "Among so many pairs, some look significant by luck. Where this and the Finding differ, go by the Finding."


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


def _has_shares(results: Results) -> bool:
    return results.analysis.scale.percent and has_own_scores(results)


TABLES = Section(_tables)
WIN_RATES = Section(
    _win_rates,
    compares_own_scores,
    one_model=True,
    fold="How often does each beat each other?",
    about="Win rates and a ranking, as in Lans's thesis on politeness.",
)
P_VALUES = Section(
    _p_values,
    compares_own_scores,
    one_model=True,
    has_holm=True,
    fold="Which pairs differ?",
    about=f"A p-value for every pair, as in Lans's thesis. {_BY_LUCK}",
)
PERMUTATIONS = Section(
    _permutations,
    compares_own_scores,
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
