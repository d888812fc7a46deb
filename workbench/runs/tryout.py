"""Try 5: a passing run of the first few items, so that mistakes show before money is spent.

Its replies stay in the cache, where the real run finds them.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.experiments.forecast import Measured
from workbench.experiments.plan import Plan
from workbench.experiments.plan.usable_items import UsableItems
from workbench.runs.money.remainder import measured_usage
from workbench.runs.runner import Runner
from workbench.runs.services import Services
from workbench.runs.trial_setup import fill
from workbench.store import StoreError, Workspace
from workbench.store.runs.lookup import Trial
from workbench.system.errors import UserError
from workbench.system.progress import Progress

ITEMS = 5


@dataclass(frozen=True, slots=True)
class Tryout:
    """The trials of Try 5, and what their calls took."""

    plan: Plan
    trials: list[Trial]
    measured: Measured


def try_out(
    workspace: Workspace,
    services: Services,
    plan: Plan,
    usable: UsableItems,
    progress: Progress,
    items: Sequence[int] = (),
) -> Tryout:
    """`items` are places among the usable ones, else the first few are tried. A dead address is reported at once."""
    plan.check_limits()
    drawn = items or usable.draw(plan.sample)[:ITEMS]
    small = plan.but(sample=plan.sample.model_copy(update={"size": len(drawn)}), repeats=1, stop_early=False)
    small = small.with_models(lambda model: model.batched(False))
    id = workspace.runs.begin("Try 5", small.model_dump_json())
    try:
        fill(workspace, services.renderer, id, small, usable, drawn, progress)
        ending = Runner(workspace, services, id, patience=0).run(progress)
        progress.check()
        if ending.reason != "done":
            raise UserError(ending.text)
        return Tryout(small, list(workspace.reading.all(id)), measured_usage(workspace, id, small))
    finally:
        with contextlib.suppress(StoreError):  # it is not listed, so it goes at the next opening at the latest
            workspace.runs.discard(id)
