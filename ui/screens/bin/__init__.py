"""The Bin screen: what was deleted, to restore or to be rid of."""

from ui.screens.bin.screen import BinScreen

__all__ = ["BinScreen"]
