"""Home: where to start."""

from ui.screens.home.screen import HomeScreen

__all__ = ["HomeScreen"]
