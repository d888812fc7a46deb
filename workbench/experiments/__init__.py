"""From an editable `Design`, or an experiment file, to a frozen `Plan`, a run and its `Results`.

The window and the command line both go this way.
"""
