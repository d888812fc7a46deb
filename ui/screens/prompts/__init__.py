"""Prompts: templates beside a preview and a politeness gauge."""

from ui.screens.prompts.screen import PromptsScreen

__all__ = ["PromptsScreen"]
