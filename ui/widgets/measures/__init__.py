"""The forms in which measures are set, in the designer and for a finished run."""
