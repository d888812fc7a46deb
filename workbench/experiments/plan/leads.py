"""A check that was made of failures is a lead on the inputs where those were found.

It carries fingerprints of them, so it stays one in a file, in a package and after its run is gone.
"""

import hashlib
import json
from collections.abc import Sequence

from workbench.chat import Enclosures
from workbench.chat.stored import load_messages
from workbench.experiments.plan.plan import Plan, plan_of
from workbench.experiments.plan.usable_items import UsableItems
from workbench.experiments.plan.used_columns import own_texts
from workbench.grading.measures.questions import JudgeCheck
from workbench.store import Workspace
from workbench.system.errors import UserError

_MOST_FINGERPRINTS = 1000  # of a run's items, which are in random order
_BYTES = 6


def fingerprints_of_run(workspace: Workspace, run: int) -> str:
    """For a check's `found_on`."""
    plan = plan_of(workspace.runs.get(run))
    items = workspace.runs.frozen_items(run, _MOST_FINGERPRINTS)
    return " ".join(sorted({_fingerprint(plan, item.cells) for item in items}))


def leads_of(plan: Plan, usable: UsableItems) -> list[str]:
    """The names of the checks that were found on any item of its data, since its sample may grow."""
    found = [measure for measure in plan.measures if isinstance(measure, JudgeCheck) and measure.found_on]
    if not found:
        return []
    inputs: set[str] = set()
    for batch in usable.batches(range(len(usable))):
        inputs.update(_fingerprint(plan, item.cells) for item in usable.items(batch))
    leads = [check.name for check in found if not inputs.isdisjoint(check.found_on.split())]
    if plan.main_name in leads:
        raise UserError(
            f"“{plan.main_name}” was found by looking at failures on these very inputs, so it cannot decide "
            "between the prompts on them. Choose other inputs, or another main measure."
        )
    return leads


def _fingerprint(plan: Plan, cells: Sequence[str]) -> str:
    """Of what the user says, whichever other columns a prompt shows. A package may lack a log's system message."""
    source = plan.source
    if not source.columns:
        return ""
    texts = own_texts(plan, cells)[:1]
    if source.roles.history:
        history = load_messages(cells[source.columns.index(source.roles.history)].strip())
        texts += [message.text for message in Enclosures(history).exchanges]
    if source.roles.attachment:
        texts.append(cells[source.columns.index(source.roles.attachment)])
    words = json.dumps([text.split() for text in texts])
    return hashlib.blake2b(words.encode(), digest_size=_BYTES).hexdigest()
