"""Results: the finding, the charts and the single replies."""

from ui.screens.results.screen import ResultsScreen

__all__ = ["ResultsScreen"]
