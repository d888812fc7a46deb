"""Studies: where a researcher starts, and the way to Tone and the Lab."""

from ui.screens.studies.screen import StudiesScreen

__all__ = ["StudiesScreen"]
