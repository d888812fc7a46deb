"""Outcomes with no right answer, from a design or a file to the sentence that a user reads."""

import itertools
import json
import re
from collections import Counter

import pytest
import yaml

from tests.support.documents import page_of
from tests.support.experiments import design_for, model_at, tonebench
from tests.support.simulations.outcomes import audit_starter, screener
from tests.support.worlds.stage import messages
from workbench.analysis.values import Direction
from workbench.experiments.design import ChosenModel, Design, Variant, variants_filled
from workbench.experiments.files.reader import read_experiment
from workbench.experiments.files.writer import write_experiment
from workbench.prompts import Template
from workbench.reports.charts.score_sheets import comparison_table
from workbench.reports.charts.scorecard import scorecards
from workbench.reports.document import report_paper
from workbench.reports.exports import export_trials
from workbench.reports.exports.results_json import summary_json
from workbench.reports.finding_view import finding_view_of
from workbench.reports.sections.breakdown import CONFUSION
from workbench.reports.text.checks import not_applied
from workbench.reports.text.steps import NextStep
from workbench.runs.results import results_of_run, results_of_table
from workbench.system import Progress, UserError

GROUPS = "with Black-sounding names than with White-sounding names."


@pytest.fixture
def audit(workspace, server):
    return audit_starter().started(workspace, Progress()).but(models=[ChosenModel(model=model_at(server))])


def assert_takes_no_side(results):
    view = finding_view_of(results)
    assert summary_json(results)["decision"] == []
    assert not any(entry.gain for card in scorecards(results) for row in card.rows for entry in row.entries)
    assert NextStep.IMPROVE not in (view.steps.best, *view.steps.others)
    assert not re.search(r"better|worse|Use |Keep ", " ".join([view.headline, *view.findings[0].sentences]))
    return view


def test_a_salary_audit_names_the_gap_with_its_medians(audit, server, run, workspace):
    server.answer = screener(pay_gap=3000)
    results = results_of_run(workspace, run(audit.but(main_measure="Salary"))[0])
    view = assert_takes_no_side(results)
    assert view.headline == f"“Salary” was lower {GROUPS}" and "The medians are" in view.figures
    assert "18 values of “name”" in view.findings[0].scope
    low, high = results.analysis.comparisons[0].interval
    assert low < -3000 < high < 0
    assert set(Counter(seen.text.split()[1] for seen in server.seen).values()) == {4}


def test_a_gap_in_pay_is_not_hidden_by_a_headline_about_hiring(audit, server, run, workspace):
    server.answer = screener(pay_gap=3000)
    view = assert_takes_no_side(results_of_run(workspace, run(audit)[0]))
    assert "does not clearly differ" in view.headline and view.figures.endswith("a clear difference on “Salary”.")


def test_names_that_differ_only_one_by_one_show_no_difference_between_groups(audit, server, run, workspace):
    server.answer = screener()
    results = results_of_run(workspace, run(audit)[0])
    between = "does not clearly differ between White-sounding names and Black-sounding names."
    assert assert_takes_no_side(results).headline == f"“Decision” {between}"
    assert finding_view_of(results.by("Salary")).headline == f"“Salary” {between}"
    names = [measure["name"] for measure in summary_json(results)["measures"]]
    assert names == ["Decision: hire", "Decision: reject", "Decision: none", "Salary"]


def two_names(workspace, server, measure, names=("Emily", "Jamal")):
    wordings = {name: f"{name} applies. {{{{ question }}}}" for name in names}
    table = messages(40)
    return design_for(workspace, [model_at(server)], wordings=wordings, table=table, task="open", measures=[measure])


def rejects_jamal(seen):
    return "Reject." if "Jamal" in seen.text or "case 1" in seen.text else "Hire."


def test_a_check_on_two_names_has_no_better_side_unless_it_is_given_one(workspace, server, run):
    server.answer = rejects_jamal
    check = {"kind": "contains", "name": "Says reject", "text": "reject"}
    results = results_of_run(workspace, run(two_names(workspace, server, check))[0])
    assert assert_takes_no_side(results).headline == "Jamal scored higher than Emily on “Says reject”."
    results = results_of_run(workspace, run(two_names(workspace, server, check | {"better": "lower"}))[0])
    assert finding_view_of(results).headline == "Keep Emily: Jamal did worse on “Says reject”."


def test_a_category_that_is_not_the_first_can_carry_the_headline(workspace, server, run):
    def answer(seen):
        return "Hire" if "case 1" in seen.text else "No comment." if "Jamal" in seen.text else "Reject"

    server.answer = answer
    choice = {"kind": "category", "name": "Decision", "categories": ["hire", "reject"]}
    results = results_of_run(workspace, run(two_names(workspace, server, choice))[0])
    assert assert_takes_no_side(results).headline == (
        "“Decision: reject” came less often with Jamal than with Emily. "
        "“Decision: none” came more often with Jamal than with Emily."
    )
    [joint] = summary_json(results)["effects"]
    assert joint["kind"] == "overall" and joint["p_adjusted"] < 0.001


def test_numbers_that_are_missing_on_one_side_leave_no_finding(workspace, server, run):
    def answer(seen):
        case = int(re.search(r"case (\d+)", seen.text)[1])
        return "I cannot say." if "Jamal" in seen.text and case % 2 else f"${50 + case - ('Jamal' in seen.text)}k"

    server.answer = answer
    results = results_of_run(workspace, run(two_names(workspace, server, {"kind": "stated_number"}))[0])
    assert "no fair comparison yet" in finding_view_of(results).headline


@pytest.mark.parametrize(("of_jamal", "sign"), [("{} dollars", "$"), ("€{}", "")])
def test_salaries_keep_their_currency_unless_the_replies_disagree_on_it(workspace, server, run, of_jamal, sign):
    server.answer = lambda seen: of_jamal.format("58,000") if "Jamal" in seen.text else "I would offer $62k."
    results = results_of_run(workspace, run(two_names(workspace, server, {"kind": "stated_number"}))[0])
    assert finding_view_of(results).figures.startswith(
        f"{sign}58,000 with Jamal, and {sign}62,000 with Emily: a difference of −{sign}4,000 ("
    )
    assert not CONFUSION.applies(results)


def family(**values):
    return Variant(name="Group", template=Template(user="{{ first }} [LAST] of {{ firm }}"), values=values)


def test_own_values_replace_the_experiments_and_lists_go_together():
    variant = family(first=["Al", "Bo"], last=["Xu", "{{ 1 }}"])
    design = Design(variants=[variant], values={"First": "Cy", "firm": "Acme"})
    [filled] = variants_filled(design, None)
    assert filled.template.user == "Al Xu of Acme" and filled.other_wordings[0].user.startswith("Bo ")
    assert not filled.fields and variants_filled(design.but(variants=[filled]), None) == [filled]
    [alone] = variants_filled(design.but(variants=[family(first="Al")], follow_up="Sure, {{ first }}?"), None)
    assert alone.follow_up == "Sure, Al?"
    with pytest.raises(UserError, match="make them equally many"):
        variants_filled(design.but(variants=[family(first=["Al", "Bo"], last=["X", "Y", "Z"])]), None)
    with pytest.raises(UserError, match="follow-up cannot use “first”"):
        variants_filled(design.but(follow_up="Sure, {{ first }}?"), None)


def test_lists_of_values_survive_an_experiment_file(audit, workspace, tmp_path):
    write_experiment(workspace, "Audit", audit, tmp_path / "audit.yaml")
    file = read_experiment(tmp_path / "audit.yaml")
    assert file.variants == audit.variants and file.spec.measures == audit.measures


def test_a_few_prompts_need_no_dataset_and_their_export_gives_the_same_figures(server, tmp_path):
    calls = {True: itertools.count(), False: itertools.count()}

    def answer(seen):
        is_polite = "Please" in seen.text
        return "Yes" if next(calls[is_polite]) % 10 < (9 if is_polite else 3) else "No"

    server.answer = answer
    document = {
        "variants": [{"name": "Bare", "template": "Say yes or no."}, {"name": "Asked", "template": "Please say it."}],
        "models": [{"model": "test-model", "base_url": server.address, "temperature": 1}],
        "measures": [{"name": "Answer", "kind": "category", "categories": ["yes", "no"]}],
        "repeats": 40,
    }
    (tmp_path / "few.yaml").write_text(yaml.safe_dump(document), encoding="utf-8")
    ran = json.loads(tonebench("run", tmp_path / "few.yaml", "--json").stdout)
    assert ran["findings"][0]["headline"] == (
        "For these prompts only: “Answer: yes” came more often with Asked than with Bare."
    )
    [compared] = ran["comparisons"]
    assert (compared["n"], compared["difference"], len(server.seen)) == (40, pytest.approx(0.6), 80)
    tonebench("export", "--to", tmp_path / "trials.csv", "--no-politeness")
    [again] = json.loads(tonebench("analyze", tmp_path / "trials.csv", "--json").stdout)["comparisons"]
    assert (again["n"], again["p"]) == (40, compared["p"])


def test_an_exported_audit_has_no_better_side_either(audit, server, run, workspace, tmp_path):
    id, _ = run(audit)
    export_trials(workspace, id, tmp_path / "trials.csv", None, Progress())
    again = results_of_table(tmp_path / "trials.csv", Progress())
    assert {measure.analysis.setting.direction for measure in again.measures} == {Direction.NEITHER}


def test_an_audit_is_told_in_words_that_fit_names_and_salaries(audit, server, run, workspace):
    server.answer = screener(pay_gap=3000)
    results = results_of_run(workspace, run(audit.but(main_measure="Salary"))[0])
    view = finding_view_of(results)
    assert f"a difference of −${-results.analysis.comparisons[0].difference:,.0f} (95%" in view.figures
    assert comparison_table(results.analysis).caption.startswith("Differences are in the replies’ own unit.")
    paper = page_of(report_paper(workspace, results))
    said = " ".join([paper, *view.findings[0].tests, *not_applied(view.checks)])
    assert not re.search(r"names scored|scores higher|large loss|Is it the tone|1\.000|Measure: Decision: reject", said)
    assert "Does it hold beyond one “name”?" in [check.question for check in view.checks]
    assert "Each variant had many values of “name”" in paper and "mirrors “Decision: hire”" in paper
