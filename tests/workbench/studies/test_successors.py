"""A model in use that has a last day."""

from datetime import date, timedelta

import pytest

from tests.support.experiments import model_at
from tests.support.scenarios.tickets import desk_design, forgetful
from workbench.experiments.design import ChosenModel, designs
from workbench.reports import finding_view_of
from workbench.reports.document import full_report
from workbench.reports.exports import summary_json
from workbench.reports.text import NextStep
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.studies.rechecks import models_going, rechecks_after, rechecks_on_successor, start_recheck
from workbench.studies.search import search_after_a_run
from workbench.system.progress import Progress


@pytest.fixture
def in_use(workspace, services, server, run):
    """Runs a comparison with a model whose provider lists its last day, and whose successor forgets so many orders."""

    def go(days, forgets):
        ends = (date.today() + timedelta(days)).isoformat()
        server.models = [{"id": "old", "shutdown_date": ends, "deprecation_replacement_model": "new"}, {"id": "new"}]
        model = model_at(server, "old")
        design = desk_design(workspace, server, items=40).but(models=[ChosenModel(model=model)])
        server.answer = lambda seen: forgetful(20 if seen.body["model"] == "old" else forgets, seen.body["model"])(seen)
        services.retirements.of(services.gateway, model, Progress())
        run(design)
        [going] = models_going(workspace)
        return going

    return go


@pytest.fixture
def compared(workspace, services):
    def go(going):
        id = start_recheck(workspace, services, rechecks_on_successor(workspace, going)[0], Progress())
        Runner(workspace, services, id, 5).run(Progress())
        return results_of_run(workspace, id)

    return go


def test_a_worse_successor_has_the_prompt_improved_for_it(workspace, compared, in_use):
    results = compared(in_use(30, forgets=38))
    view = finding_view_of(results)
    assert view.headline.startswith("new did worse than old on “Names the order”. old shuts down on ")
    assert (
        view.headline.endswith("so improve the prompt for new.") and view.steps.best is NextStep.IMPROVE_FOR_SUCCESSOR
    )
    assert "Keep" not in f"{summary_json(results)} {full_report(results, workspace).blocks}"
    search = designs(workspace).get(search_after_a_run(workspace, results)).body
    assert [chosen.model.model for chosen in search.models] == ["new"] and len(search.measures) == 3
    assert rechecks_after(workspace, results)[0].name == "Current with new"
    assert models_going(workspace)[0].comparison == results.run.id


@pytest.mark.parametrize(("forgets", "said"), [(0, "Use new. old shuts"), (22, "new is not yet shown to do as well")])
def test_no_other_outcome_keeps_the_model_that_is_going(workspace, compared, in_use, forgets, said):
    assert finding_view_of(compared(in_use(30, forgets))).headline.startswith(said)


def test_a_model_that_is_gone_is_stood_in_for_by_its_replies(workspace, compared, in_use):
    going = in_use(-1, forgets=38)
    assert "was retired" in going.text
    assert finding_view_of(compared(going)).headline.endswith("the model changed (from old to new).")
    assert not models_going(workspace)
