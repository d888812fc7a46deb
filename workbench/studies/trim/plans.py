"""The run in which a trim leaves parts out."""

from workbench.analysis.stats.omissions import DRAWS, Omissions, omissions
from workbench.analysis.values import Direction
from workbench.experiments.plan import Plan
from workbench.experiments.plan.prompt_writer import OwnWording
from workbench.prompts import Template
from workbench.prompts.parts import without_parts
from workbench.studies.search.plans import sized
from workbench.studies.search.search import Search


def plan_of_omissions(search: Search) -> Plan:
    """The first variant is the whole prompt. The judge keeps its briefing, which has all of that prompt's rules."""
    plan = search.plan
    draws = [search.original.but(name=f"{search.original.name}, draw {number + 1}") for number in range(DRAWS)]
    sided = [measure for measure in plan.measures if measure.direction is not Direction.NEITHER]
    measures = [measure for measure in sided if measure.name not in plan.leads]
    return sized(plan, len(search.open)).but(variants=[search.original, *draws], measures=measures)


def omissions_of(search: Search) -> Omissions:
    """By the open items' order, and by the order of the parts that are tested."""
    assert search.trim
    return omissions(len(search.open), len(search.trim.tested), search.plan.sample.seed)


def wordings_of(search: Search) -> OwnWording:
    trim = search.trim
    assert trim
    tested = trim.tested
    by_item = dict(zip(search.open, omissions_of(search), strict=True))

    def wording(variant: int, index: int) -> Template:
        whole = search.original.template
        if variant == 0:
            return whole
        left_out = [number for number, is_out in zip(tested, by_item[index][variant - 1], strict=True) if is_out]
        return without_parts(whole, trim.parts, left_out)

    return wording
