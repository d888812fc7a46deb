"""The Lab: explainable classifiers, and why they decide as they do."""

from ui.screens.lab.screen import LabScreen

__all__ = ["LabScreen"]
