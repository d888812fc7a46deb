"""How a study was done, for a report's method: only what was in fact done."""
