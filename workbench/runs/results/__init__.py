"""A run, or a table of trials from elsewhere, analysed once for every view of it."""
