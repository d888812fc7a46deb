"""What the line under a decision says of the rules that every reply must pass."""

from tests.support.scenarios.comparing import PREFERENCE, judged_design, shop
from tests.support.scenarios.tickets import RULES, forgetful
from workbench.reports import finding_view_of
from workbench.runs.results import results_of_run

MEASURES = [PREFERENCE, RULES[0] | {"must_pass": True}]


def test_a_rule_that_the_rewrite_mends_is_told_with_its_counts(workspace, server, run):
    design = judged_design(workspace, server, MEASURES, items=40)
    server.answer = shop(lambda seen: forgetful(0 if "warm" in seen.body["messages"][0]["content"] else 20)(seen))
    view = finding_view_of(results_of_run(workspace, run(design)[0]))
    assert view.headline.startswith("Use Rewrite") and "Both often" not in view.figures
    assert "Rewrite fails “Names the order” in 0 of 40 replies, and Current in 20." in view.figures


def test_a_rule_that_both_break_is_told(workspace, server, run):
    design = judged_design(workspace, server, MEASURES, items=40)
    server.answer = shop(forgetful(10))
    figures = finding_view_of(results_of_run(workspace, run(design)[0])).figures
    assert "Both often fail “Names the order”: Current in 10 of 40 replies, and Rewrite in 10 of 40 replies." in figures
