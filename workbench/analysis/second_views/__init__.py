"""Figures beside the planned comparison: by part, by judge, by people, and what looks odd."""
