"""A few calls outside any run, through the same gateway and cache."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from workbench.prompts import Prompt
from workbench.providers import Ledger, Model, Outcome, Reply, Request, Session
from workbench.providers.notes import CallNote
from workbench.providers.traffic import Call
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.store.replies import newest
from workbench.system.errors import UserError
from workbench.system.progress import Progress


class BudgetSpent(UserError):
    outcomes: Mapping[object, Outcome] = {}  # those that had come, by their requests' places


class _Errand:
    """The `Work` of a session with one model. A request's purpose is its place in the list."""

    def __init__(self, workspace: Workspace, requests: Sequence[Request], fresh: bool, progress: Progress) -> None:
        self._workspace = workspace
        self._waiting = deque(replace(request, purpose=place) for place, request in enumerate(requests))
        self._total = len(requests)
        self._fresh = fresh
        self._progress = progress
        self._unsaved: list[Outcome] = []
        self.outcomes: dict[object, Outcome] = {}

    def take(self, lane: int, most: int) -> list[Request]:
        return [self._waiting.popleft() for _ in range(min(most, len(self._waiting)))]

    def recall(self, lane: int, calls: Sequence[Call]) -> list[Reply | None]:
        known = {} if self._fresh else self._workspace.replies.recall([call.cache_key for call in calls])
        return [newest(known.get(call.cache_key, {})) for call in calls]

    def receive(self, outcomes: Sequence[Outcome]) -> None:
        self._unsaved += outcomes
        self.outcomes |= {outcome.request.purpose: outcome for outcome in outcomes}

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def save(self, ledger: Ledger, notes: Sequence[CallNote]) -> None:
        if self._unsaved and not self._workspace.read_only:
            self._workspace.replies.keep(self._unsaved)
        self._unsaved = []

    def show(self, state: str) -> None:
        self._progress.show(state or "Asking the model", len(self.outcomes), 0 if state else self._total)


def ask(
    workspace: Workspace,
    services: Services,
    model: Model,
    requests: Sequence[Request],
    progress: Progress,
    *,
    fresh: bool = False,
    ledger: Ledger | None = None,
) -> list[Outcome]:
    """The outcomes, in the order of the requests. A dead address is reported at once."""
    errand = _Errand(workspace, requests, fresh, progress)
    ending = Session(services.gateway, [model], errand, ledger or Ledger(), patience=0).run(progress)
    progress.check()
    if ending.reason == "budget":
        spent = BudgetSpent(ending.text)
        spent.outcomes = errand.outcomes
        raise spent
    if ending.reason != "done":
        raise UserError(ending.text)
    return [errand.outcomes[place] for place in range(len(requests))]


def ask_once(workspace: Workspace, services: Services, model: Model, prompt: Prompt, progress: Progress) -> Reply:
    [outcome] = ask(workspace, services, model, [Request(prompt.messages())], progress, fresh=True)
    if outcome.reply is None:
        raise UserError(outcome.failure)
    return outcome.reply


def try_model(
    workspace: Workspace, services: Services, model: Model, progress: Progress, key: str | None = None
) -> Reply:
    """A tiny call. `key` is tried in place of the saved one, and is not kept."""
    brief = model.model_copy(update={"max_tokens": 16}) if model.builtin else model
    prompt = Prompt("", "Say hello in three words.")
    if key is None:
        return ask_once(workspace, services, brief, prompt, progress)
    with services.gateway.keys.on_trial(model.address, key) as name:
        return ask_once(workspace, services, brief.model_copy(update={"key_name": name}), prompt, progress)


def with_room(model: Model, tokens: int = 0) -> Model:
    """For a reply that holds whole wordings, which the limit for an answer would cut off."""
    return model.model_copy(update={"max_tokens": max(model.token_limit, tokens, 2048 if model.local else 4096)})
