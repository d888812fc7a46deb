"""Experiments: the designer, and the runs."""

from ui.screens.experiments.screen import ExperimentsScreen

__all__ = ["ExperimentsScreen"]
