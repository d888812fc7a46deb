"""An experiment before it runs: from an editable `Design` to a checked, priced and frozen `Plan`.

The window and the command line both go this way.
"""
