"""The features that the workspace of a format holds, and the command that makes it."""
