"""The single replies of a run: all of them, those that changed, and those whose reading is in doubt."""
