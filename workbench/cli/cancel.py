"""The command that cancels a run's batches."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

import click

from workbench.cli.runs import PATIENCE_SECONDS, STOPPED, allow_address_option, teller, workspace_option
from workbench.cli.terminal import complain, say, watched
from workbench.system.errors import UserError
from workbench.system.text.phrases import money


@click.command()
@workspace_option
@click.option(
    "--run", "id", type=click.IntRange(0, 2**62), metavar="ID", help="By default, the one run that has batches waiting."
)
@allow_address_option
def cancel(file: Path, id: int | None, allow_address: Sequence[str]) -> int:
    """Cancel a run's batches at the provider, and keep what they had finished."""
    from workbench.providers.catalog.addresses import normal_address
    from workbench.runs.runner import Runner
    from workbench.runs.services import Services
    from workbench.store import Workspace

    if not file.exists():
        raise UserError(f"There is no workspace {file.name}.")
    with contextlib.closing(Services()) as services, Workspace(file) as workspace, watched() as progress:
        services.gateway.keys.allowed_addresses |= set(map(normal_address, allow_address))
        runs = workspace.runs.all() if id is None else [workspace.runs.get(id)]
        waiting = [run for run in runs if workspace.batches(run.id).open()]
        if not waiting:
            raise UserError("No batch is waiting, so there is nothing to cancel.")
        if len(waiting) > 1:
            choices = ", ".join(f"--run {run.id} for “{run.name}”" for run in waiting)
            raise UserError(f"Several runs have batches waiting. Give {choices}.")
        [run] = waiting
        batches = workspace.batches(run.id)
        batches.stop()
        say(f"Cancelling the batches of “{run.name}”, which can take the provider ten minutes.")
        ending = Runner(workspace, services, run.id, PATIENCE_SECONDS, teller()).run(progress)
        progress.check()
        if batches.open():
            complain(ending.text)
            return STOPPED
        cost = money(workspace.runs.get(run.id).spent)
        say(f"No batch is waiting now. What was finished is kept, and cost {cost}. Run it again to send the rest.")
    return 0
