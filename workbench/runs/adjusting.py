"""What may change about a run after its launch."""

import math

from workbench.experiments.design import ChosenModel, Design
from workbench.experiments.plan import Plan, plan_of, save_plan
from workbench.providers import Model
from workbench.providers.caller import RAISE_LIMIT
from workbench.store import Run, Workspace

_PACE = ("key_name", "concurrency", "requests_per_minute", "tokens_per_minute", "timeout", "price")


def set_budget(workspace: Workspace, id: int, budget: float | None, max_calls: int | None) -> None:
    plan = plan_of(workspace.runs.get(id)).but(budget=budget, max_calls=max_calls)
    plan.check_limits()
    save_plan(workspace, id, plan)


def still_needed(run: Run, pending: int) -> tuple[float, int]:
    """About what the rest will cost, going by the calls so far, and the most calls that it takes."""
    calls = pending * (2 if plan_of(run).judge else 1)
    return calls * run.spent / max(1, run.calls), calls


def ample_budget(run: Run, pending: int) -> tuple[float | None, int | None]:
    """For a run that made some calls and then met its budget. A limit that is not set stays so."""
    plan, (cost, calls) = plan_of(run), still_needed(run, pending)
    # The last call that was sent fitted under the ceiling at its worst, so the room that is left there must stay.
    room = max(plan.budget or 0, run.spent + run.unconfirmed)
    money = math.ceil(100 * (room + 1.25 * cost + run.spent / max(1, run.calls))) / 100
    return (
        None if plan.budget is None else money,
        None if plan.max_calls is None else max(plan.max_calls, run.calls + calls),
    )


def follow_models(workspace: Workspace, id: int) -> None:
    """Take over the key, pace and price of models that were edited since the launch. None changes a reply."""
    run = workspace.runs.get(id)
    edited = {
        (each.body.address, each.body.model): each.body for each in workspace.models.all() if each.updated > run.created
    }

    def followed(model: Model) -> Model:
        newer = edited.get((model.address, model.model), model)
        return model.model_copy(update={name: getattr(newer, name) for name in _PACE})

    plan = plan_of(run)
    if (newer := plan.but(models=list(map(followed, plan.models)), judge=plan.judge and followed(plan.judge))) != plan:
        save_plan(workspace, id, newer)


def is_starved(note: str) -> bool:
    return note.endswith(RAISE_LIMIT)


def with_more_tokens(plan: Plan, notes: list[str]) -> Design:
    """The same experiment, with a higher limit for each model that spent its own on reasoning."""

    def roomier(model: Model) -> ChosenModel:
        starved = any(is_starved(note) and note.startswith(f"{model.label} ") for note in notes)
        limit = min(1_000_000, max(4096, 4 * model.token_limit)) if starved else model.max_tokens
        return ChosenModel(model=model.model_copy(update={"max_tokens": limit}))

    chosen = {"models": list(map(roomier, plan.models)), "judge": plan.judge and roomier(plan.judge)}
    return Design.model_validate(plan.shared() | chosen | {"dataset": plan.source.id, "variants": plan.variants})
