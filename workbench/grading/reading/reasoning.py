"""Sets a model's reasoning aside."""

import re

_END = re.compile(r"</(?:think|thinking|reasoning)>", re.IGNORECASE)
_START = re.compile(r"<(?:think|thinking|reasoning)>", re.IGNORECASE)


def without_reasoning(reply: str) -> str:
    """Some servers leave out the opening tag; a reply cut short leaves out the closing one."""
    return _START.split(_END.split(reply)[-1])[0].strip()
