"""Has one of the user's models rewrite a message in another tone, and keeps only what still sets the same task."""

from collections.abc import Callable
from dataclasses import dataclass

from workbench.chat.tagged import text_in
from workbench.ladders.model_breeder import role_for
from workbench.ladders.survival import what_changed
from workbench.politeness.rewording import Suggestion, without_stock_phrases
from workbench.prompts import Prompt
from workbench.providers import Model
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.progress import Progress
from workbench.workflows.side_calls import Errand, new_draws, replies_in, with_room

_TRIES = 3
_TEMPERATURE = 0.8
_LEAST_GAIN = 0.01


@dataclass(frozen=True, slots=True)
class Rewrites:
    """What came of asking."""

    kept: list[Suggestion]
    dropped: list[str]  # why each of the others was


@dataclass(frozen=True, slots=True)
class Rewriting:
    """A message, and the way in which its tone is to move."""

    text: str
    direction: str  # such as "polite"
    raising: bool  # whether that is to raise the score
    model: Model

    @property
    def errand(self) -> Errand:
        task = f"Write one wording of this request that is more {self.direction}. Keep every rule, and change little."
        prompts = [Prompt(role_for(self.text), f"{task}\n\n<request>{self.text}</request>")] * _TRIES
        tokens = Prompt("", self.text).tokens
        model = with_room(self.model, 2 * tokens)
        return Errand(
            model, prompts, written=tokens + 30, temperature=_TEMPERATURE, draws=new_draws(_TRIES), fresh=True
        )

    def ask(
        self, workspace: Workspace, services: Services, score: Callable[[str], float | None], progress: Progress
    ) -> Rewrites:
        replies = replies_in(self.errand.ask(workspace, services, progress))
        texts = dict.fromkeys(text_in(reply.text, "wording") for reply in replies)
        task = without_stock_phrases(self.text)
        now = score(self.text)
        sign = 1 if self.raising else -1
        found = Rewrites([], [])
        for text in texts:
            new = score(text)
            change = what_changed(task, text)
            if change:
                found.dropped.append(change)
            elif now is None or new is None or (new - now) * sign < _LEAST_GAIN:
                found.dropped.append(f"It does not score as more {self.direction}.")
            else:
                found.kept.append(Suggestion(f"Rewritten by {self.model.label}", text, new))
        return found
