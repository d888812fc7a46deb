"""Trials from another tool's files, or from an export of ours."""
