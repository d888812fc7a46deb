"""What is said to a model and what comes back, as plain values that every other package shares."""

from workbench.chat.reasoning import lacks_opening_mark, shows_reasoning, without_reasoning

__all__ = ["lacks_opening_mark", "shows_reasoning", "without_reasoning"]
