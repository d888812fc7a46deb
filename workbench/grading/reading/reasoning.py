"""Sets a model's reasoning aside."""

import re

_TAG = "(?:think|thinking|thought|thoughts|reasoning|scratchpad|seed:think)"
# What opens the reasoning and what closes it, in each family of models.
MARKS = (
    (f"<{_TAG}>", f"</{_TAG}>"),
    (r"\[THINK\]", r"\[/THINK\]"),
    ("◁think▷", "◁/think▷"),
    (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),
    (r"<\|START_THINKING\|>", r"<\|END_THINKING\|>"),
    (r"<\|channel>thought", r"<channel\|>"),
    (r"<\|channel\|>analysis", r"<\|channel\|>final(?:<\|message\|>)?"),
    (r"\A(?-i:analysis(?=[A-Z]))", "assistantfinal"),
    (r"\AThinking\.\.\.\n", r"\.\.\.done thinking\."),
)
_START = re.compile("|".join(start for start, _ in MARKS), re.IGNORECASE)
_END = re.compile("|".join(end for _, end in MARKS), re.IGNORECASE)
_ROUND_THE_ANSWER = re.compile(r"<\|(?:(?:begin|end)_of_solution|(?:START|END)_RESPONSE|return|end)\|>")


def without_reasoning(reply: str) -> str:
    """Some servers leave out the opening mark; a reply cut short leaves out the closing one."""
    return _ROUND_THE_ANSWER.sub("", _START.split(_END.split(reply)[-1])[0]).strip()
