"""The sections that show whether the tones, the judges and a simulated user can be relied on."""

import statistics

from workbench.analysis.levels import are_tones, shown_variants
from workbench.analysis.second_views import judged
from workbench.politeness import scores_of
from workbench.prompts import scored_wording
from workbench.reports.charts import conversation_figures, score_figures
from workbench.reports.charts.figures import Figure, Sheet, Value
from workbench.reports.charts.studies import tone_figures
from workbench.reports.charts.studies.people_sheets import disagreements, people_tables
from workbench.reports.sections.section import Section, SectionInputs, compares_own_scores, has_partner
from workbench.runs.results import Results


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


def _is_judged(results: Results) -> bool:
    return bool(results.shown.rated and results.shown.rated.judge)


TONES = Section(_tones_as_read, _compares_tones)
PARTNER = Section(lambda at: [conversation_figures.partner_tones(at.results)], has_partner)
PEOPLE = Section(_people, lambda results: bool(results.shown.people or results.shown.raters))
LENGTH = Section(_length, lambda results: _is_judged(results) and compares_own_scores(results))
JUDGES = Section(_judges, lambda results: bool(results.plan and len(results.plan.judges) > 1))
