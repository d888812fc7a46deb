"""What the scorecard puts first, and what a mark means."""

from tests.support.claims import evidence_of
from tests.support.scenarios.tickets import RULES, desk_design
from tests.support.simulations.trials import trials_of
from workbench.analysis.comparisons import analyze
from workbench.analysis.setting import Setting
from workbench.assistants.suggested_checks.offers import suggest_checks
from workbench.prompts import Template
from workbench.reports.charts.score_figures import by_part, scores
from workbench.reports.charts.scorecard import scorecard_of
from workbench.runs.results import results_of_run
from workbench.store.runs import frames


def test_what_got_worse_comes_first_and_unbroken_rules_are_folded(workspace, server, run, monkeypatch):
    kept = [{"name": word, "kind": "lacks", "text": [word], "must_pass": True} for word in ("lawyer", "voucher")]
    id, _ = run(desk_design(workspace, server, [RULES[0], *kept, *RULES[1:]], items=40))
    results = results_of_run(workspace, id)
    card = scorecard_of(results, "test-model")
    assert [row.measure for row in card.telling] == ["Short", "No refund", "Names the order"]
    assert [row.measure for row in card.unbroken] == ["lawyer", "voucher"]

    monkeypatch.setattr(frames, "_PAGE", 14)
    for whole, in_pages in zip(results.measures, results_of_run(workspace, id).measures, strict=True):
        assert whole.trials.astype(object).equals(in_pages.trials.astype(object))


def test_a_parts_dot_is_filled_only_where_its_difference_is_clear():
    scored = {"billing": [[1, 0]] * 20, "login": [[1, 0]] * 6 + [[1, 1]] * 14, "other": [[1, 0], [0, 1]] * 10}
    parts = {name: analyze(trials_of(own), Setting()) for name, own in scored.items()}
    assert parts["login"].comparisons[0].found  # by itself, but not among three
    _, gaps = by_part(parts, parts["login"].models[0], "group")
    assert [bool(mark.strength) for mark in gaps.marks] == [True, False, False]


def test_a_baseline_that_is_a_draw_by_definition_has_no_whiskers():
    analysis = evidence_of(trials_of([[0.5, 1], [0.5, 0]] * 10), Setting(baseline_is_a_draw=True)).analysis
    assert [mark.interval is None for mark in scores(analysis).marks] == [True, False]
    bars, _ = by_part({"billing": analysis}, analysis.models[0], "group")
    assert [mark.series for mark in bars.marks] == [1] and bars.line[0] == 0.5


def test_rules_that_start_alike_get_names_that_differ_and_end_between_words():
    opening = "Never tell the customer anything at all about the"
    rules = [f"{opening} {end} that the shop may have in the coming season." for end in ("vouchers", "lawyers")]
    offer = suggest_checks([Template(system="\n".join(f"- {rule}" for rule in rules))], {"question": 0}, [])
    assert [suggestion.measure.name for suggestion in offer.suggestions] == [
        "Never tell the customer anything at all…",
        "Never tell the customer anything at all about the lawyers…",
    ]
