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
_QUOTES = {"`": "`", '"': '"', "'": "'", "“": "”"}
_REACH = 1000  # characters


def without_reasoning(reply: str) -> str:
    """Some servers leave out the opening mark; a reply cut short leaves out the closing one.

    A mark that the reply only quotes or talks about sets nothing aside.
    """
    is_opened = _START.match(reply.lstrip()) is not None
    ends = [mark for mark in _END.finditer(reply) if not _is_quoted(mark)]
    first_counts = ends[:1] if is_opened else []
    ends = [mark for mark in ends if not _is_talked_about(mark)] or first_counts
    answer = reply[ends[-1].end() :] if ends else reply
    starts = (mark for mark in _START.finditer(answer) if not _is_quoted(mark) and not _is_talked_about(mark))
    start = next(starts, None)
    return _ROUND_THE_ANSWER.sub("", answer[: start.start()] if start else answer).strip()


def shows_reasoning(reply: str) -> bool:
    """Whether marks set some words aside. A model that is told not to think may still write the empty marks."""
    if not _START.search(reply) and not _END.search(reply):
        return False
    unmarked = _ROUND_THE_ANSWER.sub("", _END.sub("", _START.sub("", reply)))
    answer = _END.sub("", _START.sub("", without_reasoning(reply)))
    return unmarked.strip() != answer.strip()


def lacks_opening_mark(reply: str) -> bool:
    """Whether it starts amid its reasoning, because the server's own template wrote the opening mark."""
    return not _START.search(reply) and shows_reasoning(reply)


def _is_quoted(mark: re.Match[str]) -> bool:
    before = mark.string[max(0, mark.start() - 1) : mark.start()]
    return before in _QUOTES and mark.string.startswith(_QUOTES[before], mark.end())


def _is_talked_about(mark: re.Match[str]) -> bool:
    """In code, in a string of JSON, or in the middle of a sentence."""
    before = mark.string[max(0, mark.start() - _REACH) : mark.start()]
    line = before.rpartition("\n")[2]
    after = mark.string[mark.end() : mark.end() + _REACH]
    rest = after.partition("\n")[0]
    return (
        (before.count("```") % 2 == 1 and "```" in after)
        or any(line.count(quote) % 2 == 1 and quote in rest for quote in '`"')
        or bool(re.search(r"\w \Z", line) and re.match(r"[.,;] | [a-z]+ |\.\Z| tags?\b", rest))
    )
