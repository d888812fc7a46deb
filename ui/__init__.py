"""The window. It asks; `workbench` works."""
