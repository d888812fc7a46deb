"""The encoders see no capitals, so shouting is marked for them, in training and in use alike."""

import re

_SHORTEST = 8
_RULE = re.compile(r"\b(?:DO NOT|DON'T|NEVER|ALWAYS|MUST|ONLY)\b")


def with_shouting_marked(text: str) -> str:
    """Only a text that is all capitals shouts. In a longer one they are emphasis."""
    return f"↑ {text}" if _is_in_capitals(text) else text


def is_barked(text: str) -> bool:
    """Whether it is an order in capitals with an exclamation mark. A rule is often written so, and is not barked."""
    return _is_in_capitals(text) and "!" in text and not _RULE.search(text)


def _is_in_capitals(text: str) -> bool:
    return text.isupper() and len(text) >= _SHORTEST and text.isascii()
