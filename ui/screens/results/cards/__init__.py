"""The cards in words that stand beside the charts of a view."""
