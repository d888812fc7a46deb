"""A rewrite that is changed and run again."""

from functools import partial

import pytest

from tests.support.scenarios.comparing import PREFERENCE, judged_design
from tests.support.scenarios.tickets import desk_design
from workbench.experiments.design import Variant
from workbench.experiments.forecast import forecast_of
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.grading.measures.length import Words
from workbench.prompts import Template
from workbench.reports.text.notes import warnings_on
from workbench.runs.money.owed import owed_after_reuse
from workbench.runs.results import results_of_run
from workbench.runs.results.tries import since_last_try
from workbench.system.progress import Progress


def rewritten(design, text):
    rewrite = Variant(name="Rewrite", template=Template(system=text, user="{{ message }}"))
    return design.but(variants=[design.variants[0], rewrite])


def foreseen(workspace, services, design):
    usable = usable_items_of(workspace, design, Progress())
    owed = partial(owed_after_reuse, workspace, services, usable, Progress())
    return forecast_of(workspace, services.renderer, design, usable, (), owed)


def test_the_forecast_leaves_out_what_will_be_reused(workspace, services, server, run):
    design = judged_design(workspace, server, items=10)
    assert foreseen(workspace, services, design).estimate.calls == 60
    run(design)
    assert len(server.seen) == 60 and foreseen(workspace, services, design).estimate.calls == 0
    assert foreseen(workspace, services, design.but(fresh=True)).estimate.calls == 60
    assert foreseen(workspace, services, rewritten(design, "Be kind.")).estimate.calls == 60
    assert foreseen(workspace, services, rewritten(design, "Be kind.").but(reuse="any")).estimate.calls == 50


def test_the_judges_price_follows_what_the_judge_is_shown(workspace, services, server):
    def judges_cost(design):
        alone = design.but(measures=[Words()])
        return foreseen(workspace, services, design).estimate.cost - foreseen(workspace, services, alone).estimate.cost

    design = judged_design(workspace, server, [PREFERENCE], items=10)
    with_background = judged_design(workspace, server, [PREFERENCE | {"background": "tea " * 1000}], items=10)
    assert judges_cost(rewritten(design, "tea " * 1000)) == pytest.approx(judges_cost(design), rel=0.01)
    assert judges_cost(with_background) - judges_cost(design) == pytest.approx(20 * 1000 / 1e6, rel=0.01)


def test_a_second_try_asks_both_again_and_says_which_items_changed(workspace, server, run):
    design = desk_design(workspace, server)
    run(design)
    id, _ = run(rewritten(design, "Be kind."))
    results = results_of_run(workspace, id)
    changes = {each.measure: (len(each.better), len(each.worse)) for each in since_last_try(workspace, results).changes}
    assert changes == {"Names the order": (0, 40), "No refund": (12, 0), "Short": (20, 0)}
    assert (results.name, len(server.seen)) == ("Sums (try 2)", 320)


def test_an_unfilled_placeholder_is_quoted_and_the_run_goes_ahead(workspace, services, server, run):
    design = rewritten(desk_design(workspace, server, items=4), "Greet [CUSTOMER].")
    assert any("[CUSTOMER]" in doubt for doubt in foreseen(workspace, services, design).doubts)
    assert "[CUSTOMER]" in " ".join(warnings_on(results_of_run(workspace, run(design)[0]))) and len(server.seen) == 8
