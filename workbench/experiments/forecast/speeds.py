"""How long the calls to a plan's models took in the workspace's latest runs."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.experiments.plan import Plan, plan_of
from workbench.providers import Model
from workbench.store import Workspace
from workbench.store.runs.usage import Usage

_LATEST_RUNS = 20


@dataclass(frozen=True, slots=True)
class _Work:
    """Calls that take about as long as each other."""

    address: str
    model: str
    effort: str | None
    task: str | None  # None for a judge's


def known_speeds(workspace: Workspace, plan: Plan) -> Sequence[Usage | None]:
    """For each model that answers or judges. Tokens and prices are left out, since the prompts are others."""
    wanted = _work_in(plan)
    speeds: dict[_Work, Usage] = {}
    for run in workspace.runs.all()[:_LATEST_RUNS]:
        earlier = plan_of(run)
        if earlier.is_batched or earlier.package:
            continue
        raters = list(earlier.judges)
        for lane, work in enumerate(_work_in(earlier)):
            if work not in wanted or work in speeds:
                continue
            if work.task is None:
                usage = workspace.usage.of_judge(run.id, raters[lane - len(earlier.models)])
            else:
                usage = workspace.usage.of_model(run.id, lane)
            if usage:
                speeds[work] = Usage(read=None, written=None, seconds=usage.seconds)
    return [speeds.get(work) for work in wanted]


def _work_in(plan: Plan) -> list[_Work]:
    answering = [_work_of(model, plan.task) for model in plan.models]
    return answering + [_work_of(judge, None) for judge in plan.judges.values()]


def _work_of(model: Model, task: str | None) -> _Work:
    return _Work(model.address, model.model, model.reasoning_effort, task)
