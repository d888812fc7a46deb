"""Draws the figures that workbench.reports describes, with pyqtgraph, on screen and into files."""
