"""Models in use that have a last day, and the trial of a prompt on their successors."""

import time
from dataclasses import dataclass, replace
from datetime import date

from workbench.experiments.design import Design
from workbench.experiments.plan import Plan, plan_of
from workbench.experiments.plan.counterparts import has_own_items
from workbench.experiments.plan.last_days import retirement_of
from workbench.providers.retirement import Retiring
from workbench.runs.preflight import with_successor
from workbench.runs.results import results_of_run
from workbench.store import Run, Workspace
from workbench.studies.rechecks.checks import Recheck, rechecks_after
from workbench.system.text.phrases import day

_IN_USE_SECONDS = 365 * 86_400


@dataclass(frozen=True, slots=True)
class ModelGoing:
    """A model that a prompt was last run with, and that has a last day."""

    retiring: Retiring
    run: Run
    comparison: int | None  # the run that has compared it with another model since

    @property
    def successor(self) -> str:
        return next(iter(self.retiring.others), "")

    @property
    def is_gone(self) -> bool:
        return self.retiring.ends is not None and self.retiring.ends <= date.today()

    @property
    def text(self) -> str:
        assert self.retiring.ends
        ends = "was retired" if self.is_gone else "shuts down"
        return f"{self.retiring.model.model} {ends} on {day(self.retiring.ends)}. You use it in “{self.run.name}”."


def models_going(workspace: Workspace) -> list[ModelGoing]:
    """The soonest first. A model is in use if the latest run on some data, within a year, chose among its prompts."""
    latest: dict[int, tuple[Run, Plan]] = {}  # by dataset
    compared: dict[int, int] = {}
    for run in workspace.runs.all():
        plan = plan_of(run)
        is_recent = run.state == "done" and time.time() - run.created < _IN_USE_SECONDS
        if not is_recent or not has_own_items(plan) or not plan.question.decides or plan.source.id in latest:
            continue
        if not plan.compares_models:
            latest[plan.source.id] = run, plan
        elif retirement_of(plan.models[0], plan.last_days):
            compared.setdefault(plan.source.id, run.id)
    going: dict[str, ModelGoing] = {}
    for dataset, (run, plan) in latest.items():
        for model in plan.models:
            retiring = retirement_of(model, plan.last_days)
            if retiring and workspace.datasets.find(dataset):
                going.setdefault(retiring.model.model, ModelGoing(retiring, run, compared.get(dataset)))
    return sorted(going.values(), key=lambda model: model.retiring.ends or date.max)


def rechecks_on_successor(workspace: Workspace, going: ModelGoing) -> list[Recheck]:
    """One for each prompt. A model that is gone cannot answer, so the replies that it left stand in for it."""
    offered = []
    for recheck in rechecks_after(workspace, results_of_run(workspace, going.run.id)):
        old = _with_only(recheck.design, going)
        design = with_successor(workspace, old, going.retiring)
        if not going.is_gone:
            design = old.but(models=[*old.models, *design.models], compare="models")
        offered.append(replace(recheck, design=design))
    return offered


def _with_only(design: Design, going: ModelGoing) -> Design:
    own = [chosen for chosen in design.models if chosen.model.model == going.retiring.model.model]
    return design.but(models=own[:1])
