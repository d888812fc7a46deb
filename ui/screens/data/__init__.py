"""Data: importing, checking and correcting datasets."""

from ui.screens.data.screen import DataScreen

__all__ = ["DataScreen"]
