"""Reads a prompt's own rules into measures: a fixed check where one will do, and otherwise a question for a judge."""

from workbench.assistants.suggested_checks.offers import CheckOffer, SuggestedCheck, suggest_checks

__all__ = ["CheckOffer", "SuggestedCheck", "suggest_checks"]
