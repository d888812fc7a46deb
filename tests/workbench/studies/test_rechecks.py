"""A prompt that is asked again, with planted changes of its model, its judge and itself."""

import re
import time
from dataclasses import replace

import pytest

from tests.support.scenarios.comparing import NO_PROMISE, PREFERENCE, judge, judge_calls, judged_design, shop
from tests.support.scenarios.kinds_of_runs import save_package
from tests.support.scenarios.tickets import RULES, add_tickets, desk_design, forgetful
from tests.support.stand_ins.server import completion, error
from workbench.experiments.design import Variant
from workbench.experiments.plan import plan_of
from workbench.packages.opener import open_package
from workbench.prompts import Template
from workbench.reports import failures_view_of, finding_view_of
from workbench.reports.charts import before_and_now_chart
from workbench.reports.document import full_report
from workbench.reports.exports import summary_json
from workbench.reports.text import grounds_of, notes_on
from workbench.runs.results import replies_behind, results_of_run
from workbench.runs.runner import Runner
from workbench.store import Workspace
from workbench.studies.failures import kinds_of_failure
from workbench.studies.rechecks import Recheck, price_of_recheck, recheck_of, start_recheck
from workbench.system.progress import Progress


@pytest.fixture
def check(workspace, services):
    def go(run, design=None):
        recheck = Recheck(run, "Current", design) if design else recheck_of(workspace, run, 0)
        id = start_recheck(workspace, services, recheck, Progress())
        assert Runner(workspace, services, id, 5).run(Progress()).reason == "done"
        return results_of_run(workspace, id)

    return go


@pytest.fixture
def first(workspace, server, run):
    design = desk_design(workspace, server, items=40)
    server.answer = forgetful(4)
    return run(design)[0]


def headline(results):
    return re.sub(r"\d+ \w{3} \d{4}(, \d\d:\d\d)?", "DAY", finding_view_of(results).headline)


def test_a_steady_prompt_is_asked_afresh_and_says_what_could_hide(workspace, server, first, check):
    results = check(first)
    assert len(server.seen) == 120 and results.name == "Current, checked again" and results.plan.try_number == 1
    assert headline(results) == "No clear change in how Current does since DAY."
    assert "a loss of up to 8.8 points" in finding_view_of(results).figures


def test_a_loss_is_told_with_its_check_its_model_and_its_replies(workspace, server, first, check):
    server.answer = forgetful(20, "test-model-2")
    results = check(first)
    assert headline(results) == (
        "Current now does worse on “Names the order” than on DAY. "
        "The prompt is the same, but the model changed (from test-model to test-model-2)."
    )
    assert "4 of 40 failed then, and 20 of 40 failed now" in finding_view_of(results).figures
    [entry] = summary_json(results)["changes"]
    assert (entry["variant"], entry["n"], entry["difference"], entry["earlier_run"]) == ("Current", 40, -0.4, first)
    change = results.changes[before_and_now_chart(results.changes).marks[0].leads_to]
    [before], [now] = replies_behind(workspace, change, change.moved[0])
    assert before.item == now.item and "Order" in before.response and "Order" not in now.response
    report = str(full_report(results, workspace).blocks)
    assert "now does worse" in report and "Before and now" in report


def test_a_run_from_a_package_can_be_checked_again(workspace, services, server, first, tmp_path):
    package = save_package(workspace, first, tmp_path / "run.zip")
    server.answer = forgetful(20)
    with Workspace(tmp_path / "other.tonebench") as other:
        opened = open_package(other, package, Progress()).run
        recheck = recheck_of(other, opened, 0)
        recheck = replace(recheck, design=recheck.design.but(models=recheck_of(workspace, first, 0).design.models))
        id = start_recheck(other, services, recheck, Progress())
        Runner(other, services, id, 5).run(Progress())
        assert "4 of 40 failed then, and 20 of 40 failed now" in finding_view_of(results_of_run(other, id)).figures


def test_a_slow_decline_is_seen_against_the_first_run(server, first, check):
    for forgets in (9, 14):
        server.answer = forgetful(forgets)
        check(first)
    server.answer = forgetful(19)
    results = check(first)
    assert headline(results).startswith("Current now does worse on “Names the order”")
    assert "by degrees" in finding_view_of(results).figures
    assert summary_json(results)["changes"][0]["p_adjusted"] > 0.05
    assert summary_json(results)["changes_since_first"][0]["earlier_run"] == first


def test_checks_of_over_a_year_ago_cost_nothing(workspace, server, first, check):
    server.answer = forgetful(14)
    soon = [check(first).changes for _ in range(3)][-1]
    with workspace.connection.writing() as db:
        db.execute("UPDATE runs SET created = ?", [time.time() - 400 * 86_400])
    later = check(first).changes
    assert later[1].comparison.p_adjusted == pytest.approx(soon[1].comparison.p_adjusted / 3)


def test_neither_is_blamed_when_both_prompt_and_model_changed(workspace, server, first, check):
    server.answer = forgetful(20, "test-model-2")
    edited = Variant(name="Current", template=Template(system="Be curt.", user="{{ message }}"))
    results = check(first, recheck_of(workspace, first, 0).design.but(variants=[edited]))
    assert "Both the prompt and the model changed" in headline(results) and "either may be why" in headline(results)


def test_only_shared_inputs_and_checks_are_compared(workspace, server, first, check):
    renamed = [RULES[0] | {"name": "Order"}, {"name": "Tiny", "kind": "length", "max_words": 2}]
    design = recheck_of(workspace, first, 0).design.but(dataset=add_tickets(workspace, 70), measures=renamed)
    [change] = check(first, design).changes
    assert (change.rated.name, change.comparison.n, change.moved) == ("Order", 40, ())


def test_failed_calls_are_no_good_news(server, first, check):
    server.answer = lambda seen: error(400, "Too long.") if re.search(r"A-1\d\.", seen.text) else forgetful(4)(seen)
    results = check(first)
    assert headline(results).startswith("No verdict yet") and "10 of 40 inputs" in finding_view_of(results).figures


def test_a_judge_that_fails_throughout_is_no_good_news(workspace, server, run, check):
    first, _ = run(judged_design(workspace, server, [RULES[0], NO_PROMISE], items=12))
    server.answer = shop(judges=lambda seen: "I cannot say.")
    results = check(first)
    assert headline(results).startswith("No verdict yet") and "“No promise” has no score for 12 of 12" in str(
        summary_json(results)["findings"]
    )
    assert before_and_now_chart(results.changes).names == ["Names the order"]


def test_a_new_comparison_tells_of_its_baselines_loss_and_a_reused_reply_is_no_news(workspace, server, run):
    design = desk_design(workspace, server, items=40)
    server.answer = forgetful(4)
    run(design)
    assert not results_of_run(workspace, run(design.but(measures=RULES[:1]))[0]).changes
    server.answer = forgetful(20)
    rewrite = Variant(name="Rewrite", template=Template(system="Be kind.", user="{{ message }}"))
    results = results_of_run(workspace, run(design.but(variants=[design.variants[0], rewrite]))[0])
    assert notes_on(results)[0].startswith("Current now does worse on “Names the order”")
    assert "Rewrite" not in notes_on(results)[0] and "now does worse" not in headline(results)


def test_a_judge_compares_the_new_replies_with_the_first_ones(workspace, services, server, run, check):
    design = judged_design(workspace, server, [PREFERENCE], items=40)
    server.answer = shop(forgetful(4))
    first, _ = run(design)
    assert price_of_recheck(workspace, services, recheck_of(workspace, first, 0), Progress()).calls == 120
    server.answer = shop(forgetful(20))
    results = check(first)
    assert headline(results).startswith("Current now does worse on “Better reply”")
    assert (
        "old reply for 16 of 40 inputs, and the new one for 0" in finding_view_of(results).figures
        and len(judge_calls(server)) == 32
    )
    assert results.plan.proposal.dollars == results.plan.budget > results.run.spent > 0
    assert plan_of(check(results.run.id).run).against.run == first


@pytest.mark.parametrize(
    ("ending", "served", "said"),
    [("", "judge", "it is the judge that changed"), (" Bye.", "judge-2", "the judge or what it is told changed too")],
)
def test_a_judge_that_drifted_is_not_taken_for_the_model(workspace, server, run, check, ending, served, said):
    design = judged_design(workspace, server, [NO_PROMISE], items=30)
    server.answer = shop(forgetful(30), lambda seen: completion(judge(seen), "judge"))
    first, _ = run(design)
    server.answer = shop(forgetful(30, ending=ending), lambda seen: completion("[[no]]", served))
    assert said in headline(check(first))


def test_nothing_beside_a_true_loss_casts_doubt_on_it(workspace, server, run, check):
    design = judged_design(workspace, server, [PREFERENCE, RULES[0] | {"must_pass": True}, NO_PROMISE], items=40)
    server.answer = shop(forgetful(4))
    first, _ = run(design)
    server.answer = shop(forgetful(30, "test-model-2"))
    results = check(first, recheck_of(workspace, first, 0).design.but(dataset=add_tickets(workspace, 42)))
    assert notes_on(results) == ["2 of 42 replies have no earlier one for the judge to compare with."]
    assert not any("ceiling" in note for note in notes_on(replace(results, shown=results.measures[2])))
    grounds = " ".join(grounds_of(results))
    assert grounds.startswith("For 40 of 42 inputs, the new reply is set against") and "wording" not in grounds
    assert "36 of 40 passed" in [mark.text for mark in before_and_now_chart(results.changes).marks]
    for change in results.changes:
        assert not any(rated.measure.against_baseline for rated in change.measures_to_show(change.before))
        assert change.rated in change.measures_to_show(change.now)


def test_a_rule_that_was_never_kept_is_still_doubted(workspace, server, run, check):
    design = desk_design(workspace, server, [RULES[2], RULES[0] | {"must_pass": True}], items=12)
    server.answer = forgetful(10)
    assert "Most replies fail this rule. Read a few" in " ".join(notes_on(check(run(design)[0])))


def test_replies_that_lose_to_the_earlier_ones_are_among_the_failures(workspace, server, run, check):
    design = judged_design(workspace, server, [PREFERENCE], items=20)
    server.answer = shop(forgetful(4))
    first, _ = run(design)
    server.answer = shop(forgetful(14))
    results = check(first)
    view = failures_view_of(workspace, results, kinds_of_failure(workspace, results, Progress()))
    assert [kind.counts for kind in view.kinds] == ["Current: 10 of 20"]
