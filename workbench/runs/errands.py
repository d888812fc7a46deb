"""A few calls outside any run, through the same gateway and cache."""

import secrets
import statistics
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.chat import Conversation, Reply
from workbench.experiments.costs.estimates import Estimate, Load, estimate
from workbench.providers import Ledger, Model, Outcome, Request, Session
from workbench.providers.cache_keys import CacheKeys
from workbench.providers.notes import CallNote
from workbench.providers.scheduling.traffic import Call
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.store.runs.replies import newest
from workbench.system.errors import UserError
from workbench.system.progress import Progress

_DRAWS = 10**6


class BudgetSpent(UserError):
    """The budget ran out before every prompt was answered."""

    outcomes: Mapping[object, Outcome] = {}  # those that had come, by their prompts' places


@dataclass(frozen=True, slots=True)
class Errand:
    """Some prompts for one model. The same value gives the price and makes the calls."""

    model: Model
    prompts: Sequence[Conversation]
    written: float = 0  # a guess at the tokens of one reply
    temperature: float | None = None  # in place of the model's
    draws: Sequence[int] = ()  # one for each prompt: with another number, the same prompt is another call
    fresh: bool = False  # whether to pass over the replies in the cache

    @property
    def price(self) -> Estimate:
        read = statistics.fmean([prompt.tokens for prompt in self.prompts] or [0])
        return estimate([Load(self.model, len(self.prompts), read, self.written)])

    def ask(
        self, workspace: Workspace, services: Services, progress: Progress, ledger: Ledger | None = None
    ) -> list[Outcome]:
        """The outcomes, in the order of the prompts. A dead address is reported at once."""
        work = _ErrandWork(workspace, self, progress)
        ending = Session(services.gateway, [self.model], work, ledger or Ledger(), patience=0).run(progress)
        progress.check()
        if ending.reason == "budget":
            spent = BudgetSpent(ending.text)
            spent.outcomes = work.outcomes
            raise spent
        if ending.reason != "done":
            raise UserError(ending.text)
        return [work.outcomes[place] for place in range(len(self.prompts))]


class _ErrandWork:
    """An errand as the `Work` of a session. A request's purpose is its prompt's place."""

    def __init__(self, workspace: Workspace, errand: Errand, progress: Progress) -> None:
        self._workspace = workspace
        self._waiting = deque[Request]()
        for place, prompt in enumerate(errand.prompts):
            draw = errand.draws[place] if errand.draws else 1
            self._waiting.append(Request(prompt, draw, errand.temperature, purpose=place))
        self._total = len(errand.prompts)
        self._fresh = errand.fresh
        self._progress = progress
        self._unsaved: list[Outcome] = []
        self.outcomes: dict[object, Outcome] = {}

    def keys_for(self, model: Model) -> CacheKeys:
        return self._workspace.replies.keys_for(model)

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
            self._workspace.replies.keep(outcome.keyed_reply for outcome in self._unsaved)
        self._unsaved = []

    def show(self, state: str) -> None:
        self._progress.show(state or "Asking the model", len(self.outcomes), 0 if state else self._total)


def new_draws(wanted: int) -> range:
    """They bring new replies also from a model that answers the same request in the same way."""
    first = secrets.randbelow(_DRAWS) * wanted + 1
    return range(first, first + wanted)


def replies_in(outcomes: Sequence[Outcome]) -> list[Reply]:
    """Those that came. If none did, the first failure is raised."""
    replies = [outcome.reply for outcome in outcomes if outcome.reply]
    if not replies:
        raise UserError(outcomes[0].failure)
    return replies


def ask_once(workspace: Workspace, services: Services, model: Model, prompt: Conversation, progress: Progress) -> Reply:
    return replies_in(Errand(model, [prompt], fresh=True).ask(workspace, services, progress))[0]


def try_model(
    workspace: Workspace, services: Services, model: Model, progress: Progress, key: str | None = None
) -> Reply:
    """A tiny call. `key` is tried in place of the saved one, and is not kept."""
    brief = model.model_copy(update={"max_tokens": 16}) if model.builtin else model
    prompt = Conversation.of("Say hello in three words.")
    if key is None:
        return ask_once(workspace, services, brief, prompt, progress)
    with services.gateway.keys.on_trial(model.address, key) as name:
        return ask_once(workspace, services, brief.model_copy(update={"key_name": name}), prompt, progress)


def with_room(model: Model, tokens: int = 0) -> Model:
    """For a reply that holds whole wordings, which the limit for an answer would cut off."""
    return model.model_copy(update={"max_tokens": max(model.token_limit, tokens, 2048 if model.local else 4096)})
