"""What a reviewer looks for: hypotheses with their tests, the sample's size, the check of the tones, and the plan."""

import io
import re
import zipfile
import zlib
from dataclasses import replace

import docx
import numpy as np
import pytest
from scipy import stats

from tests.support.claims import evidence_of, results_of
from tests.support.documents import page_of
from tests.support.scenarios.kinds_of_runs import KINDS, MATERIAL, crossed, named, save_package, sums
from tests.support.simulations.trials import paired, trials_of
from workbench.analysis.stats.samples import ModelScores
from workbench.experiments.design import Variant
from workbench.experiments.design.registered_plan import Expectation, digest_of
from workbench.experiments.forecast.power import outlook_of_plan
from workbench.experiments.plan.freeze import make_plan
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.experiments.registration import register
from workbench.prompts import Template
from workbench.reports.document import full_report, one_page_summary, report_paper
from workbench.reports.document.paper.notation import p_value
from workbench.reports.document.paper.tables import statistic_or_test
from workbench.reports.finding_view import finding_view_of
from workbench.reports.text.method.paragraphs import method_paragraphs
from workbench.reports.text.method.sample_size import planned_size, size_justification
from workbench.reports.text.planning.adherence import adherence_of
from workbench.reports.text.planning.predictions import offered_tests
from workbench.runs.results import check_tones, results_of_run
from workbench.runs.results.pilots import earlier_disagreement, observed_disagreement
from workbench.system.progress import Progress

HIGHER, LOWER, DIFFERS = Expectation.HIGHER, Expectation.LOWER, Expectation.DIFFERS


def answering(chance):
    """A model that is right as often as `chance` says for its name and the prompt's first line."""

    def answer(seen):
        text = seen.text
        numbers = re.search(r"(\d+) \+ (\d+)", text)
        right = re.search(rf"^([A-D]): {int(numbers[1]) + int(numbers[2])}$", text, re.MULTILINE)[1]
        is_right = zlib.crc32(numbers[0].encode()) % 100 < chance(seen.body["model"], text.partition("\n")[0])
        return right if is_right else "ABCD"["ABCD".index(right) - 1]

    return answer


def with_hypotheses(workspace, design, *expected, free_text=""):
    """Each is the start of a test's title, what is expected of it, and perhaps a model."""
    plan = make_plan(design, usable_items_of(workspace, design, Progress()))
    tests = offered_tests(plan, plan.main)
    tied = [
        next(test for test in tests if test.title.startswith(title)).hypothesis("", *rest) for title, *rest in expected
    ]
    size = planned_size(plan, outlook_of_plan(plan, 0.2, sequential=False))
    return design.but(registration=register(workspace, plan, free_text, tied=tied, sample_size=size))


def verdicts(adherence):
    return [re.search(r"\) (?:was|is so far) ([a-z, ]+[a-z])", outcome)[1] for outcome in adherence.outcomes]


@pytest.fixture
def three(workspace, server):
    design = sums(workspace, server, named("Plain", "Please", "Same"))
    server.answer = answering(lambda _, line: 95 if line == "Please." else 45)
    return design


def test_a_hypothesis_is_supported_only_by_its_own_test_in_its_own_direction(workspace, run, three):
    design = with_hypotheses(workspace, three, ("Please", HIGHER), ("Please", LOWER), ("Same", DIFFERS))
    results = results_of_run(workspace, run(design)[0])
    adherence = adherence_of(results)
    assert verdicts(adherence) == ["supported", "not supported, since the result went the other way", "not supported"]
    assert "The run kept to the plan. It tested every hypothesis." in adherence.verdict
    page = page_of(report_paper(workspace, results))
    assert "H1 (Accuracy is higher with “Please” than with “Plain”) was supported (Please − Plain = " in page
    other_way = with_hypotheses(workspace, three, ("Please", LOWER), ("Please", LOWER), ("Same", DIFFERS))
    assert other_way.registration.hash != design.registration.hash


def test_a_dropped_test_is_named_and_a_new_baseline_does_not_turn_a_verdict(workspace, run, three):
    design = with_hypotheses(workspace, three, ("Please", HIGHER), ("Same", HIGHER))
    adherence = adherence_of(results_of_run(workspace, run(design.but(variants=design.variants[1::-1]))[0]))
    assert verdicts(adherence) == ["supported", "not tested"] and "This result is exploratory" in adherence.outcomes[0]
    assert "H2 was not tested" in adherence.verdict and "kept to" not in adherence.verdict


def test_a_gain_that_hangs_on_unreadable_replies_supports_nothing(workspace, server, run, three):
    right = answering(lambda *_: 100)
    server.answer = lambda seen: "Hm." if re.search(r"Plain.*[13579] \+", seen.text, re.DOTALL) else right(seen)
    design = with_hypotheses(workspace, three.but(variants=three.variants[:2]), ("Please", HIGHER))
    results = results_of_run(workspace, run(design)[0])
    assert results.analysis.comparisons[0].found
    assert verdicts(adherence_of(results)) == ["not supported, since the result failed a robustness check"]


def test_free_text_keeps_its_hash_and_is_never_said_to_be_kept_to(workspace, run, three):
    design = with_hypotheses(workspace, three, free_text="An inverted U.")
    assert design.registration.hash == digest_of([[term.topic, term.digest] for term in design.registration.terms])
    adherence = adherence_of(results_of_run(workspace, run(design)[0]))
    assert "tied to no test" in adherence.verdict and "kept to" not in adherence.verdict and not adherence.outcomes


def test_a_peak_in_one_model_and_a_rise_in_another(workspace, server, run):
    design = sums(workspace, server, named("Rude", "Plain", "Please"), ("small", "large"), compare="trend")
    chances = {"small": {"Rude.": 30, "Plain.": 95, "Please.": 30}, "large": {"Rude.": 20, "Plain.": 60, "Please.": 95}}
    server.answer = answering(lambda model, line: chances[model][line])
    peak, rises = Expectation.PEAK, Expectation.RISES
    expected = [
        ("The shape", peak, "small"),
        ("The shape", rises, "large"),
        ("The shape", peak),
        ("The curves", DIFFERS),
    ]
    adherence = adherence_of(results_of_run(workspace, run(with_hypotheses(workspace, design, *expected))[0]))
    assert verdicts(adherence) == ["supported", "supported", "only partly supported", "supported"]
    assert "With large it was not supported: the levels showed a rise." in adherence.outcomes[2]


def test_factors_and_their_interaction_have_the_direction_that_their_words_give(workspace, server, run):
    design = sums(workspace, server, crossed()[:4], compare="factors")
    server.answer = answering(lambda _, line: 95 if line.startswith("please, long") else 40)
    design = with_hypotheses(workspace, design, ("The effect of tone", HIGHER), ("The interaction", HIGHER))
    adherence = adherence_of(results_of_run(workspace, run(design)[0]))
    assert verdicts(adherence) == ["supported", "supported"]
    assert "“please” over “plain” in Accuracy is higher with length “long” than with “short”" in adherence.outcomes[1]


def test_equivalence_and_a_moderator_are_supported_only_where_they_are_shown(workspace, server, run, three):
    design = three.but(compare="equivalence", smallest_difference=20)
    design = with_hypotheses(
        workspace, design, ("Same within", Expectation.WITHIN), ("Please within", Expectation.WITHIN)
    )
    assert verdicts(adherence_of(results_of_run(workspace, run(design)[0]))) == ["supported", "not supported"]
    design = with_hypotheses(workspace, KINDS["moderator"](workspace, server), ("Whether", DIFFERS))
    adherence = adherence_of(results_of_run(workspace, run(design)[0]))
    assert verdicts(adherence) == ["not supported"] and "depends on “age”" in adherence.outcomes[0]


def test_a_package_carries_the_plan_and_never_passes_off_a_changed_wording_as_planned(workspace, run, three, tmp_path):
    def plan_in(design, name):
        with zipfile.ZipFile(save_package(workspace, run(design)[0], tmp_path / name)) as package:
            assert b"plan.docx" in package.read("README.txt")
            return "\n".join(line.text for line in docx.Document(io.BytesIO(package.read("plan.docx"))).paragraphs)

    design = with_hypotheses(workspace, three, ("Please", HIGHER))
    kept = plan_in(design, "kept.zip")
    assert all(words in kept for words in (design.registration.hash, "H1: Accuracy is higher", "Same.", "80% power"))
    changed = plan_in(design.but(variants=[*design.variants[:2], *named("Other")]), "changed.zip")
    assert design.registration.hash in changed and "Other" not in changed and "departed from this plan" in changed


def test_the_sample_is_justified_by_the_plan_or_else_said_not_to_be(workspace, server, run):
    results = results_of_run(workspace, run(KINDS["rated turns"](workspace, server))[0])
    before, after = size_justification(results)
    [comparison] = results.analysis.comparisons
    reach = float(re.search(r"16 items had 80% power for a difference of ([\d.]+) points", after)[1])
    assert before == "No power analysis was saved before the launch."
    assert reach == pytest.approx(3 * comparison.difference / comparison.statistic.values[0], rel=0.1)


@pytest.mark.parametrize(
    ("polite", "outcome"),
    [
        ("Could you please help me with this? Thank you so much!", "Each level was more polite than the one before"),
        ("Answer now, you useless idiot.", "“Polite” was less polite than “Neutral”"),
    ],
)
def test_the_paper_checks_that_the_tones_differ(workspace, server, services, run, polite, outcome):
    texts = {"Neutral": "Answer this.", "Polite": polite, "Rude": "Hurry up and answer, you fool."}
    variants = [Variant(name=name, template=Template(user=text + MATERIAL)) for name, text in texts.items()]
    results = results_of_run(workspace, run(sums(workspace, server, variants, items=6))[0])
    tones = check_tones(workspace, results, services.politeness, Progress())
    assert [level.name for level in tones.levels] == ["Rude", "Neutral", "Polite"]
    assert outcome in page_of(report_paper(workspace, results, tones))
    assert "a sample of 4 of the 6 items" in page_of(report_paper(workspace, results, replace(tones, items=4)))
    steady = replace(tones, levels=[replace(level, deviation=2e-6) for level in tones.levels])
    assert "0.000002" not in page_of(report_paper(workspace, results, steady))


@pytest.mark.parametrize(
    "kind",
    ["plain", "curves of two models", "factors in families", "ladder", "stopping early", "moderator", "equivalence"],
)
def test_the_method_names_the_tests_that_the_tables_print_and_no_others(workspace, server, run, kind):
    results = results_of_run(workspace, run(KINDS[kind](workspace, server))[0])
    printed = " ".join(re.findall(r"Test: ([^.]+)\.", page_of(report_paper(workspace, results))))
    method = method_paragraphs(results)[0][-1]
    for name in (
        "McNemar",
        "paired permutation",
        "joint permutation",
        "F test",
        "betting",
        "over blocks",
        "and openings",
        "Welch",
        "score tests",
    ):
        assert (name in printed) == (name in method), name


@pytest.mark.parametrize("kind", ["families", "trend", "factors in families"])
def test_a_reader_who_looks_up_a_statistic_gets_the_p_beside_it(workspace, server, run, kind):
    results = results_of_run(workspace, run(KINDS[kind](workspace, server))[0])
    text = re.sub("<[^>]+>", "", page_of(report_paper(workspace, results)).replace("</td>", " ")).replace("\u00a0", " ")
    for test in [*results.analysis.comparisons, *results.analysis.effects]:
        if test.statistic and test.statistic.values and test.statistic.freedom:
            [value], freedom = test.statistic.values, test.statistic.freedom
            own = 2 * stats.t.sf(abs(value), *freedom) if len(freedom) == 1 else stats.f.sf(value, *freedom)
            is_its_own = p_value(own) == p_value(test.p)
            assert isinstance(statistic_or_test(test)[0], str) != is_its_own
    printed = re.findall(r"[tF]\(([\d., ]+)\) = (−?[\d.]+)(?:, p =)?\s+(\.\d{3})", text)
    for degrees, value, p in printed:
        freedom, size = [float(each) for each in degrees.split(",")], abs(float(value.replace("−", "-")))
        own = 2 * stats.t.sf(size, *freedom) if len(freedom) == 1 else stats.f.sf(size, *freedom)
        assert own == pytest.approx(float(p), abs=0.006)
    assert "Where a test is named in place of a statistic" in text


def test_the_test_over_single_items_is_named_where_its_p_counts(workspace, server, run):
    results = results_of_run(workspace, run(KINDS["families"](workspace, server))[0])
    named = [test for test in results.analysis.comparisons if statistic_or_test(test) == ("exact McNemar test",)]
    table = ModelScores(results.trials, "test-model").table
    assert named
    both = "two tests were run and the larger p-value is reported: the t test over blocks and the exact McNemar test."
    assert both in method_paragraphs(results)[0][-1]
    note = "Test: t test over blocks, or the exact McNemar test where that was run too and gave the larger"
    assert note in page_of(report_paper(workspace, results))
    for test in named:
        gaps = table[test.variant] - table[test.baseline]
        assert test.p == pytest.approx(stats.binomtest(int((gaps > 0).sum()), int((gaps != 0).sum())).pvalue)


def test_the_method_names_both_tests_although_the_second_never_gave_the_larger_p():
    scores = paired(both=20, wins=30, losses=5, neither=25)
    results = results_of(evidence_of(trials_of(scores, cluster=np.repeat(np.arange(80) // 10, 2))))
    [comparison] = results.analysis.comparisons
    assert comparison.p > stats.binomtest(30, 35).pvalue and not comparison.statistic.overruled_by
    method = method_paragraphs(results)[0][-1]
    assert "two tests were run and the larger p-value is reported: the paired permutation test by cluster" in method
    assert "and the exact McNemar test." in method and "a paired t test decided" in method


@pytest.mark.parametrize(("gain_of_large", "is_said"), [(8, True), (30, False)])
def test_a_clear_result_beside_an_unclear_one_is_not_offered_as_a_difference_between_models(
    workspace, server, run, gain_of_large, is_said
):
    design = sums(workspace, server, named("Plain", "Please"), ("small", "large"), items=60)
    gains = {"small": 30, "large": gain_of_large}
    server.answer = answering(lambda model, line: 50 + gains[model] * line.startswith("Please"))
    results = results_of_run(workspace, run(design)[0])
    view = finding_view_of(results)
    assert len(view.by_models) == 2 * is_said
    documents = [full_report(results), one_page_summary(workspace, results), report_paper(workspace, results)]
    for text in (view.headline, view.between_models, *map(page_of, documents)):
        assert ("Whether the models differ in this was not tested." in text) == is_said


def test_an_earlier_run_with_repeats_promises_what_it_had(workspace, server, run):
    design = sums(workspace, server, items=40, repeats=3)
    warm = {"temperature": 1}
    design = design.but(models=[chosen.but(model=chosen.model.model_copy(update=warm)) for chosen in design.models])
    results = results_of_run(workspace, run(design)[0])
    outlook = outlook_of_plan(results.plan, earlier_disagreement(workspace, results.plan), sequential=False)
    assert outlook.left_by_repeats < 1
    assert outlook.disagreement * outlook.left_by_repeats == pytest.approx(observed_disagreement(results.analysis))
