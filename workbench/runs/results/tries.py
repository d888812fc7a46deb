"""One try at a rewrite beside the try before it: which items changed."""

from dataclasses import dataclass

from workbench.experiments.plan import Plan, RatedMeasure, plan_of
from workbench.runs.results.results import Results
from workbench.runs.results.stored_trials import counted, named
from workbench.store import Run, Workspace
from workbench.store.runs.lookup import Trial, TrialFilter


@dataclass(frozen=True, slots=True)
class ItemChanges:
    """Of one variant on one measure. The lists have the items' positions in the later run."""

    measure: str
    variant: int
    better: tuple[int, ...]
    worse: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SinceLastTry:
    """How a run differs from the try before it."""

    earlier: Run
    changes: list[ItemChanges]  # for each measure that both have and that has a better direction


def since_last_try(workspace: Workspace, results: Results) -> SinceLastTry | None:
    run = results.run
    plan = results.plan
    earlier = workspace.runs.find(plan.last_try) if plan and plan.last_try else None
    if not run or not plan or not earlier:
        return None
    before = plan_of(earlier)
    positions = {item: position for position, item in enumerate(workspace.runs.items(run.id))}
    moved = {place: positions.get(item) for place, item in enumerate(workspace.runs.items(earlier.id))}
    changes = []
    for rated in plan.rated_measures:
        setting = plan.setting(rated)
        if not setting.gain(1) or not any(_is_same(rated, other) for other in before.rated_measures):
            continue
        now = counted(named(workspace.frames.scores(run.id, rated.key), plan), plan)
        then = counted(named(workspace.frames.scores(earlier.id, rated.key), before), before)
        then["item"] = then["item"].map(moved)
        for variant, counterpart in _counterparts(plan, before).items():
            new = now[now["variant"] == plan.variants[variant].name].groupby(["item", "model"])["score"].mean()
            old = then[then["variant"] == before.variants[counterpart].name].groupby(["item", "model"])["score"].mean()
            gains = (setting.gain(1) * (new - old)).groupby("item").mean().round(9)
            better = tuple(map(int, gains.index[gains > 0]))
            worse = tuple(map(int, gains.index[gains < 0]))
            changes.append(ItemChanges(rated.name, variant, better, worse))
    return SinceLastTry(earlier, changes)


def in_last_try(workspace: Workspace, plan: Plan, trial: Trial) -> Trial | None:
    """The same item's trial in the wording that this one's took the place of."""
    earlier = workspace.runs.find(plan.last_try) if plan.last_try else None
    if not earlier:
        return None
    before = plan_of(earlier)
    counterpart = _counterparts(plan, before).get(trial.variant)
    labels = [model.label for model in before.models]
    label = plan.models[trial.model].label
    if counterpart is None or label not in labels:
        return None
    same = TrialFilter(counterpart, labels.index(label), item=trial.item, turn=trial.turn)
    found = workspace.reading.get(workspace.reading.matching(earlier.id, before.main.key, same))
    return next((entry for entry in found if entry.repeat == trial.repeat), None)


def _is_same(rated: RatedMeasure, other: RatedMeasure) -> bool:
    return rated.key == other.key and rated.measure.scores_as(other.measure)


def _counterparts(plan: Plan, before: Plan) -> dict[int, int]:
    """For each variant whose wording is new: its prompt's earlier version, else the one of its name or place."""
    names = [variant.name for variant in before.variants]
    by_prompt = {version.prompt: name for name, version in before.prompt_versions.items()}
    old_wordings = [variant.wordings for variant in before.variants]
    found = {}
    for place, variant in enumerate(plan.variants):
        version = plan.prompt_versions.get(variant.name)
        name = by_prompt.get(version.prompt, variant.name) if version else variant.name
        counterpart = names.index(name) if name in names else place
        if variant.wordings not in old_wordings and counterpart < len(names):
            found[place] = counterpart
    return found
