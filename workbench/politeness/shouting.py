"""The encoder sees no capitals, so shouting is marked for it, in training and in use alike."""

import re

_SHOUT = re.compile(r"\b[A-Z][A-Z']+(?:[ ,]+[A-Z][A-Z']*\b)+")
_SHORTEST = 6


def with_shouts_marked(text: str) -> str:
    return _SHOUT.sub(lambda run: f"↑ {run[0]} ↑" if len(run[0]) >= _SHORTEST else run[0], text)
