"""Notices when a run turns out much dearer than its forecast, because one of its models reasons."""

from workbench.experiments.plan import Plan
from workbench.providers import Model, price_of
from workbench.providers.learnt import traits_of
from workbench.providers.notes import Reasons
from workbench.providers.prices import FREE
from workbench.runs.remaining import still_to_come
from workbench.store import Run, Workspace
from workbench.store.run_notes import ForecastRaised
from workbench.system.phrasing import listing

_TIMES = 2
_DOLLARS = 0.5  # a smaller rise is not worth an interruption


class PriceWatch:
    def __init__(self, workspace: Workspace, run: Run, plan: Plan) -> None:
        self._workspace = workspace
        self._run = run.id
        self._plan = plan
        paid = [model for model in plan.called if price_of(model) not in {None, FREE}]
        self._watched = [model for model in paid if not _was_foreseen(model, run)]
        self._forecast = (
            still_to_come(workspace, run.id, plan.with_models(self._as_forecast)).cost if self._watched else 0
        )

    def surprise(self) -> ForecastRaised | None:
        """Each comes once."""
        found = [model for model in self._watched if model.reasons]
        if not found:
            return None
        self._watched = [model for model in self._watched if model not in found]
        rest = still_to_come(self._workspace, self._run, self._plan).cost
        if rest < _TIMES * self._forecast:
            return None
        return ForecastRaised(model=listing(model.label for model in found), before=self._forecast, rest=rest)

    def needs_consent(self, raised: ForecastRaised) -> bool:
        """A user who set a budget in money has already said how much the run may cost."""
        return self._plan.budget is None and raised.rest - raised.before >= _DOLLARS

    def _as_forecast(self, model: Model) -> Model:
        return model.model_copy(update={"reasoning_effort": "none"}) if model in self._watched else model


def _was_foreseen(model: Model, run: Run) -> bool:
    """Whether the user knows that it reasons. Another run may have shown it since this one was launched."""
    learnt = traits_of(model.traits_key).reasons_since or 0
    was_told = any(isinstance(note, Reasons) and note.model == model.label for note in run.notes)
    return model.reasons and (learnt < run.created or was_told)
