"""Makes a trim of a design: its parts, its split, its price, and what so many inputs can show."""

import math
import time

from workbench.analysis.stats.omissions import worth_noticed
from workbench.experiments.checks.mistakes import unfilled_placeholders
from workbench.experiments.costs.estimates import one_after_another
from workbench.experiments.design import Design
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.search_settings import Improving
from workbench.experiments.design.trim_settings import Trimming
from workbench.experiments.forecast import Owed, estimate_of, forecast_of, known_speeds
from workbench.experiments.plan.leads import leads_of
from workbench.experiments.plan.usable_items import UsableItems
from workbench.prompts.parts import named_parts
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.studies.search.budget_shares import to_set_aside
from workbench.studies.search.plans import plan_of_test
from workbench.studies.search.preparation import (
    Prospect,
    as_raced,
    check_budget,
    check_main_measure,
    proposal_for,
    spellings_of,
)
from workbench.studies.search.schedule import FEWEST_SEALED, split
from workbench.studies.search.search import Search, searches_before
from workbench.studies.search.trim_parts import Trim
from workbench.studies.trim.plans import plan_of_omissions
from workbench.studies.trim.proof import fewest_sealed, usual_margin
from workbench.system.errors import UserError
from workbench.system.text.phrases import count, listing, shorten

_FEWEST_PARTS = 3
_MOST_PARTS = 100
_FEWEST_OPEN = 15  # items, or clusters; and there must be one for each part
_LARGE_WORTH = 0.25  # of the scale
_COMFORTABLE = 2.5  # times the fewest sealed items, with which replies may differ a little and still pass


def trim_prospect(
    workspace: Workspace, services: Services, design: Design, usable: UsableItems, pasted: Pasted | None = None
) -> Prospect:
    """Nothing is stored or asked. Where too few items could be sealed to prove anything, none is."""
    design = design.followed(workspace)
    settings = design.trim or Trimming()
    prompts = [variant for variant in design.variants if not variant.recorded]
    measures = [measure for measure in design.measures if not measure.by_people or measure.name == design.main_name]
    alone = design.but(variants=prompts[:1], measures=measures, trim=settings)
    whole = forecast_of(workspace, services.renderer, as_raced(alone), usable)
    if whole.plan.variants[0].other_wordings:
        raise UserError("A trim is for one wording, so each value must be a single text, and not a list.")
    check_main_measure(whole.plan)
    trim = Trim.of(whole.plan.variants[0].template, settings)
    _check_parts(trim)
    drawn = usable.draw(whole.plan.sample)
    open, sealed = split(drawn, [usable.clusters.of(index) or index for index in drawn])
    margin = settings.margin or usual_margin(len(sealed))
    fewest_open = max(_FEWEST_OPEN, len(trim.tested))
    if _units(usable, sealed) < max(FEWEST_SEALED, fewest_sealed(margin)) or _units(usable, open) < fewest_open:
        open, sealed = list(drawn), []
    if _units(usable, open) < fewest_open:
        units = "groups of inputs that belong together" if usable.clusters else "inputs"
        raise UserError(
            f"There are too few inputs to tell {len(trim.tested):,} parts apart. That takes at least {fewest_open} "
            f"{units}, and 300 are much better. Nothing was asked."
        )
    search = Search(
        plan=whole.plan.but(smallest_difference=margin, leads=leads_of(whole.plan, usable)),
        settings=Improving(growth=0),
        trim=trim,
        created=time.time(),
        prompt=prompts[0].link,
        pasted=pasted,
        placeholders=spellings_of(pasted, whole.plan),
        open=open,
        sealed=sealed,
        candidates=[],
    )
    plans = [plan_of_omissions(search), *([plan_of_test(search)] if sealed else [])]
    plans[0].check_limits()
    tokens = whole.prompt_tokens
    estimates = [estimate_of(plan, Owed.of_new_run(plan), tokens, known_speeds(workspace, plan)) for plan in plans]
    if sealed:
        search = search.but(set_aside=to_set_aside(search, tokens))
        check_budget(search, estimates[-1])
    total = one_after_another(estimates)
    noticed = worth_noticed(len(open), len(trim.tested) * len(plans[0].rated_measures))
    doubts = _doubts(workspace, search, usable, noticed)
    budget = search.plan.budget
    if (budget is not None and total.cost > budget) or (search.plan.max_calls or math.inf) < total.calls:
        doubts.append("The budget will probably run out. The trim then pauses, and loses nothing.")
    if len(design.models) > 1:
        doubts.append(f"A trim is for one model, so it asks only {search.plan.models[0].label}.")
    doubts += [*unfilled_placeholders(search.plan), *search.plan.source.notes()]
    return Prospect(search, total, _about(search, noticed), doubts, proposal_for(workspace, search, total))


def _units(usable: UsableItems, items: list[int]) -> int:
    return len(usable.clusters.sizes_among(items) or items)


def _check_parts(trim: Trim) -> None:
    settings = trim.settings
    for words in (*settings.lock, *settings.free, *(name for names in settings.merge for name in names)):
        if not named_parts(trim.parts, [words]):
            raise UserError(f"No part of the prompt has the words “{shorten(words, 60)}”. Check their spelling.")
    tested = len(trim.tested)
    if tested < _FEWEST_PARTS:
        has = f"only {count(tested, 'part')}" if tested else "no part"
        finer = "" if settings.split == "sentences" else "split it into sentences, or "
        unlock = "unlock some, or " if settings.lock else ""
        raise UserError(
            f"The prompt has {has} that can be left out, and a trim needs {_FEWEST_PARTS}. You can {unlock}{finer}"
            "compare it with a shorter prompt of your own. Nothing was asked."
        )
    if tested > _MOST_PARTS:
        raise UserError(
            f"The prompt has {tested:,} parts, above the limit of {_MOST_PARTS}. Split it into sections, or lock some."
        )


def _about(search: Search, noticed: float) -> str:
    assert search.trim
    said = (
        f"{count(len(search.trim.tested), 'part')} will be left out by turns on {count(len(search.open), 'input')}. "
        f"That can show a part that is worth about {100 * noticed:.0f} points out of 100, or more."
    )
    if not search.sealed:
        return said
    return (
        f"{said} A shorter prompt is proposed only if {len(search.sealed):,} other inputs show that it is at most "
        f"{search.plan.smallest_difference:g} points worse on every measure."
    )


def _doubts(workspace: Workspace, search: Search, usable: UsableItems, noticed: float) -> list[str]:
    assert search.trim
    fewest = max(FEWEST_SEALED, fewest_sealed(search.plan.smallest_difference))
    said = []
    if noticed > _LARGE_WORTH:
        said.append("With so few inputs, only a part that matters a great deal will show. Use 300 if you can.")
    if not search.sealed:
        needed = 2 * max(fewest, len(search.trim.tested))
        units = "separate inputs" if usable.clusters else "inputs"
        said.append(f"No shorter prompt will be proposed, since it takes at least {needed:,} {units} to prove one.")
    elif _units(usable, search.sealed) < _COMFORTABLE * fewest:
        said.append("Even a good shorter prompt may not pass its test, unless you add inputs.")
    if search.plan.leads:
        leads = listing(f"“{name}”" for name in search.plan.leads)
        said.append(f"Found by looking at failures on these inputs, so with no say in the trim: {leads}.")
    if search.sealed and searches_before(workspace, search.plan):
        said.append("These inputs have tested another prompt before. Fresh ones would give a surer answer.")
    return said
