"""The questions that another tool's table raises before it can be analysed."""
