"""Learns from a model's replies that it reasons, and sets aside those that our own token limit cut off."""

import time

from workbench.providers.calls import Reply
from workbench.providers.failures import Action, Failure
from workbench.providers.learnt import remember
from workbench.providers.model import Model


def learn_from(model: Model, reply: Reply) -> None:
    if (reply.reasoned or reply.holds_only_thinking) and not model.reasons:
        remember(model.traits_key, reasons_since=time.time())


def objection_to(model: Model, reply: Reply, limit: int) -> Failure | None:
    """Why a reply that was allowed `limit` tokens must not be graded. A limit of the user's own is part of the test."""
    if model.max_tokens or reply.finish != "length":
        return None
    if limit < model.token_limit:
        return Failure(Action.RETRY, f"The reply was cut off at {limit:,} tokens.")
    if reply.holds_only_thinking:
        said = f"It spent its {limit:,} tokens on reasoning and gave no answer. Raise its token limit."
        return Failure(Action.SPENT_ON_REASONING, said)
    return None


def is_reusable(model: Model, reply: Reply) -> bool:
    """An automatic limit is no part of the cache's key, and may have been too low when the reply was stored."""
    return bool(model.max_tokens) or not reply.holds_only_thinking
