"""A run's budget, pace and token limits, which may change after its launch."""

import math
from collections.abc import Sequence

from workbench.experiments.costs.estimates import Estimate
from workbench.experiments.design import ChosenModel, Design
from workbench.experiments.plan import Plan, plan_of, save_plan
from workbench.providers import Model
from workbench.providers.notes import SpentOnReasoning
from workbench.store import Run, Workspace
from workbench.store.runs.notes import Note

_PACE = ("key_name", "concurrency", "requests_per_minute", "tokens_per_minute", "timeout", "price")
_MARGIN = 1.25


def set_budget(workspace: Workspace, id: int, budget: float | None, max_calls: int | None) -> None:
    plan = plan_of(workspace.runs.get(id)).but(budget=budget, max_calls=max_calls, proposal=None)
    plan.check_limits()
    save_plan(workspace, id, plan)


def ample_budget(run: Run, rest: Estimate) -> tuple[float | None, int | None]:
    """For a run that made some calls and then met its budget. A limit that is not set stays so."""
    plan = plan_of(run)
    each_call = run.spent / max(1, run.calls)
    # The last call that was sent fitted under the ceiling at its worst, so the room that is left there must stay.
    room = max(plan.budget or 0, run.spent + run.unconfirmed)
    dollars = math.ceil(100 * (room + _MARGIN * rest.cost + each_call)) / 100
    return (
        None if plan.budget is None else dollars,
        None if plan.max_calls is None else max(plan.max_calls, run.calls + rest.calls),
    )


def follow_models(workspace: Workspace, id: int) -> None:
    """Take over the key, pace and price of models that were edited since the launch. None changes a reply."""
    run = workspace.runs.get(id)
    plan = plan_of(run)
    newer = plan.with_models(lambda model: with_present_pace(workspace, model, run.created))
    if newer != plan:
        save_plan(workspace, id, newer)


def with_present_pace(workspace: Workspace, model: Model, since: float) -> Model:
    """With the key, pace and price that it has under Models, if it was edited there after that moment."""
    edited = [entry.body for entry in workspace.models.all() if entry.updated > since]
    newer = {(model.address, model.model): model for model in edited}.get((model.address, model.model), model)
    return model.model_copy(update={name: getattr(newer, name) for name in _PACE})


def starved_models(notes: Sequence[Note]) -> set[str]:
    """The names of those that spent their token limit on reasoning."""
    return {note.model for note in notes if isinstance(note, SpentOnReasoning)}


def with_more_tokens(plan: Plan, notes: Sequence[Note]) -> Design:
    """The same experiment, with a higher limit for each model that spent its own on reasoning."""
    starved = starved_models(notes)

    def roomier(model: Model) -> ChosenModel:
        settings = model.model_dump()
        if model.label in starved:
            settings["max_tokens"] = min(1_000_000, max(4096, 4 * model.highest_limit))
        return ChosenModel(model=Model.model_validate(settings))

    chosen = {"models": [roomier(model) for model in plan.models], "judge": roomier(plan.judge) if plan.judge else None}
    partner = plan.partner and plan.partner.with_model(lambda model: roomier(model).model)
    own = {"dataset": plan.source.id, "variants": plan.variants, "partner": partner}
    return Design.model_validate(plan.shared() | chosen | own)
