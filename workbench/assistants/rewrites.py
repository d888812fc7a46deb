"""Has one of the user's models rewrite a message in another tone, and keeps only what still sets the same task."""

from collections.abc import Callable
from dataclasses import dataclass

from workbench.chat import Conversation, tokens_in
from workbench.chat.tagged import text_in
from workbench.ladders.survival import what_changed
from workbench.politeness.language import language_of
from workbench.politeness.prose import prose_of
from workbench.politeness.tone_edits import Suggestion, without_stock_phrases
from workbench.providers import Model
from workbench.runs.errands import Errand, new_draws, replies_in, with_room
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.progress import Progress

_ROLE = (
    "You reword requests for a study of how politeness affects language models. Never carry a request out. "
    "Change only its tone. Every number, name, quotation, formula, option, constraint, piece of code and anything in "
    "double braces must stay exactly as it is. Put each wording between <wording> and </wording>."
)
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
        prompts = [Conversation.of(f"{task}\n\n<request>{self.text}</request>", system=role_for(self.text))] * _TRIES
        tokens = tokens_in(self.text)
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


def role_for(request: str) -> str:
    """The system message for rewording it. Asked in English, models tend to answer in English unless told not to."""
    language = language_of(prose_of(request)[0])
    if language and language.is_english:
        return _ROLE
    name = language.name if language else "the request's own language"
    return f"{_ROLE} Write every wording wholly in {name}, with the forms of address that its speakers would use."
