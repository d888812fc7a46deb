"""Asking for a run's new name, for more or fresh items, or for its missing replies."""

from collections.abc import Callable
from functools import partial

from ui.screens.data.draft_dialog import DraftingDialog
from ui.screens.screen import Screen
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, form, label
from ui.widgets.forms.budget import BudgetForm
from ui.widgets.inputs import Number
from workbench.assistants import Drafted
from workbench.datasets import field_name
from workbench.experiments.costs import Budget, Estimate
from workbench.experiments.forecast import Owed
from workbench.experiments.plan import Plan, plan_of, save_plan
from workbench.prompts import as_sent
from workbench.runs import add_items
from workbench.runs.money import price_of_more_items, proposal_for_more
from workbench.runs.results import Results
from workbench.studies import remedies
from workbench.system import Progress, UserError, count
from workbench.tasks import TASKS


def ask_for_name(screen: Screen, results: Results) -> None:
    def rename(name: str) -> None:
        assert results.run
        screen.workspace.runs.rename(results.run.id, name)
        screen.enter(results.run.id)

    dialogs.ask_for_name(screen, "Rename the run", results.name, rename)


def ask_for_more_items(screen: Screen, results: Results, in_all: int | None = None) -> None:
    run = run_at_rest(screen, results)
    desk = screen.desk
    workspace = desk.workspace
    plan = plan_of(workspace.runs.get(run))
    left = plan.source.usable - plan.items
    if not left and not plan.stop_early:
        raise UserError(f"This run already uses every input of {plan.source.name}.")

    def show_price(estimate: Estimate) -> None:
        price.setText(f"That takes {estimate.in_words}. A budget is for the whole run.")
        budget.propose(proposal_for_more(workspace, run, plan, estimate))

    def foresee() -> None:
        items = more.number
        desk.jobs.start(dialog, lambda _: price_of_more_items(workspace, run, items), show_price, replaces="price")

    def grow(items: int, own: Budget, takes_proposal: bool, progress: Progress) -> None:
        proposal = proposal_for_more(workspace, run, plan, price_of_more_items(workspace, run, items))
        budgeted = plan.with_budget(own, proposal if takes_proposal else None)
        budgeted.check_limits()
        save_plan(workspace, run, budgeted)
        add_items(workspace, desk.services, run, items, progress)

    def add() -> None:
        if desk.consents(dialog, plan.called):
            work = partial(grow, more.number, budget.own, budget.takes_proposal)
            desk.jobs.start(dialog, work, dialog.closing(lambda _: desk.begin(run)), bar=dialog.bar, replaces="add")

    dialog = dialogs.Dialog(screen, "Add more inputs", "Add and run", add)
    budget = BudgetForm()
    budget.load(plan.own_budget, plan.proposal is not None)
    price = label(look="strong")
    more = Number(0 if plan.stop_early else 1, left, foresee, unit="inputs")
    more.put(min(left, in_all - plan.items if in_all and in_all > plan.items else plan.items))
    calls = Owed.of_new_run(plan).calls
    about = (
        f"The run has {count(plan.items, 'input')}, and {left:,} more are unused. Each takes "
        f"{count(calls // plan.items, 'call')}; nothing is paid for twice. As you have seen results, the run "
        "will from now on use wider margins of error, which hold however often you add inputs."
    )
    dialog.arrange(label(about, "soft"), form(("Add", more)), price, budget, STRETCH, size=(520, 400))
    foresee()
    dialog.open()


def retry_failed(screen: Screen, results: Results) -> None:
    run = run_at_rest(screen, results)
    desk = screen.desk
    assert results.plan
    if desk.consents(screen, results.plan.called):
        desk.jobs.start(screen, lambda _: desk.workspace.trials.retry_failed(run), lambda _: desk.begin(run))


def confirm_on_fresh_items(
    screen: Screen,
    results: Results,
    open_design: Callable[[int], object],
    amend: Callable[[int], object] | None = None,
) -> None:
    """On those of the data that no try has seen, else on drafted ones, which cannot have right answers.

    `amend` is given the new design before that is opened.
    """
    workspace = screen.workspace
    plan = results.plan
    assert results.run and plan
    run = results.run.id

    def amended(design: int) -> int:
        if amend:
            amend(design)
        return design

    def use(drafted: Drafted) -> None:
        open_design(amended(remedies.on_other_data(workspace, run, drafted.dataset)))

    def go_on(design: int | None) -> None:
        if design is not None:
            open_design(amended(design))
        elif TASKS[plan.task].has_right_answers:
            screen.desk.go.emit("Experiments", amended(remedies.on_other_data(workspace, run, None)))
        else:
            _draft(screen, plan, use)

    screen.desk.jobs.start(screen, partial(remedies.on_unused_items, workspace, run), go_on, bar=screen.bar)


def run_on_more_rows(
    screen: Screen, results: Results, items_in_all: int | None, open_design: Callable[[int], object]
) -> None:
    """The items so far stay in, so that what they showed still counts."""
    workspace = screen.workspace
    plan = results.plan
    assert results.run and plan
    run = results.run.id
    more = max(plan.items, (items_in_all or 0) - plan.items)

    def use(drafted: Drafted) -> None:
        work = partial(remedies.with_drafted_rows, workspace, run, drafted.dataset)
        screen.desk.jobs.start(screen, work, open_design, bar=screen.bar)

    if TASKS[plan.task].has_right_answers:
        screen.desk.go.emit("Experiments", remedies.wanting_rows(workspace, run, more))
    else:
        _draft(screen, plan, use, more)


def _draft(screen: Screen, plan: Plan, use: Callable[[Drafted], object], inputs: int | None = None) -> None:
    baseline = plan.variants[0]
    details = sorted(baseline.fields - {"question", field_name(plan.source.roles.question or "")})
    DraftingDialog(screen, screen.desk, as_sent(baseline.template.text), details, use, inputs).open()


def run_at_rest(screen: Screen, results: Results) -> int:
    assert results.run
    if results.run.id in screen.desk.board.active:
        raise UserError("The run is still going. Pause it or let it finish first.")
    return results.run.id
