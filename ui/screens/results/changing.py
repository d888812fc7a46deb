"""Asking for a run's new name, or for more items."""

from functools import partial

from ui.screens.screen import Screen
from ui.widgets import dialogs
from ui.widgets.basics import form, label
from ui.widgets.inputs import Number
from workbench.experiments.forecast import Owed
from workbench.runs.launching import add_items
from workbench.runs.results import Results
from workbench.system.errors import UserError
from workbench.system.phrasing import count


def ask_for_name(screen: Screen, results: Results) -> None:
    def rename(name: str) -> None:
        assert results.run
        screen.workspace.runs.rename(results.run.id, name)
        screen.enter(results.run.id)

    dialogs.ask_for_name(screen, "Rename the run", results.name, rename)


def ask_for_more_items(screen: Screen, results: Results) -> None:
    run = run_at_rest(screen, results)
    plan = results.plan
    desk = screen.desk
    assert plan
    left = plan.source.usable - plan.items
    if not left and not plan.stop_early:
        raise UserError(f"This run already uses every item of {plan.source.name}.")

    def add() -> None:
        if desk.consents(dialog, plan.called):
            work = partial(add_items, desk.workspace, desk.services, run, more.number)
            desk.jobs.start(dialog, work, dialog.closing(lambda _: desk.begin(run)), bar=dialog.bar, replaces="add")

    dialog = dialogs.Dialog(screen, "Add more items", "Add and run", add)
    more = Number(0 if plan.stop_early else 1, left, unit="items")
    more.put(min(left, plan.items))
    calls = Owed.of_new_run(plan).calls
    about = (
        f"The run has {count(plan.items, 'item')}, and {left:,} more are unused. Each takes "
        f"{count(calls // plan.items, 'call')}; nothing is paid for twice. As you have seen results, the run "
        "will from now on use wider margins of error, called anytime-valid, which hold however often you add items."
    )
    dialog.arrange(label(about, "soft"), form(("Add", more)), size=(480, 0))
    dialog.open()


def run_at_rest(screen: Screen, results: Results) -> int:
    assert results.run
    if results.run.id in screen.desk.board.active:
        raise UserError("The run is still going. Pause it or let it finish first.")
    return results.run.id
