"""Views of a prompt's text: its marks, its parts, and its difference from another."""
