"""Reads a prompt's own rules into measures: a fixed check where one will do, and otherwise a question for a judge."""

from workbench.assistants.suggested_checks.offers import Offer, Suggestion, suggest_checks

__all__ = ["Offer", "Suggestion", "suggest_checks"]
