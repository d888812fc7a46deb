"""Notices that a server left out a part of a long conversation without a word, as Ollama does beyond its context."""

import re

from workbench.chat import Reply
from workbench.providers.protocols.failures import Action, CallFailure
from workbench.providers.scheduling.traffic import Call

_SMALLEST_CONTEXT = 2048  # tokens
_TOKENS_ROUND_A_MESSAGE = 2  # at least
# The tokenizers in use make at least a token of each word, and of each mark of punctuation that ends one.
_PIECE = re.compile(r"(?<!\S)\S|(?<=[a-z0-9])[.,:;?!](?=\s)")


def cut_of(call: Call, reply: Reply) -> CallFailure | None:
    """Such a reply answers another conversation than the one that was sent, and so must not be graded."""
    if not reply.input_tokens or call.size < _SMALLEST_CONTEXT:
        return None
    fewest = 0
    for message in call.request.conversation.messages:
        fewest += _TOKENS_ROUND_A_MESSAGE + len(_PIECE.findall(message.text))
    if fewest < _SMALLEST_CONTEXT or reply.input_tokens >= fewest:
        return None
    return CallFailure(
        Action.FAIL_TRIAL,
        f"The server left out a part of this prompt: it read {reply.input_tokens:,} tokens of at least {fewest:,}. "
        "Raise the context length in its settings.",
    )
