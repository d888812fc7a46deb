"""Tone: building and reviewing ladders, and the ranking survey."""

from ui.screens.tone.screen import ToneScreen

__all__ = ["ToneScreen"]
