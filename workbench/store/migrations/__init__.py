"""The workspace's format, as the ordered steps in `schema.py`."""
