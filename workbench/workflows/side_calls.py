"""A few calls outside any run, through the same gateway and cache."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace

from workbench.prompts import Prompt
from workbench.providers import Ledger, Model, Outcome, Reply, Request, Session
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress


class BudgetSpent(UserError):
    pass


class _Errand:
    def __init__(self, workspace: Workspace, requests: list[list[Request]], fresh: bool, progress: Progress) -> None:
        self._workspace, self._requests, self._fresh, self._progress = workspace, requests, fresh, progress
        self._total = sum(map(len, requests))
        self.outcomes: dict[int, Outcome] = {}

    def take(self, model: int, most: int) -> list[Request]:
        taken, self._requests[model] = self._requests[model][:most], self._requests[model][most:]
        return taken

    def recall(self, keys: Sequence[bytes]) -> Mapping[bytes, Reply]:
        return {} if self._fresh else self._workspace.replies.recall(keys)

    def save(self, outcomes: Sequence[Outcome], ledger: Ledger, notes: Sequence[str]) -> None:
        if outcomes and not self._workspace.read_only:
            self._workspace.replies.keep(outcomes)
        self.outcomes |= {outcome.request.id: outcome for outcome in outcomes}

    def show(self, state: str) -> None:
        self._progress.show(state or "Asking the model", len(self.outcomes), 0 if state else self._total)


def ask(
    workspace: Workspace,
    services: Services,
    models: Sequence[Model],
    asked: Sequence[Sequence[Request]],
    progress: Progress,
    *,
    fresh: bool = False,
    ledger: Ledger | None = None,
) -> list[list[Outcome]]:
    """For each model, the outcomes of its requests, whose ids are ignored. A dead address is reported at once."""
    ids = itertools.count()
    requests = [[replace(request, id=next(ids)) for request in own] for own in asked]
    errand = _Errand(workspace, list(requests), fresh, progress)
    ending = Session(services.gateway, models, errand, ledger or Ledger(), patience=0).run(progress)
    progress.check()
    if ending.reason != "done":
        raise (BudgetSpent if ending.reason == "budget" else UserError)(ending.text)
    return [[errand.outcomes[request.id] for request in own] for own in requests]


def ask_once(workspace: Workspace, services: Services, model: Model, prompt: Prompt, progress: Progress) -> Reply:
    [[outcome]] = ask(workspace, services, [model], [[Request(0, prompt.messages())]], progress, fresh=True)
    if outcome.reply is None:
        raise UserError(outcome.failure)
    return outcome.reply
