"""Reads a reply as a person would, and never guesses.

A reply that gives no answer, or two, is `invalid`.
"""

from workbench.grading.grader import Grade, Grader, without_reasoning

__all__ = ["Grade", "Grader", "without_reasoning"]
