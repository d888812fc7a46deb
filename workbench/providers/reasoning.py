"""Learns from a model's replies that it reasons, and sets aside those that our own token limit cut off."""

import time

from workbench.providers.calls import Reply
from workbench.providers.failures import Action, Failure
from workbench.providers.learnt import remember
from workbench.providers.model import Model

_STEP = 4  # times the limit that cut a reply off


def learn_from(model: Model, reply: Reply) -> None:
    if (reply.reasoned or reply.holds_only_thinking) and not model.reasons:
        remember(model.traits_key, reasons_since=time.time())


def objection_to(model: Model, reply: Reply, limit: int) -> Failure | None:
    """Why a reply that was allowed `limit` tokens must not be graded. A limit of the user's own is part of the test."""
    if model.max_tokens or reply.finish != "length":
        return None
    if limit < model.highest_limit:
        higher = model.token_limit if limit < model.token_limit else min(model.highest_limit, _STEP * limit)
        return Failure(Action.RAISE_LIMIT, f"The reply was cut off at {limit:,} tokens.", next_limit=higher)
    if reply.holds_only_thinking:
        said = f"It spent its {limit:,} tokens on reasoning and gave no answer. Raise its token limit."
        return Failure(Action.SPENT_ON_REASONING, said)
    return None


def is_reusable(model: Model, reply: Reply) -> bool:
    """An automatic limit is no part of the cache's key, and may have been too low when the reply was stored."""
    if model.max_tokens or reply.finish != "length":
        return True
    return not reply.holds_only_thinking and (reply.output_tokens or 0) >= model.highest_limit
