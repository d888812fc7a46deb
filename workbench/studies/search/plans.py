"""The plans of a search's runs."""

import math
from collections.abc import Sequence

from workbench.experiments.plan import Plan, Safeguards
from workbench.experiments.plan.safeguards import briefing_of
from workbench.prompts import Template
from workbench.prompts.rules import shared_sentences
from workbench.studies.search.search import Search


def plan_of_round(search: Search, items: int) -> Plan:
    """Only the main measure and the rules decide the race. Earlier rounds' replies come from the cache.

    Its judge is told the locked rules, which are all that the candidates are sure to share.
    """
    plan = search.plan
    deciding = [measure for measure in plan.measures if measure.must_pass or measure.name == plan.main_name]
    return sized(plan, items).but(
        variants=[search.original, *(search.candidates[place].variant for place in search.racing)],
        measures=[measure for measure in deciding if measure.name not in plan.leads],
        fresh=False,
        reuse="any",
        safeguards=_briefed(plan, [search.original.template], search.settings.locked(search.original.template)),
    )


def plan_of_test(search: Search) -> Plan:
    """Until there is a winner, the original stands in for it. A trim's judge knows the rules that were dropped too."""
    winner = search.winner.variant if search.winner else search.original
    wordings = [search.original.template, winner.template]
    safeguards = _briefed(search.plan, wordings, shared_sentences(wordings[:1] if search.trim else wordings))
    return sized(search.plan, len(search.sealed)).but(variants=[search.original, winner], safeguards=safeguards)


def _briefed(plan: Plan, wordings: Sequence[Template], sentences: Sequence[str]) -> Safeguards | None:
    return plan.safeguards and plan.safeguards.model_copy(update={"briefing": briefing_of(plan, wordings, sentences)})


def sized(plan: Plan, items: int) -> Plan:
    later_turns = math.ceil(plan.later_turns * items / plan.items)
    return plan.but(sample=plan.sample.model_copy(update={"size": items}), later_turns=later_turns)
