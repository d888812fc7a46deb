"""Why a study has as many items as it has."""

from dataclasses import replace

from workbench.analysis.stats.power import Outlook
from workbench.analysis.stats.sample_size import POWER, about
from workbench.experiments.forecast.power import outlook_of_plan
from workbench.experiments.plan import Plan
from workbench.reports.text.planning.power import amount, over_replies, sought
from workbench.runs.results import Results
from workbench.runs.results.pilots import observed_disagreement
from workbench.system.text.phrases import count, listing

LAKENS = "Lakens, D. (2022). Sample size justification. Collabra: Psychology, 8(1), Article 33267."


def planned_size(plan: Plan, outlook: Outlook) -> str:
    """The power analysis that a registered plan keeps."""
    difference = plan.smallest_difference / 100
    size, unit = plan.items, "item"
    if plan.fixed_items:
        size, unit = plan.items * plan.repeats, "reply pair"
        outlook = over_replies(outlook)
    needed = outlook.items_needed(difference)
    takes = f"takes about {count(about(needed), unit)}" if needed else f"cannot be had with {outlook.wordings} wordings"
    power = outlook.power(size, difference)
    return (
        f"{POWER:.0%} power for {sought(difference, plan)} {takes}, {_level(outlook)}. This assumes that "
        f"{_assumptions(plan, outlook)}. The planned sample of {count(size, unit)} has a power of "
        f"{'over 99%' if power > 0.99 else f'{power:.0%}'}."
    )


def size_justification(results: Results) -> list[str]:
    """What was planned, and then what the run could find, by the variation that it met."""
    plan = results.plan
    assert plan
    said = ["No power analysis was saved before the launch."]
    if plan.registration and plan.registration.sample_size:
        said = [f"The saved plan has this power analysis: “{plan.registration.sample_size}”"]
    disagreement = observed_disagreement(results.analysis)
    if not disagreement:
        return said
    pairs = [pair for pair in results.analysis.comparisons if pair.n]
    items = min(pair.n for pair in pairs)
    freedoms = [pair.statistic.freedom[0] for pair in pairs if pair.statistic and pair.statistic.freedom]
    openings = round(min(freedoms)) + 1 if plan.stock_openings and freedoms else 0
    disagreement *= max(pair.units.inflation for pair in pairs)
    outlook = outlook_of_plan(plan, disagreement, plan.sequential, openings=openings)
    outlook = replace(outlook, repeats=1)  # the disagreement is that of their means
    noticed = outlook.difference_noticed(items)
    reach = (
        f"had {POWER:.0%} power for {sought(noticed, plan)}"
        if noticed
        else f"had under {POWER:.0%} power for any difference"
    )
    sensitivity = (
        f"In a sensitivity analysis (Lakens, 2022) that takes the variation among the items as it was observed, "
        f"{count(items, 'item')} {reach}, {_level(outlook)}."
    )
    is_a_share = plan.repeats == 1 and all(pair.units.inflation == 1 for pair in pairs)
    assumed = _assumptions(plan, outlook if is_a_share else replace(outlook, graded=True))
    forecast = "A forecast before the launch rests on a guess at the items’ variation, and so may give another figure."
    return [*said, f"{sensitivity} This assumes that {assumed}. {forecast}"]


def _level(outlook: Outlook) -> str:
    return "at the 5% level" + (f" shared among {outlook.tests} tests" if outlook.tests > 1 else "")


def _assumptions(plan: Plan, outlook: Outlook) -> str:
    scale = plan.scale_of(plan.main)
    said = [f"two conditions disagree on {outlook.disagreement:.0%} of the items"]
    if outlook.graded:
        spread = amount(outlook.disagreement**0.5, scale)
        said = [f"the items’ differences between two conditions have a standard deviation of {spread}"]
    if outlook.wordings > 1:
        said.append(f"one condition’s wordings have a standard deviation of {amount(outlook.wording_spread, scale)}")
    if outlook.cluster_size > 1:
        said.append("the differences within a cluster correlate by .2")
    if outlook.repeats > 1 and outlook.repeats_differ:
        said.append("half of the variation is noise that repeats average away")
    return listing(said)
