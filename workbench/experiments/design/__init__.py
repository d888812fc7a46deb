"""An experiment as the user edits it. It may be incomplete."""
