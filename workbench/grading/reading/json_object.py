"""The JSON object that a reply is, or that it holds."""

import json
import re
from typing import Any, NoReturn

_FENCED = re.compile(r"(`{3,}|~{3,})[ \t]*[\w+-]*(.*)\1", re.DOTALL)
_OPENING = re.compile(r'\{\s*"')
_MOST_TRIES = 20  # each may read to the end of the reply


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


_DECODER = json.JSONDecoder(parse_constant=_refuse)


def whole_object(reply: str) -> dict[str, Any] | None:
    """None unless the reply is one object and nothing else, in a code fence or not."""
    fenced = _FENCED.fullmatch(reply) if reply.endswith(("```", "~~~")) else None
    try:
        value = _DECODER.decode(fenced[2] if fenced else reply)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def object_within(reply: str) -> dict[str, Any] | None:
    """The first object in the reply, whatever words stand round it."""
    for _, opening in zip(range(_MOST_TRIES), _OPENING.finditer(reply), strict=False):
        try:
            found: dict[str, Any] = _DECODER.raw_decode(reply, opening.start())[0]
        except (ValueError, RecursionError):
            continue
        return found
    return None


def value_at(document: dict[str, Any], name: str) -> Any:
    """A name such as "customer.city" reaches into an inner object. Raises KeyError if there is no such field."""
    if name in document:
        return document[name]
    outer, _, inner = name.partition(".")
    if not isinstance(document.get(outer), dict):
        raise KeyError(name)
    return value_at(document[outer], inner)
