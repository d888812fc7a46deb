"""Shortening a text to the room that it has."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics


def fitted(text: str, metrics: QFontMetrics, width: int) -> str:
    """Words are left out whole. A name without spaces, such as a model's, loses its middle."""
    cut = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    whole_words = text[: len(cut)].rpartition(" ")[0]
    if cut == text or not whole_words:
        return metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, width)
    kept = whole_words.rstrip(",.:;")
    return kept if kept.endswith(("…", "…”")) else f"{kept}…"
