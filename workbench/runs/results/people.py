"""People's ratings of a run, as its results need them."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

from workbench.experiments.plan import Plan, RatedMeasure
from workbench.people.panel import Panel
from workbench.people.task import asking_for
from workbench.store import Workspace

if TYPE_CHECKING:
    import pandas as pd

    from workbench.analysis.stats.agreement import Agreement

_PLACE = ["item", "variant", "model", "repeat", "turn"]


@dataclass(frozen=True, slots=True, eq=False)
class Raters:
    """Who rated one measure."""

    panel: Panel
    people: int  # who count, and have rated something
    ratings: int
    agreement: "Agreement | None"
    means: "pd.DataFrame"  # a trial's place in numbers, its id as `trial`, and its mean as `human`


def panel_of(workspace: Workspace, run: int, rated: RatedMeasure) -> Panel | None:
    return workspace.panels.find(run, asking_for(rated.measure))


def mean_ratings(workspace: Workspace, panel: Panel) -> dict[int, float]:
    """By trial. In a preference the baseline has a half, and so has a reply that is the same as the baseline's."""
    by_trial = defaultdict(list)
    for rating in workspace.panels.ratings(panel, panel.counted):
        by_trial[rating.trial].append(rating.value)
    means = {trial: fmean(values) for trial, values in by_trial.items()}
    if not means:
        return {}
    halves = [card.against for card in panel.cards if card.against and card.trial in means]
    # Ties need no rating, so they count only as far as people have got. Else they would crowd an unfinished sample.
    reached = sum(card.trial in means for card in panel.cards)
    for tie in panel.ties:
        if tie.after <= reached:
            halves += [tie.trial, tie.against]
    return means | dict.fromkeys(halves, 0.5)


def raters_of(workspace: Workspace, run: int, rated: RatedMeasure) -> Raters | None:
    """None if no sample was drawn for this measure."""
    import pandas as pd

    from workbench.analysis.stats.agreement import agreement

    panel = panel_of(workspace, run, rated)
    if panel is None:
        return None
    places = pd.DataFrame(workspace.panels.places(run, panel.positions), columns=["trial", *_PLACE])
    means = places.assign(human=places["trial"].map(mean_ratings(workspace, panel)).astype(float))
    ratings = pd.DataFrame(workspace.panels.ratings(panel, panel.counted), columns=["reply", "person", "value"])
    ratings["item"] = ratings["reply"].map(places.set_index("trial")["item"])
    return Raters(panel, int(ratings["person"].nunique()), len(ratings), agreement(ratings), means)


def with_human(trials: "pd.DataFrame", raters: Raters, plan: Plan) -> "pd.DataFrame":
    """`trials` have their variants and models by name, swapped if the run compares models."""
    import pandas as pd

    numbers = trials[_PLACE].assign(variant=trials["variant"].cat.codes, model=trials["model"].cat.codes)
    if plan.compares_models:
        numbers = numbers.rename(columns={"variant": "model", "model": "variant"})
    known = raters.means.set_index(_PLACE).reindex(pd.MultiIndex.from_frame(numbers[_PLACE]))
    return trials.assign(human=known["human"].to_numpy(), trial=known["trial"].to_numpy())
