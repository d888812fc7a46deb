"""Learns from a model's replies that it reasons, and sets aside those that our own token limit cut off."""

import time
from dataclasses import replace

from workbench.chat import Reply, lacks_opening_mark, shows_reasoning
from workbench.providers.catalog.model import Model
from workbench.providers.catalog.traits import remember, traits_of
from workbench.providers.protocols.failures import Action, CallFailure

_STEP = 4  # times the limit that cut a reply off


def learn_from(model: Model, reply: Reply) -> Reply:
    """Gives the reply, with an opening mark put back if it is cut-off thinking that would pass for an answer."""
    traits = traits_of(model.traits_key)
    if (reply.reasoned or reply.holds_only_thinking) and traits.reasons_since is None:
        remember(model.traits_key, reasons_since=time.time())
    if reply.reasoned and not traits.starts_amid_reasoning and lacks_opening_mark(reply.text):
        remember(model.traits_key, starts_amid_reasoning=True)
    if traits.starts_amid_reasoning and reply.is_cut_off and not shows_reasoning(reply.text):
        return replace(reply, text=f"<think>{reply.text}")
    return reply


def objection_to(model: Model, reply: Reply, limit: int) -> CallFailure | None:
    """Why a reply that was allowed `limit` tokens must not be graded. A limit of the user's own is part of the test."""
    if model.max_tokens or not reply.is_cut_off:
        return None
    if limit < model.highest_limit:
        higher = model.token_limit if limit < model.token_limit else min(model.highest_limit, _STEP * limit)
        return CallFailure(Action.RAISE_LIMIT, f"The reply was cut off at {limit:,} tokens.", next_limit=higher)
    if reply.holds_only_thinking:
        said = f"It spent its {limit:,} tokens on reasoning and gave no answer. Raise its token limit."
        return CallFailure(Action.SPENT_ON_REASONING, said)
    return None


def is_reusable(model: Model, reply: Reply) -> bool:
    """An automatic limit is no part of the cache's key, and may have been too low when the reply was stored."""
    if model.max_tokens or not reply.is_cut_off:
        return True
    return not reply.holds_only_thinking and (reply.output_tokens or 0) >= model.highest_limit
