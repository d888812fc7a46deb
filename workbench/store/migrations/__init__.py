"""The workspace's format, as the ordered steps in `steps.py`."""
