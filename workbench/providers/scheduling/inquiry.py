"""Tells the account from the prompt by behaviour: a tiny harmless probe is sent with a failed call's settings."""

from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.chat import Conversation
from workbench.providers.calls import Request
from workbench.providers.catalog.model import Model
from workbench.providers.protocols.dialect import NEVER_DROPPED
from workbench.providers.protocols.failures import CallFailure
from workbench.providers.protocols.interface import TOOLS
from workbench.providers.scheduling.traffic import NO_KEY, Call, call_of

_SYSTEM = "Be brief."
_USER = "Reply with the word OK."


class Suspect(NamedTuple):
    """A call that was turned down, and waits for a probe to tell why."""

    call: Call
    failure: CallFailure


@dataclass(slots=True)
class Inquiry:
    """One probe, and the calls that had failed before it was made. It has none if it is made ahead of a batch."""

    probe: Call
    suspects: list[Suspect] = field(default_factory=list)
    due: float | None = 0  # when the probe may be sent; None while it is on its way
    lacks_system: bool = False  # a probe with a system message has failed, and this one has none
    is_about_a_feature: bool = False

    @classmethod
    def like(cls, request: Request, suspects: list[Suspect]) -> "Inquiry":
        return cls(_probe(request, _SYSTEM if request.conversation.has_system else ""), suspects)

    def without_system(self) -> "Inquiry":
        return Inquiry(_probe(self.probe.request, ""), self.suspects, lacks_system=True)


def _probe(like: Request, system: str) -> Call:
    conversation = Conversation.of(_USER, system).with_options(like.conversation.options)
    return call_of(Request(conversation, like.repeat, like.temperature), NO_KEY)


def why_every_call_fails(model: Model, failure: CallFailure, limit: int) -> str:
    """For a probe that failed as the real calls did."""
    hints = [hint for words, hint in model.preset.hints.items() if words in failure.said]
    if hints:
        advice = hints[0]
    elif failure.setting in NEVER_DROPPED:
        what = "tools" if failure.setting == TOOLS else "schema of the reply"
        advice = f"It does not take the {what} as given, and nothing is left out to get a call through."
    elif failure.status == 413:
        advice = (
            f"Its token limit of {limit:,} must be lower than the tokens that your plan allows a minute, "
            "and waiting will not help. Lower it under Models, and launch again."
        )
    elif failure.status == 429:
        advice = (
            "The account's credit or quota seems to be used up. See to that, then resume. "
            f"If your plan allows fewer than {limit:,} tokens a minute, lower the token limit instead."
        )
    else:
        advice = "So the cause is not your prompts, but the account, the key, the model's name or a setting."
    return failure.quoted_after(f"The provider turns down even a tiny harmless call (error {failure.status}). {advice}")
