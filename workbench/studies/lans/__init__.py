"""Lans's study of politeness levels: the search for a ladder's wordings, the survey, and his analysis."""
