"""What makes two calls the same call, so that one reply serves both.

A workspace holds only the hashes. So a new fact joins at the end, and only in calls that give it another value than
the one that calls had before.
"""

import hashlib
import json
from dataclasses import replace

from workbench.chat import Image, Message
from workbench.chat.stored import dump_messages
from workbench.providers.calls import Request
from workbench.providers.catalog.model import Model

_CANNED_RESULTS = {"tools": {"__all__": {"result"}}}  # one counts once it is sent, as a message


def model_facts(model: Model) -> list[object]:
    """What decides a model's replies, as opposed to their price or pace. An automatic token limit is not among it."""
    return [model.address, model.model, model.temperature, model.max_tokens, model.seed, model.reasoning_effort]


class CacheKeys:
    """The keys of one model's calls."""

    def __init__(self, model: Model, filed_limit: int | None = None) -> None:
        """`filed_limit` is the token limit under which a workspace files the replies of a model that has none."""
        self._facts = model_facts(model.model_copy(update={"max_tokens": model.max_tokens or filed_limit}))

    def of(self, request: Request, loaded: str | None) -> bytes:
        """`loaded` describes the weights that a local server has loaded."""
        conversation = request.conversation
        messages = [_spelt(message) for message in conversation.messages]
        call: list[object] = [self._facts, loaded, messages, request.repeat, request.temperature]
        if request.seed is not None:
            call.append(request.seed)
        if conversation.options:
            call.append(conversation.options.model_dump(exclude_defaults=True, exclude=_CANNED_RESULTS))
        return hashlib.blake2b(json.dumps(call).encode(), digest_size=16).digest()


def _spelt(message: Message) -> object:
    if message.is_plain:
        return {"role": message.role, "content": message.text}
    # A picture's name is never sent.
    parts = [replace(part, name="") if isinstance(part, Image) else part for part in message.parts]
    return dump_messages([Message(message.role, tuple(parts))])
