"""A pasted prompt with versions and kept inputs, checks of it, kinds of failure, a model's last day, and a trim."""

import contextlib
from dataclasses import replace

from tests.support.experiments import model_at
from tests.support.samples.planted_failures import REASONS, planted, planted_design
from tests.support.scenarios.comparing import PREFERENCE, add_models
from tests.support.scenarios.prompt_months import add_inbox, compared, pasted
from tests.support.scenarios.tickets import RULES, desk_design
from tests.support.scenarios.trimming import FILLERS, HELPS, trim_design, trim_with
from workbench.experiments.design import ChosenModel, designs, worksheet_of
from workbench.runs.results import results_of_run
from workbench.runs.services import Services
from workbench.store.runs.failure_notes import FoundCheck
from workbench.studies.failures import have_labelled, kinds_of_failure, make_check
from workbench.studies.rechecks import recheck_of, start_recheck
from workbench.studies.rechecks.saved_prompts import rechecks_of_prompt
from workbench.system.progress import Progress


def fill(bench):
    _check_a_prompt_again(bench)
    _find_a_check(bench)
    with contextlib.closing(Services()) as services:  # which have not yet asked for the provider's list
        _use_a_model_that_is_going(replace(bench, services=services))
    design = trim_design(bench.workspace, bench.server, [HELPS, *FILLERS], 60, lock=[FILLERS[0]], margin=40)
    trim_with(bench.workspace, bench.services, design)


def _check_a_prompt_again(bench):
    workspace, services = bench.workspace, bench.services
    add_models(workspace, bench.server)
    model, judge = (
        next(ChosenModel.of(entry) for entry in workspace.models.all() if entry.name == name)
        for name in ("test-model", "judge")
    )
    id = pasted(workspace)
    measures = designs(workspace).get(id).body.but(measures=[PREFERENCE, RULES[2]]).measures
    compared(workspace, services, id, add_inbox(workspace, 4), models=[model], judge=judge, measures=measures)
    prompt = worksheet_of(workspace, id).prompt
    workspace.templates.set_inputs(prompt, add_inbox(workspace, 5))
    [recheck] = rechecks_of_prompt(workspace, prompt)
    bench.finish(start_recheck(workspace, services, recheck, Progress()))


def _find_a_check(bench):
    workspace, services = bench.workspace, bench.services
    design = planted_design(workspace, bench.server, planted(list(REASONS)[:1], 6), passing=2)
    run = bench.run("Kinds of failure", design)
    kinds = kinds_of_failure(workspace, results_of_run(workspace, run), Progress()).kinds
    have_labelled(workspace, services, Progress(), run=run, kinds=kinds, model=model_at(bench.server, "namer"))
    make_check(workspace, run, kinds[0].key, FoundCheck(name="No promise", question="Is it free of promises?"))
    bench.finish(start_recheck(workspace, services, recheck_of(workspace, run, 1), Progress()))


def _use_a_model_that_is_going(bench):
    server = bench.server
    server.models = [
        {"id": "old", "shutdown_date": "2099-01-31", "deprecation_replacement_model": "new"},
        {"id": "new"},
    ]
    model = model_at(server, "old")
    bench.services.retirements.of(bench.services.gateway, model, Progress())
    bench.run("A last day", desk_design(bench.workspace, server, items=2).but(models=[ChosenModel(model=model)]))
