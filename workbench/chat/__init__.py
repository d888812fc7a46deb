"""What is said to a model and what comes back, as plain values that every other package shares."""

from workbench.chat.reasoning import without_reasoning

__all__ = ["without_reasoning"]
