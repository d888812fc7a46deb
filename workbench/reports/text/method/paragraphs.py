"""The methods paragraph of a report, which describes only what was in fact done."""

from workbench import __version__
from workbench.analysis.analysis import Analysis
from workbench.experiments.design import is_no_data
from workbench.experiments.plan import Plan
from workbench.grading import Measure
from workbench.grading.judged import Judged
from workbench.providers import Model
from workbench.reports.model_words import settings_in_words
from workbench.reports.text.method.conversations import conversation_method
from workbench.reports.text.method.materials import also_judged, materials_in_words, translations_in_words
from workbench.reports.text.outcomes import outcome_methods
from workbench.reports.text.planning.afterwards import asked_afterwards
from workbench.reports.text.questions import question_words
from workbench.reports.text.replication import POOLING_METHOD
from workbench.reports.text.studies.people import people_methods
from workbench.runs.results import MeasureResults, Results
from workbench.system.text.phrases import count, listing

_WORKS = {
    "Angelopoulos": "Angelopoulos, A. N., Duchi, J. C., & Zrnic, T. (2023). PPI++: Efficient prediction-powered "
    "inference. arXiv:2311.01453.",
    "Clark": "Clark, H. H. (1973). The language-as-fixed-effect fallacy: A critique of language statistics in "
    "psychological research. Journal of Verbal Learning and Verbal Behavior, 12(4), 335–359.",
    "Holm": "Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of "
    "Statistics, 6(2), 65–70.",
    "Krippendorff": "Krippendorff, K. (2004). Content analysis: An introduction to its methodology (2nd ed.). Sage.",
    "Lakens": "Lakens, D. (2017). Equivalence tests: A practical primer for t tests, correlations, and meta-analyses. "
    "Social Psychological and Personality Science, 8(4), 355–362.",
    "McNemar": "McNemar, Q. (1947). Note on the sampling error of the difference between correlated proportions or "
    "percentages. Psychometrika, 12(2), 153–157.",
    "Miller": "Miller, E. (2024). Adding error bars to evals: A statistical approach to language model evaluations. "
    "arXiv:2411.00640.",
    "Tango": "Tango, T. (1998). Equivalence test and confidence interval for the difference in proportions for the "
    "paired-sample design. Statistics in Medicine, 17(8), 891–908.",
    "Waudby-Smith": "Waudby-Smith, I., & Ramdas, A. (2020). Estimating means of bounded random variables by betting. "
    "arXiv:2010.09686.",
    "Welch": "Welch, B. L. (1951). On the comparison of several mean values: An alternative approach. Biometrika, "
    "38(3), 330–336.",
    "Wilson": "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. Journal of "
    "the American Statistical Association, 22(158), 209–212.",
}


def methods_of(results: Results) -> tuple[str, list[str]]:
    """The paragraph, and the works that it cites."""
    paragraphs, cited = method_paragraphs(results)
    return " ".join(paragraphs), cited


def method_paragraphs(results: Results) -> tuple[list[str], list[str]]:
    """That of the design, if the results are a run's, and that of the analysis; and the works that they cite."""
    results = results.by(None)
    by_people = [sentence for measure in results.measures for sentence in people_methods(measure)]
    statistics = " ".join([*_statistics(results), *dict.fromkeys(by_people)])
    if results.circumstances.runs:
        statistics += f" {POOLING_METHOD}"
    statistics = f"{asked_afterwards(results)} {statistics}".lstrip()
    design = [_design(results, results.plan)] if results.plan else []
    closing = f"The analysis was made with Tonebench {__version__}."
    cited = [work for name, work in _WORKS.items() if f"({name}" in statistics]
    return [*design, f"{statistics} {closing}"], cited


def _design(results: Results, plan: Plan) -> str:
    models = listing(_model(results, model) for model in plan.models)
    times = "once" if plan.repeats == 1 else f"{plan.repeats} times"
    kind = "variant" if results.analysis.wordings else "wording"
    said = [
        f"{_sample(results, plan)} were put to {models}, {times} in each of {count(len(plan.asked_variants), kind)}, "
        "in an order shuffled within each item."
    ]
    said += materials_in_words(plan) + translations_in_words(plan)
    if plan.blocks > 1:
        said.append(
            f"The items were dealt at random into {plan.blocks} blocks, and each block got its own wording of each "
            "variant that had several."
        )
    said += conversation_method(plan)
    if plan.source.written_by:
        said.append(f"The items were model-written, by {plan.source.written_by}.")
    if plan.stop_early:
        said.append("Each model stopped once its result was clear, if it became so.")
    if results.provisional:
        said.append("The run was not finished.")
    if plan.temperatures:
        by_group = listing(f"{value:g} for {group}" for group, value in plan.temperatures.items())
        said.append(f"The temperature was instead {by_group}.")
    for measure in results.measures:
        said += _scoring(results, plan, measure)
    said.append("Calls that brought no reply were left out.")
    return " ".join(said)


def _sample(results: Results, plan: Plan) -> str:
    if is_no_data(plan.source.roles):
        return "There was no dataset: the prompts"
    chosen = "All" if plan.items == plan.source.usable else "A random sample of"
    strata = f", stratified by {plan.sample.stratify}" if plan.sample.stratify else ""
    which = ""
    if plan.source.ladders:
        which = " that had a ladder"
    elif plan.source.skipped:
        which = " that were usable"
    sample = f"{chosen} {count(plan.items, 'item')} of {plan.source.name}{which} (seed {plan.sample.seed}{strata})"
    if results.items_asked < plan.items:
        sample += f" were set out in a random order, and the first {count(results.items_asked, 'item')}"
    return sample


def _scoring(results: Results, plan: Plan, measure: MeasureResults) -> list[str]:
    rated = measure.rated
    assert rated
    shares = results.shares_with(measure)
    if shares and measure is not shares[0]:
        return []
    name = rated.source.name if shares else rated.name
    role = "The main measure" if measure is results.measures[0] else "The measure"
    rater = "people" if rated.measure.by_people else "a fixed rule"
    if rated.judge:
        rater = _model(results, rated.judge)
    meaning = rated.source.meaning
    said = [f"{role} “{name}” was scored by {rater}: {meaning[0].lower()}{meaning[1:]}"]
    if rated.judge and plan.partner:
        said.append(
            "The judge read the whole conversation, with the user's messages, and no name of a variant or a model."
        )
    elif rated.judge:
        said.append(f"The judge saw only {_shown_to_judge(plan, rated.measure)} and no name of a wording or a model.")
    if name in plan.late_measures or rated.is_second_opinion:
        said.append("It was chosen after the launch.")
    if measure.counts["invalid"]:
        said.append("A reply with no readable answer counted as wrong.")
    if measure.counts["unrated"] and not rated.measure.by_people:
        said.append("Replies with no readable score were left out.")
    if corrected := int(measure.trials["corrected"].sum()):
        said.append(f"{count(corrected, 'grade was', 'grades were')} then corrected by the experimenter.")
    return said


def _shown_to_judge(plan: Plan, measure: Measure) -> str:
    if isinstance(measure, Judged):
        parts = ["the item's own text", *(f"its “{column}”" for column in measure.columns)]
        parts += (f"its “{field}”" for field in plan.briefing.fields if field not in measure.columns)
        if plan.briefing.sentences:
            parts.append("the sentences that all prompts shared")
        if measure.background.strip():
            parts.append("a background text")
        return ", ".join([*parts, *also_judged(plan), "the question", "the replies,"])
    shown = plan.shown_to_judge
    wording = "the neutral wording" if shown.ladder else f"the wording “{shown.name}”"
    return ", ".join(["the item's own text" if shown.recorded else wording, *also_judged(plan)])


def _model(results: Results, model: Model) -> str:
    return f"{model.public_name} ({settings_in_words(results, model)})"


def _dependence(analysis: Analysis, tests: set[str]) -> list[str]:
    """How clusters and families of wordings were allowed for."""
    from workbench.analysis.stats.samples import WordingPattern

    sentences = []
    if analysis.clusters:
        sentences.append(
            f"The items formed {count(analysis.clusters, 'cluster')}, so whole clusters were the units of the tests, "
            "and intervals use a cluster-robust error."
        )
    if WordingPattern.ROTATED.value in tests:
        sentences.append(
            "Wordings were treated as a sample (Clark, 1973): differences have a t test and interval over the blocks "
            "of items that shared a wording."
        )
    elif analysis.wordings:
        sentences.append(
            "Wordings were treated as a sample (Clark, 1973): the variance among a variant's wordings was added to "
            "that among the items."
        )
    if sentences:
        sentences.append("No interval was allowed to be narrower, and no p-value smaller, than that over single items.")
    return sentences


def _statistics(results: Results) -> list[str]:
    from workbench.reports.text.method.named_tests import named_tests

    analysis = results.analysis
    tests = {comparison.test for measure in results.measures for comparison in measure.analysis.comparisons}
    averaged = "repeats" if results.plan and results.plan.last_turn_only else "repeats and turns"
    sentences = [f"The item was the unit of analysis, with its {averaged} averaged first (Miller, 2024)."]
    if analysis.setting.fixed_items:
        sentences = [
            "The prompts were few and were treated as fixed, so the sampled reply was the unit of analysis, and the "
            "results are about these prompts alone. Replies were paired by their prompt and their repeat, and such "
            "a pair is what “item” means below."
        ]
    if analysis.comparisons:
        sentences += question_words(analysis).method
    sentences += named_tests([measure.analysis for measure in results.measures])
    sentences += outcome_methods(results) + _dependence(analysis, tests) + _families(results)
    if analysis.setting.sequential:
        return [
            *sentences,
            "Since the number of items depended on results, intervals and p-values come from an anytime-valid betting "
            "confidence sequence (Waudby-Smith & Ramdas, 2020), with the 5% level shared among the comparisons.",
        ]
    sentences.append(
        "Means have 95% score intervals (Wilson, 1927) where every item scored 0 or 1, and t intervals otherwise."
        if any(measure.analysis.scale.high == 1 for measure in results.measures)
        else "Means have 95% t intervals."
    )
    if analysis.wordings or analysis.clusters:
        sentences.append("They were widened where wordings or clusters differed.")
    made = sum(comparison.p is not None for comparison in analysis.comparisons)
    if made > 1:
        whose = "The secondary comparisons'" if analysis.setting.question.asks_for_effects else "The main measure's"
        sentences.append(f"{whose} p-values were corrected for {made} comparisons (Holm, 1979).")
        sentences.append("Confidence intervals were not corrected.")
    return sentences


def _families(results: Results) -> list[str]:
    """How the measures beside the main one were tested."""
    others = [measure for measure in results.measures[1:] if measure.rated and not measure.rated.is_second_opinion]
    secondary = [
        other.analysis for other in others if not other.evidence.must_pass and not other.analysis.setting.category
    ]
    sentences = []
    if secondary and secondary[0].tested_together > 1:
        correction = "" if results.analysis.setting.sequential else " (Holm, 1979)"
        sentences.append(f"The secondary measures' comparisons were corrected together{correction}.")
    if results.analysis.comparisons and any(other.evidence.must_pass for other in others):
        sentences.append(
            "Each rule that had to be kept is reported by itself, uncorrected. For the verdict they had one-sided "
            "exact tests of harm, corrected together."
        )
    return sentences
