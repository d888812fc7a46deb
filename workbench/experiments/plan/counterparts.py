"""Finds a prompt, its model and its items in earlier runs. They are known by their content, and not by a name."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass

from workbench.experiments.plan.clusters import shown_columns
from workbench.experiments.plan.earlier_runs import content_of, wordings_of
from workbench.experiments.plan.parts import RatedMeasure
from workbench.experiments.plan.plan import Plan, plan_of
from workbench.providers import Model
from workbench.providers.cache_keys import model_facts
from workbench.store import Run, Workspace
from workbench.store.runs.runs import ItemCells

Content = tuple[int, str | None, int]  # what was asked, its right answer, and which of the items with those it is


@dataclass(frozen=True, slots=True, eq=False)
class Subject:
    """One variant with one model, in one run."""

    run: Run
    plan: Plan
    variant: int
    model: int

    @property
    def name(self) -> str:
        return self.plan.variants[self.variant].name

    @property
    def answering(self) -> Model:
        return self.plan.models[self.model]


@dataclass(frozen=True, slots=True, eq=False)
class Counterpart(Subject):
    """The subject of an earlier run that a later one may be compared with."""

    is_same_prompt: bool
    is_same_model: bool  # as it was asked for; a provider may still have served another

    @property
    def is_unchanged(self) -> bool:
        return self.is_same_prompt and self.is_same_model


class FinishedRuns:
    """The listed ones that have their items, the newest first."""

    def __init__(self, workspace: Workspace, before: int | None = None) -> None:
        self._runs = []
        for run in workspace.runs.all():
            if run.state == "done" and (before is None or run.id < before):
                plan = plan_of(run)
                if _has_items(plan):
                    self._runs.append((run, plan, _prompts_of(plan)))

    def counterparts(self, plan: Plan, variant: int, model: int) -> list[Counterpart]:
        """One from each run that has the same prompt, or else a variant of the same name.

        A run from a package counts only for a check that has no other to go by.
        """
        if not self._runs:
            return []
        prompt = _prompts_of(plan)[variant]
        name = plan.variants[variant].name
        found = []
        for run, earlier, prompts in self._runs:
            namesakes = [place for place in earlier.asked_numbers if earlier.variants[place].name == name]
            places = [place for place, other in enumerate(prompts) if other == prompt] or namesakes
            if places:
                nearest = nearest_model(plan.models[model], earlier)
                is_same_model = _settings(earlier.models[nearest]) == _settings(plan.models[model])
                is_same_model &= earlier.temperatures == plan.temperatures
                found.append(Counterpart(run, earlier, places[0], nearest, prompts[places[0]] == prompt, is_same_model))
        own = [other for other in found if not other.plan.package]
        if plan.is_recheck and not any(other.is_same_prompt for other in own):
            return found
        return own


def has_own_items(plan: Plan) -> bool:
    return _has_items(plan) and not plan.package


def _has_items(plan: Plan) -> bool:
    return bool(plan.source.columns) and not plan.source.is_left_out


def closest(counterparts: list[Counterpart]) -> list[Counterpart]:
    """Those with the same prompt if there are any, and of those the ones with the same model."""
    best = max(((other.is_same_prompt, other.is_same_model) for other in counterparts), default=None)
    return [other for other in counterparts if (other.is_same_prompt, other.is_same_model) == best]


def comparable(shared: Mapping[Counterpart, Sized]) -> list[Counterpart]:
    """The closest, given the items that each shares. One with under half of what another shares is passed over."""
    sharing = closest([before for before, items in shared.items() if len(items)])
    most = max((len(shared[before]) for before in sharing), default=0)
    return [before for before in sharing if len(shared[before]) >= most / 2]


def last_and_first(rated: RatedMeasure, counterparts: Sequence[Counterpart]) -> list[Counterpart]:
    """Of those that have the measure. The first shows a slow drift, which only an unchanged prompt can have."""
    having = [before for before in counterparts if same_measure(rated, before.plan)]
    if len(having) > 1 and having[-1].is_unchanged:
        return [having[0], having[-1]]
    return having[:1]


def same_measure(rated: RatedMeasure, plan: Plan) -> RatedMeasure | None:
    """Whatever it was named."""
    for other in plan.rated_measures:
        renamed = other.measure.model_copy(update={"name": rated.name})
        if not other.is_second_opinion and renamed.scores_as(rated.measure):
            return other
    return None


def nearest_model(model: Model, earlier: Plan) -> int:
    """Its place among an earlier plan's models, or else the first one's."""
    likeness = [(_settings(other) == _settings(model), other.model == model.model) for other in earlier.models]
    return likeness.index(max(likeness))


def items_by_content(items: Iterable[ItemCells], plan: Plan, variant: int) -> dict[Content, int]:
    """Their positions in the run."""
    shown = shown_columns(plan.variants[variant], plan.source.columns, plan.source.roles)
    seen = Counter[tuple[int, str | None]]()
    positions = {}
    for item in items:
        asked = content_of(item.cells, shown), item.target
        seen[asked] += 1
        positions[*asked, seen[asked]] = item.position
    return positions


def shared_positions(now: dict[Content, int], earlier: dict[Content, int]) -> dict[int, int]:
    """By each shared item's position now, the one that it had."""
    return {position: earlier[content] for content, position in now.items() if content in earlier}


def _prompts_of(plan: Plan) -> list[object]:
    documents = [document.digest for document in plan.documents]
    partner = plan.partner and plan.partner.model and (plan.partner.turns, plan.partner.model.model)
    prompts: list[object] = []
    for variant, wording in zip(plan.variants, wordings_of(plan), strict=True):
        ladder = plan.source.ladders.get(variant.ladder) if variant.ladder else None
        prompts.append((wording, documents, partner, ladder))
    return prompts


def _settings(model: Model) -> list[object]:
    """Without its address, since a local server's may change from day to day."""
    return [model.preset.key, *model_facts(model)[1:]]
