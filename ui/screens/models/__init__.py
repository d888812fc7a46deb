"""Models: providers, keys and each model's settings."""

from ui.screens.models.screen import ModelsScreen

__all__ = ["ModelsScreen"]
