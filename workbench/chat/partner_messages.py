"""Where a model plays the user: the place that a prompt keeps for its message, and the message in its reply."""

import re

from workbench.chat.reasoning import without_reasoning

PLACE = "[the simulated user's message]"  # stored prompts hold it, so its spelling is fixed for good
_LABEL = re.compile(r"^(?:</?user>|\**(?:user|customer|me)\**:\**)\s*|\s*</user>$", re.IGNORECASE)
_QUOTED = re.compile(r'["“]([^"“”]*)["”]')


def message_in(reply: str) -> str:
    """Without the label or the quotation marks that a model may put round a line that it plays."""
    text = _LABEL.sub("", without_reasoning(reply).strip())
    quoted = _QUOTED.fullmatch(text)
    return (quoted[1] if quoted else text).strip()


def with_message(prompt: str, message: str | None) -> str:
    return prompt.replace(PLACE, message) if message else prompt
