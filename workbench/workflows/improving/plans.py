"""The plans of a search's runs."""

import math

from workbench.experiments.plan import Plan
from workbench.workflows.improving.search import Search


def plan_of_round(search: Search, items: int) -> Plan:
    """Only the main measure and the rules decide the race. Earlier rounds' replies come from the cache."""
    plan = search.plan
    return _sized(plan, items).but(
        variants=[search.original, *(search.candidates[place].variant for place in search.racing)],
        measures=[each for each in plan.measures if each.must_pass or each.name == plan.main_name],
        fresh=False,
    )


def plan_of_test(search: Search) -> Plan:
    """Until there is a winner, the original stands in for it."""
    winner = search.winner.variant if search.winner else search.original
    return _sized(search.plan, len(search.sealed)).but(variants=[search.original, winner])


def _sized(plan: Plan, items: int) -> Plan:
    later_turns = math.ceil(plan.later_turns * items / plan.items)
    return plan.but(sample=plan.sample.model_copy(update={"size": items}), later_turns=later_turns)
