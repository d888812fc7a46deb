import numpy as np

from tests.support.experiments import WORDINGS, design_for, model_at
from tests.support.simulations.trials import trials_of
from workbench.experiments.design.settings import Sample
from workbench.reports.finding_view import finding_view_of
from workbench.reports.text.grounds import grounds_of
from workbench.reports.text.steps import NextStep
from workbench.runs.results import results_of_run
from workbench.runs.results.tables.loading import results_of_table
from workbench.system.progress import Progress


def steps_after(workspace, run, design):
    id, _ = run(design)
    return finding_view_of(results_of_run(workspace, id)).steps


def test_an_unclear_finding_asks_for_the_unused_items_and_else_for_a_change(workspace, server, run):
    server.answer = lambda seen: "A"
    design = design_for(workspace, [model_at(server)], 30, WORDINGS)
    steps = steps_after(workspace, run, design.but(sample=Sample(size=20)))
    assert steps.best is NextStep.ADD_ITEMS and steps.why.startswith("10 of your items")
    assert steps_after(workspace, run, design).best is NextStep.RUN_AGAIN


def test_a_clear_finding_leads_on_to_a_search_and_a_decision_to_its_summary(workspace, server, run):
    server.answer = lambda seen: "A" if "Please" in seen.text else "D"  # D is never right
    design = design_for(workspace, [model_at(server)], 60, WORDINGS)
    assert steps_after(workspace, run, design).best is NextStep.MANY_WORDINGS  # they are named as tones
    design = design_for(workspace, [model_at(server)], 60, dict(zip(("Mine", "New"), WORDINGS.values(), strict=True)))
    assert steps_after(workspace, run, design).best is NextStep.IMPROVE
    steps = steps_after(workspace, run, design.but(measures=[{"kind": "length", "max_words": 5}]))
    assert steps.best is NextStep.SAVE_SUMMARY and NextStep.SAVE_SUMMARY not in steps.others


def test_a_verdict_that_hangs_on_unreadable_replies_has_them_settled_first(workspace, server, run):
    server.answer = lambda seen: "A" if "Please" in seen.text else "Who knows?"
    assert steps_after(workspace, run, design_for(workspace, [model_at(server)], 60, WORDINGS)).best is NextStep.SETTLE


def test_another_tools_table_is_written_up_and_its_scores_are_not_vouched_for(tmp_path):
    trials_of(np.random.default_rng(1).integers(1, 11, (30, 2, 1))).to_csv(tmp_path / "theirs.csv", index=False)
    results = results_of_table(tmp_path / "theirs.csv", Progress())
    assert finding_view_of(results).steps.best is NextStep.WRITE_UP
    assert grounds_of(results)[0] == "It rests on 60 scored replies to 30 items. None is left out."
    assert "cannot tell" in " ".join(grounds_of(results))
