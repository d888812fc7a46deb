"""What makes two calls the same call, so that one reply serves both.

A workspace holds only the hashes, and they cannot be worked out again. So version 1 of this list is fixed for good.
A new setting joins it at the end, and only in calls that give it another value than the one that calls had before.
"""

import hashlib
import json
import re

from workbench.providers.calls import Request
from workbench.providers.catalog.model import Model

# Version 1 spelt "no limit was given" as a number that depends on the model's name. These are spellings, and are
# never sent: the limit that Tonebench chooses by itself may change without changing any key.
_VERSION_1_ROOMY = re.compile(r"(?:^|/)(?:o\d|gpt-5(?!.*chat)|gpt-oss)|reasoner|thinking|\br1\b|qwq|gemini-(?:2\.5|3)")
_VERSION_1_ROOMY_LIMIT = 8192
_VERSION_1_LIMIT = 1024
_VERSION_1_JUDGES_LIMIT = 2048


def model_facts(model: Model) -> list[object]:
    """What decides a model's replies, as opposed to their price or pace."""
    limit = model.max_tokens or _spelling_of_no_limit(model)
    return [model.address, model.model, model.temperature, limit, model.seed, model.reasoning_effort]


def cache_key(facts: list[object], loaded: str | None, request: Request) -> bytes:
    """`facts` are from `model_facts`, and `loaded` describes the weights that a local server has loaded."""
    call = [facts, loaded, request.messages, request.repeat, request.temperature]
    if request.seed is not None:
        call.append(request.seed)
    return hashlib.blake2b(json.dumps(call).encode(), digest_size=16).digest()


def _spelling_of_no_limit(model: Model) -> int:
    if model.reasoning_effort or _VERSION_1_ROOMY.search(model.model.lower()):
        return _VERSION_1_ROOMY_LIMIT
    return _VERSION_1_JUDGES_LIMIT if model.is_judge else _VERSION_1_LIMIT
