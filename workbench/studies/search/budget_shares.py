"""How a search's budget is shared: the test's cost is set aside first, and the race has the rest."""

from typing import Any

from workbench.experiments.forecast import Measured, Owed, estimate_of
from workbench.runs.money.remainder import measured_usage, prompt_tokens
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.studies.search.plans import plan_of_test
from workbench.studies.search.search import Books, Search

_MARGIN = 2  # times the test's forecast


def to_set_aside(search: Search, tokens: float, measured: Measured = (), dearer: float = 1) -> Books:
    """A call is sent only if the budget covers its longest reply, so that much more must be left.

    `dearer` says how many times the forecast the test of the dearest candidate would cost.
    """
    plan = plan_of_test(search)
    test = estimate_of(plan, Owed.of_new_run(plan), tokens * (1 + min(1, search.settings.growth)), measured)
    longest = test.most_cost / test.calls * len(plan.called)
    return Books(spent=min(test.most_cost, _MARGIN * dearer * test.cost) + 2 * longest, calls=test.calls)


def with_costs(workspace: Workspace, search: Search, round: Results) -> Search:
    """With that round in its books, and with enough set aside for whichever candidate may still win."""
    assert round.run and round.plan
    search = search.but(books=search.books.plus(round.run.spent, round.run.unconfirmed, round.run.calls))
    costs = round.trials.groupby("variant", observed=True)["cost"].mean().dropna().to_dict()
    usual = round.trials["cost"].mean()
    if not costs or not usual:
        return search
    dearest = max((costs.get(search.candidates[place].variant.name, usual) for place in search.racing), default=usual)
    dearer = max(1, (costs.get(search.original.name, usual) + dearest) / 2 / usual)
    usage = measured_usage(workspace, round.run.id, round.plan)
    return search.but(set_aside=to_set_aside(search, prompt_tokens(workspace, round.run.id), usage, dearer))


def left_for_the_race(search: Search) -> dict[str, Any]:
    return _left(search, search.books.plus(search.set_aside.spent, 0, search.set_aside.calls))


def left_for_the_test(search: Search) -> dict[str, Any]:
    return _left(search, search.books)


def _left(search: Search, used: Books) -> dict[str, Any]:
    """As the keys of a plan."""
    plan = search.plan
    return {
        "budget": None if plan.budget is None else max(0, plan.budget - used.committed),
        "max_calls": None if plan.max_calls is None else max(0, plan.max_calls - used.calls),
    }
