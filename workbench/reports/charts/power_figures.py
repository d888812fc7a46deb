"""What a design can be expected to find, as a curve of power against cost."""

from dataclasses import replace

from workbench.analysis.stats.power import Outlook
from workbench.analysis.stats.sample_size import POWER, USUAL_WORDINGS
from workbench.experiments.forecast import Forecast, Owed
from workbench.reports.charts.figures import Axis, Mark, Scatter
from workbench.reports.text.planning.power import amount
from workbench.system import limits
from workbench.system.text.phrases import count, money

_POINTS = 16


def power_curve(outlook: Outlook, difference: float, forecast: Forecast) -> Scatter:
    plan = forecast.plan
    calls = Owed.of_new_run(plan).calls / plan.items
    estimate = forecast.estimate
    price = estimate.cost / estimate.calls if estimate.calls and not estimate.unpriced else 0
    designs = _alternatives(outlook)
    enough = [needed for design in designs.values() if (needed := design.items_needed(difference))]
    most = max(2 * plan.items, round(1.3 * min(enough, default=0)))
    steps = (max(2, round(most * step / _POINTS)) for step in range(1, _POINTS + 1))
    sizes = sorted({plan.items, *(items for items in steps if abs(items - plan.items) > most / _POINTS / 2)})
    marks = []
    for series, (name, design) in enumerate(designs.items()):
        for items in sizes:
            power = design.power(items, difference)
            spent = items * calls * design.repeats / outlook.repeats
            cost = f"{count(round(spent), 'call')}, {money(spent * price)}" if price else count(round(spent), "call")
            tip = f"{name}\n{count(items, 'item')}: {cost}\n{power:.0%} chance"
            is_planned = series == 0 and items == plan.items
            marks.append(Mark(spent * (price or 1), power, "", tip, series, strength=is_planned))
    marks.sort(key=lambda mark: -mark.series)  # so that no other hides the design's own
    across = Axis("Cost in US dollars" if price else "Calls", 0, max(mark.x for mark in marks))
    title = f"The chance of finding a difference of {amount(difference, plan.scale_of(plan.main))}"
    caption = (
        f"The filled dot is your design. {POWER:.0%} is the usual aim. Point at a dot for its number of items; "
        f"the data has {plan.source.usable:,}. Earlier replies that would be reused are not taken off."
    )
    return Scatter(
        title, caption, across, Axis("Chance of finding it (power)", 0, 1, 100, "%"), marks, list(designs), joined=True
    )


def _alternatives(outlook: Outlook) -> dict[str, Outlook]:
    """The design as it is, and the changes that are worth setting beside it."""
    designs = {f"Your design: {count(outlook.wordings, 'wording')}, {count(outlook.repeats, 'repeat')}": outlook}
    if outlook.wordings == 1:
        about_the_idea = replace(outlook, wordings=USUAL_WORDINGS, family_weight=outlook.weight)
        designs[f"{USUAL_WORDINGS} wordings, to learn about the idea"] = about_the_idea
    elif outlook.rotated and outlook.wordings < limits.WORDINGS:
        more = min(limits.WORDINGS, max(USUAL_WORDINGS, 2 * outlook.wordings))
        designs[f"{more} wordings"] = replace(outlook, wordings=more)
    if outlook.repeats > 1:
        designs["No repeats"] = replace(outlook, repeats=1)
    return designs
