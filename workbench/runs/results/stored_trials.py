"""A table of stored trials, made fit for the analysis."""

from typing import TYPE_CHECKING

from workbench.experiments.plan import Plan

if TYPE_CHECKING:
    import pandas as pd


def named(trials: "pd.DataFrame", plan: Plan) -> "pd.DataFrame":
    """Stored trials know their variant and model by number."""
    import pandas as pd

    names = {"variant": [variant.name for variant in plan.variants], "model": [model.label for model in plan.models]}
    for column, categories in names.items():
        trials[column] = pd.Categorical.from_codes(trials[column], pd.Index(categories))
    return trials


def counted(trials: "pd.DataFrame", plan: Plan) -> "pd.DataFrame":
    """The trials that the finding is about."""
    from workbench.analysis.stats.samples import last_turns

    return last_turns(trials) if plan.last_turn_only else trials
