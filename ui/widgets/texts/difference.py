"""An edit shown in place: what goes is struck out, and what comes is underlined."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from ui.theme import theme, translucent
from workbench.prompts import abridged, edits


class Difference(QLabel):
    """Shows how one text was changed into another."""

    def __init__(self, old: str = "", new: str = "", *, whole: bool = False) -> None:
        """Unless it is `whole`, only the words round each change are shown."""
        super().__init__(wordWrap=True)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setMinimumWidth(1)  # a long unbroken word must not widen the window
        self._whole = whole
        self.compare(old, new)
        theme.changed.connect(self._draw)

    def compare(self, old: str, new: str) -> None:
        self.pieces = edits(old, new) if self._whole else abridged(edits(old, new))
        self.setAccessibleName("Difference")
        self.setAccessibleDescription(" ".join(f"{change}: {text}" for change, text in self.pieces if change != "same"))
        self._draw()

    def _draw(self) -> None:
        styles = {"same": ""}
        for change, line, colour in (("added", "underline", 1), ("removed", "line-through", 0)):
            tint = translucent(theme.colours.series[colour], 0.25)
            styles[change] = f"text-decoration: {line}; background: rgba{tint.getRgb()}"
        spans = (f'<span style="{styles[change]}">{html.escape(text)}</span>' for change, text in self.pieces)
        self.setText(f'<div style="white-space: pre-wrap">{"".join(spans)}</div>')
