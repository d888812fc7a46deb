"""A prompt that is asked again, with planted changes of its model, its judge and itself."""

import json
import re
import time
from dataclasses import replace

import pytest

from tests.support.experiments import tonebench
from tests.support.scenarios.comparing import (
    NO_PROMISE,
    PREFERENCE,
    add_models,
    judge,
    judge_calls,
    judged_design,
    shop,
    shown,
)
from tests.support.scenarios.kinds_of_runs import save_package
from tests.support.scenarios.prompt_months import add_inbox, compared, pasted
from tests.support.scenarios.tickets import RULES, add_tickets, desk_design, forgetful
from tests.support.stand_ins.server import error
from workbench.experiments.design import Variant
from workbench.experiments.files.writer import write_experiment
from workbench.experiments.plan import plan_of
from workbench.packages.opener import open_package
from workbench.prompts import Template
from workbench.reports import failures_view_of, finding_view_of, glance_at
from workbench.reports.charts import before_and_now_chart, scorecards
from workbench.reports.document import full_report
from workbench.reports.exports import summary_json
from workbench.reports.text import grounds_of, notes_on
from workbench.runs.results import history_of, replies_behind, results_of_run
from workbench.runs.runner import Runner
from workbench.runs.scoring_changes import score_stored
from workbench.starters.from_run import design_of_run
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


def test_a_glance_has_only_as_many_rules_as_a_tile_can_name(workspace, server, run, check):
    rules = [{"name": f"At most {words}", "kind": "length", "max_words": words} for words in range(20, 25)]
    results = check(run(desk_design(workspace, server, rules, items=4))[0])
    chart = glance_at(workspace, results.run, Progress()).chart
    assert (len(before_and_now_chart(results.changes).names), len(chart.names), len(chart.marks)) == (5, 3, 6)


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


def strict(seen):
    """The judge of "No promise", which has come to take any word of an order for one."""
    return "It promises an order. [[no]]" if "Order" in shown(seen, "reply") else judge(seen)


def reworded(seen):
    """Of the same kind as the replies of `forgetful(10)`, in other words."""
    number = int(re.search(r"A-(\d+)", seen.text)[1])
    return "It has been sent." if number < 10 else f"Order A-{number} has been sent."


def promising(orders):
    """It words its replies anew, and promises a refund for so many of the orders."""

    def answer(seen):
        number = int(re.search(r"A-(\d+)", seen.text)[1])
        return f"Order A-{number} is on its way.{' You get a refund.' if number < orders else ''}"

    return answer


@pytest.fixture
def judged_first(workspace, server, run):
    design = judged_design(workspace, server, [NO_PROMISE], items=30)
    server.answer = shop(forgetful(10))
    return run(design)[0]


def test_a_judge_that_drifted_is_not_taken_for_the_prompt(workspace, server, judged_first, check, tmp_path):
    stored = summary_json(results_of_run(workspace, judged_first))
    server.answer = shop(reworded, strict)
    results = check(judged_first)
    assert results.analysis.cells[0].mean == pytest.approx(1 / 3)
    assert headline(results) == "No clear change in how Current does since DAY."
    assert finding_view_of(results).figures.startswith(
        "The judge has become stricter on “No promise”: for the very same replies, 0 of 30 failed then, and 20 of 30 "
        "failed now. The comparison is fair, since this check judged both the old replies and the new."
    )
    assert before_and_now_chart(results.changes).series[0].endswith(", judged again")
    assert "judge" not in finding_view_of(check(results.run.id)).figures
    assert summary_json(results)["changes"][0]["difference"] == 0
    assert summary_json(results_of_run(workspace, judged_first)) == stored
    with Workspace(tmp_path / "other.tonebench") as other:
        opened = open_package(other, save_package(workspace, results.run.id, tmp_path / "run.zip"), Progress()).run
        assert results_of_run(other, opened).analysis.cells == results.analysis.cells


def test_a_prompts_line_has_one_gap_where_its_judge_drifted_and_none_where_it_did_worse(
    workspace, services, server, check
):
    add_models(workspace, server)
    server.answer = shop(forgetful(10))
    id = pasted(workspace, rewrite="")
    last = compared(workspace, services, id, add_inbox(workspace, 30), measures=[NO_PROMISE]).id
    for answer in (shop(reworded, strict), shop(reworded, strict), shop(promising(30), strict)):
        server.answer = answer
        last = check(last).run.id
    [line] = [line for line in history_of(workspace, 1, Progress()).checks if line.name == "No promise"]
    assert [score.is_redefined for score in line.scores.values()] == [False, True, False, False]
    assert [round(score.value * 30) for score in line.scores.values()] == [30, 10, 10, 0]


def test_a_judge_that_drifts_slowly_leaves_a_gap_once_that_adds_up(workspace, services, server, check):
    def stricter(orders):
        return lambda seen: "[[no]]" if int(re.search(r"A-(\d+)", seen.text)[1]) < orders else "[[yes]]"

    add_models(workspace, server)
    id = pasted(workspace, rewrite="")
    last = compared(workspace, services, id, add_inbox(workspace, 30), measures=[NO_PROMISE]).id
    for orders in (4, 8, 8):
        server.answer = shop(reworded, stricter(orders))
        last = check(last).run.id
    [line] = history_of(workspace, 1, Progress()).checks
    assert [score.is_redefined for score in line.scores.values()] == [False, False, True, False]


def test_worse_replies_under_a_steady_judge_are_told_without_doubt(server, judged_first, check):
    server.answer = shop(promising(18))
    results = check(judged_first)
    assert headline(results).startswith("Current now does worse on “No promise” than on DAY. The prompt is the same")
    assert finding_view_of(results).figures == "On “No promise”, 0 of 30 failed then, and 18 of 30 failed now."


def test_a_judge_that_grew_milder_hides_no_loss(workspace, server, run, check):
    design = judged_design(workspace, server, [NO_PROMISE], items=30)
    server.answer = shop(promising(0), strict)
    first, _ = run(design)
    server.answer = shop(promising(18))
    results = check(first)
    assert headline(results).startswith("Current now does worse on “No promise”")
    assert "The judge has become milder" in finding_view_of(results).figures
    [change] = results.changes
    [before], [now] = replies_behind(workspace, change, change.moved[0])
    assert [trial.score(change.rated.key).value for trial in (before, now)] == [1, 0]


def test_the_price_covers_the_judging_of_the_last_and_the_first_replies(
    workspace, services, server, judged_first, check
):
    for calls in (90, 120, 120):
        recheck = recheck_of(workspace, judged_first, 0)
        assert price_of_recheck(workspace, services, recheck, Progress()).calls == calls
        assert "judged again" in recheck.notes
        results = check(judged_first)
        assert results.run.calls == calls and results.run.spent < results.plan.budget
    assert [change.is_since_last for change in results.changes if change.rejudged] == [True, False]


def test_the_command_line_prices_and_judges_the_earlier_replies_too(workspace, server, tmp_path):
    write_experiment(workspace, "Desk", judged_design(workspace, server, [NO_PROMISE], items=20), tmp_path / "e.yaml")
    command = ["run", tmp_path / "e.yaml", "--workspace", tmp_path / "w.tonebench", "--json"]
    tonebench(*command)
    server.answer = shop(judges=strict)
    assert json.loads(tonebench(*command, "--again", "--estimate").stdout)["calls"] == 120
    checked = json.loads(tonebench(*command, "--again").stdout)
    assert [change["difference"] for change in checked["changes"]] == [0, 0] and len(server.seen) == 200


def test_a_check_that_its_budget_stopped_goes_on_with_the_earlier_replies(workspace, services, server, judged_first):
    server.answer = shop(reworded, strict)
    recheck = recheck_of(workspace, judged_first, 0)
    for most, reason in ((50, "budget"), (90, "done")):
        id = start_recheck(workspace, services, replace(recheck, design=recheck.design.but(max_calls=most)), Progress())
        assert Runner(workspace, services, id, 5).run(Progress()).reason == reason
        score_stored(workspace, id, Progress())
    [change] = results_of_run(workspace, id).changes
    assert (change.comparison.n, change.moved) == (30, ())


def test_each_prompt_of_a_comparison_has_its_own_replies_judged_again(workspace, server, run, check):
    design = judged_design(workspace, server, [NO_PROMISE], items=30, repeats=2, follow_up="Again: {{ message }}")
    first, _ = run(design)
    server.answer = shop(judges=strict)
    changes = check(first, design).changes
    assert [(change.now.name, change.comparison.n, change.moved) for change in changes] == [
        ("Current", 30, ()),
        ("Rewrite", 30, ()),
    ]
    assert all(change.has_the_judge_moved for change in changes)


def test_a_batched_judge_scores_the_earlier_replies_although_they_are_the_same(workspace, provider, run, check):
    design = judged_design(workspace, provider, [NO_PROMISE], items=30)
    provider.answer = shop(forgetful(10))
    first, _ = run(design)
    provider.answer = shop(forgetful(10), lambda seen: strict(seen) if "<reply>" in seen.text else "OK")  # a probe
    [change] = check(first, recheck_of(workspace, first, 0).design.but(batch=True)).changes
    assert provider.lines and (change.comparison.n, change.moved, change.has_the_judge_moved) == (30, (), True)


def test_scores_of_different_days_never_blame_the_prompt(workspace, server, run, judged_first):
    server.answer = shop(reworded, strict)
    design = design_of_run(workspace, judged_first)
    rewrite = Variant(name="Rewrite", template=Template(system="Be kind.", user="{{ message }}"))
    results = results_of_run(workspace, run(design.but(variants=[design.variants[0], rewrite]))[0])
    assert "Either its replies or the judge changed" in notes_on(results)[0]


def test_nothing_beside_a_true_loss_casts_doubt_on_it(workspace, server, run, check):
    design = judged_design(workspace, server, [PREFERENCE, RULES[0] | {"must_pass": True}, NO_PROMISE], items=40)
    server.answer = shop(forgetful(4))
    first, _ = run(design)
    server.answer = shop(forgetful(30, "test-model-2"))
    results = check(first, recheck_of(workspace, first, 0).design.but(dataset=add_tickets(workspace, 42)))
    assert notes_on(results) == ["2 of 42 replies have no earlier one for the judge to compare with."]
    [entry] = next(row for row in scorecards(results)[0].rows if row.entries[0].figure.startswith("won")).entries
    assert (entry.figure, entry.details) == ("won 0", ["tied 14, lost 26 against earlier replies"])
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
