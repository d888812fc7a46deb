"""Makes a run of a package's records. Records that do not fit each other raise a ValueError."""

import itertools
from collections.abc import Iterable, Mapping

from workbench.experiments.plan import Plan
from workbench.packages.manifest import Manifest
from workbench.people.panel import Panel
from workbench.store import Workspace
from workbench.store.runs.notes import NOTES
from workbench.store.runs.records import ItemRecord, RunRecords
from workbench.system import limits
from workbench.system.progress import Progress

_TRIALS_AT_ONCE = 1000


def load_run(
    workspace: Workspace, run: int, manifest: Manifest, items: Iterable[ItemRecord], progress: Progress
) -> None:
    """`run` has been begun, with its plan. It is never marked as running, so it calls nothing unasked."""
    records = RunRecords(workspace.connection)
    plan = manifest.plan
    rated = {id for panel in manifest.panels for id in _trials_of(panel)}
    ids: dict[int, int] = {}
    position = 0
    trials = 0
    waiting = iter(items)
    while some := list(itertools.islice(waiting, max(1, _TRIALS_AT_ONCE * plan.items // max(1, plan.trials)))):
        progress.report("Reading the trials", position, manifest.items)
        for item in some:
            _check(item, plan)
        trials += sum(len(item.trials) for item in some)
        if trials > limits.RUN_TRIALS or position + len(some) > manifest.items:
            raise ValueError("There are too many records.")
        ids |= {old: new for old, new in records.add_items(run, position, some).items() if old in rated}
        position += len(some)
    if position != manifest.items or not trials or ids.keys() != rated:
        raise ValueError("Some records are missing.")
    for panel in manifest.panels:
        workspace.panels.save(run, _with_ids(panel, ids))
    records.set_course(run, manifest.created, manifest.spent, manifest.calls, NOTES.dump_json(manifest.notes).decode())
    workspace.runs.set_state(run, "done" if manifest.state == "done" else "paused")


def _check(item: ItemRecord, plan: Plan) -> None:
    asked = {(prompt.variant, prompt.turn) for prompt in item.prompts}
    fits = len(item.cells) == len(plan.source.columns) or not plan.source.columns
    for trial in item.trials:
        fits &= trial.variant < len(plan.variants) and trial.model < len(plan.models)
        fits &= 1 <= trial.repeat <= plan.repeats and (trial.variant, trial.turn) in asked
    for variant, wording in item.wordings.items():
        family = plan.variants[variant].other_wordings if variant < len(plan.variants) else []
        fits &= not (family and wording.isdecimal() and int(wording) > len(family) + 1)
    if not fits:
        raise ValueError("An item does not fit the plan.")


def _trials_of(panel: Panel) -> set[int]:
    pairs = [(card.trial, card.against) for card in panel.cards] + [(tie.trial, tie.against) for tie in panel.ties]
    return {id for pair in pairs for id in pair if id is not None}


def _with_ids(panel: Panel, ids: Mapping[int, int]) -> Panel:
    cards = [
        card.model_copy(update={"trial": ids[card.trial], "against": card.against and ids[card.against]})
        for card in panel.cards
    ]
    ties = [tie.model_copy(update={"trial": ids[tie.trial], "against": ids[tie.against]}) for tie in panel.ties]
    return panel.but(cards=cards, ties=ties)
