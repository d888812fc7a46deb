"""The encoders see no capitals, so shouting is marked for them, in training and in use alike."""

_SHORTEST = 8


def with_shouting_marked(text: str) -> str:
    """Only a text that is all capitals shouts. In a longer one they are emphasis."""
    return f"↑ {text}" if text.isupper() and len(text) >= _SHORTEST and text.isascii() else text
