"""The JSON that a reply is, or the objects that it holds."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from workbench.system.text.json_text import integer_or_digits

_FENCED = re.compile(r"(`{3,}|~{3,})[ \t]*[\w+-]*(.*)\1", re.DOTALL)
_OPENING = re.compile(r'\{\s*"')
_MOST_TRIES = 20  # each may read to the end of the reply


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


_DECODER = json.JSONDecoder(parse_constant=_refuse, parse_int=integer_or_digits)


def whole_json(reply: str) -> dict[str, Any] | list[Any] | None:
    """None unless the reply is one object or list and nothing else, in a code fence or not."""
    fenced = _FENCED.fullmatch(reply) if is_fenced(reply) else None
    try:
        value = _DECODER.decode(fenced[2] if fenced else reply)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict | list) else None


def is_fenced(reply: str) -> bool:
    return reply.endswith(("```", "~~~"))


def objects_within(reply: str) -> Iterator[dict[str, Any]]:
    """The outermost ones in turn, whatever words stand round them."""
    place = 0
    for _ in range(_MOST_TRIES):
        opening = _OPENING.search(reply, place)
        if opening is None:
            return
        try:
            found, place = _DECODER.raw_decode(reply, opening.start())
        except (ValueError, RecursionError):
            place = opening.end()
        else:
            yield found


def object_within(reply: str) -> dict[str, Any] | None:
    return next(objects_within(reply), None)


def value_at(document: dict[str, Any], name: str) -> Any:
    """A name such as "customer.city" reaches into an inner object. Raises KeyError if there is no such field."""
    if name in document:
        return document[name]
    outer, _, inner = name.partition(".")
    if not isinstance(document.get(outer), dict):
        raise KeyError(name)
    return value_at(document[outer], inner)
