"""What a design can be expected to find, in words."""

from dataclasses import dataclass, replace

from workbench.analysis.questions import Question
from workbench.analysis.stats.power import Outlook
from workbench.analysis.stats.sample_size import about
from workbench.analysis.values import SHARE, Scale
from workbench.experiments.forecast import Forecast
from workbench.experiments.plan import Plan
from workbench.system import limits

_WORTH_SAYING = 0.02  # of power


@dataclass(frozen=True, slots=True)
class PowerAdvice:
    """A piece of advice on a design's size, and the number of items that it proposes, if any."""

    text: str
    items: int | None  # that are needed, if any number would do


def power_advice(outlook: Outlook, difference: float, forecast: Forecast | None, source: str) -> PowerAdvice:
    """`source` says where the guess of disagreement comes from, as the end of a sentence."""
    plan = forecast.plan if forecast else None
    scale = plan.scale_of(plan.main) if plan else SHARE
    if plan and plan.fixed_items:
        return _for_few_prompts(outlook, plan.items * plan.repeats, scale)
    aim = f"To notice a difference of {amount(difference, scale)}{_between(plan.question) if plan else ''}"
    if outlook.equivalence:
        aim = f"To show that variants which are truly alike score within {amount(difference, scale)}"
    needed = outlook.items_needed(difference)
    needed = needed and about(needed)
    if needed:
        said = [f"{aim} you need about {needed:,} items{source}."]
    else:
        said = [f"{aim} you need more wordings: with {outlook.wordings}, no number of items is enough."]
    if plan:
        noticed = outlook.difference_noticed(plan.items)
        reach = f"only a difference of {amount(noticed, scale)} or more" if noticed else "no difference"
        if outlook.equivalence:
            reach = f"only a margin of {amount(noticed, scale)} or more" if noticed else "no margin"
        said.append(f"{'On that basis, with' if source else 'With'} your {plan.items:,}, {reach} is likely to show.")
        if plan.question.has_factors:
            said.append("An interaction must be about twice as large.")
        if plan.question.has_order and (plan.by or len(plan.models) > 1):
            said.append("A difference between two curves must be up to twice as large.")
        if needed and _wordings_buy_more(outlook, plan.items, difference):
            said.append("Twice the wordings would buy more than twice the items, and cost no calls.")
        if outlook.repeats > 1 and not outlook.repeats_differ:
            said.append("At temperature 0, repeats add next to nothing.")
    return PowerAdvice(" ".join(said), needed)


def over_replies(outlook: Outlook) -> Outlook:
    """Where they are the sample. Two scores of 0 or 1 that are drawn independently disagree in up to half of all."""
    return replace(outlook, disagreement=outlook.disagreement if outlook.graded else 0.5, repeats=1, cluster_size=1)


def _for_few_prompts(outlook: Outlook, replies: int, scale: Scale) -> PowerAdvice:
    noticed = over_replies(outlook).difference_noticed(replies)
    reach = f"a difference of {amount(noticed, scale)} or more" if noticed else "no difference"
    said = f"The prompts are few, so the replies are the sample. With {replies:,} to each variant, {reach} is likely"
    return PowerAdvice(f"{said} to show. More repeats would show a smaller one.", None)


def sought(share: float, plan: Plan) -> str:
    """What a power analysis is about."""
    size = amount(share, plan.scale_of(plan.main))
    if plan.question.has_margin:
        return f"showing that conditions which are truly alike score within {size}"
    return f"a difference of {size}{_between(plan.question)}"


def amount(share: float, scale: Scale) -> str:
    if scale.is_stated:
        return f"{share * 100:.3g}% of the numbers' range"
    if scale.open_ended:
        return f"{share * 100:.3g}% of the longest reply"
    return f"{share * (100 if scale.percent else scale.span):.3g} {scale.unit}"


def _between(question: Question) -> str:
    if question.needs_a_column:
        return " between the effects in two halves of the items"
    if question.has_order:
        return " between the two ends"
    return " between a factor's levels" if question.has_factors else ""


def _wordings_buy_more(outlook: Outlook, items: int, difference: float) -> bool:
    if outlook.wordings < 2 or not outlook.rotated or 2 * outlook.wordings > min(items, limits.WORDINGS):
        return False
    by_wordings = replace(outlook, wordings=2 * outlook.wordings).power(items, difference)
    return by_wordings > max(outlook.power(2 * items, difference), outlook.power(items, difference) + _WORTH_SAYING)
