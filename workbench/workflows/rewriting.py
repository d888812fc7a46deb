"""Has one of the user's models rewrite a message in another tone, and keeps only what still sets the same task."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from workbench.chat import without_reasoning
from workbench.experiments.estimates import Estimate, Load, estimate
from workbench.ladders.model_breeder import role_for, wordings_in
from workbench.ladders.survival import what_changed
from workbench.politeness.rewording import Suggestion, without_stock_phrases
from workbench.prompts import Prompt
from workbench.providers import Model, Request
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.workflows.side_calls import ask, with_room

_TRIES = 3
_TEMPERATURE = 0.8
_DRAWS = 10**6
_LEAST_GAIN = 0.01


@dataclass(frozen=True, slots=True)
class Rewrites:
    kept: list[Suggestion]
    dropped: list[str]  # why each of the others was


@dataclass(frozen=True, slots=True)
class Rewriting:
    text: str
    direction: str  # such as "polite"
    raising: bool  # whether that is to raise the score
    model: Model

    @property
    def price(self) -> Estimate:
        return estimate([Load(self._roomy, _TRIES, self._prompt.tokens, Prompt("", self.text).tokens + 30)])

    def ask(
        self, workspace: Workspace, services: Services, score: Callable[[str], float | None], progress: Progress
    ) -> Rewrites:
        draw = secrets.randbelow(_DRAWS) * _TRIES
        requests = [Request(self._prompt.messages(), draw + each + 1, _TEMPERATURE) for each in range(_TRIES)]
        outcomes = ask(workspace, services, self._roomy, requests, progress, fresh=True)
        replies = [outcome.reply.text for outcome in outcomes if outcome.reply]
        if not replies:
            raise UserError(outcomes[0].failure)
        texts = dict.fromkeys(next(iter(wordings_in(reply)), without_reasoning(reply).strip()) for reply in replies)
        task = without_stock_phrases(self.text)
        now = score(self.text)
        sign = 1 if self.raising else -1
        found = Rewrites([], [])
        for text in texts:
            new = score(text)
            if change := what_changed(task, text):
                found.dropped.append(change)
            elif now is None or new is None or (new - now) * sign < _LEAST_GAIN:
                found.dropped.append(f"It does not score as more {self.direction}.")
            else:
                found.kept.append(Suggestion(f"Rewritten by {self.model.label}", text, new))
        return found

    @property
    def _prompt(self) -> Prompt:
        task = f"Write one wording of this request that is more {self.direction}. Keep every rule, and change little."
        return Prompt(role_for(self.text), f"{task}\n\n<request>{self.text}</request>")

    @property
    def _roomy(self) -> Model:
        return with_room(self.model, 2 * Prompt("", self.text).tokens)
