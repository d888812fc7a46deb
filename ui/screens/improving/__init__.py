"""Watching a search for a better wording, and taking its winner."""

from ui.screens.improving.screen import ImprovingScreen

__all__ = ["ImprovingScreen"]
