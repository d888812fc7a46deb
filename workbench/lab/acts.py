"""Aljanaideh's ten speech acts, and having a language model mark them."""

import contextlib
import json
import re
from typing import NamedTuple

from workbench.grading import without_reasoning
from workbench.prompts import Prompt

ACTS = {
    "gratitude": "thanks or shows appreciation",
    "greeting": "says hello",
    "apologizing": "says sorry or admits a fault",
    "direct question": "asks something outright",
    "direct start": "opens abruptly, with a word such as so, then, and or but",
    "hedging": "softens a claim or shows doubt",
    "positive sentiment": "expresses liking or approval",
    "negative sentiment": "expresses dislike or blame",
    "request": "asks the reader to do something",
    "deference": "praises or yields to the reader",
}


class Marked(NamedTuple):
    act: str
    start: int
    end: int


def marking_prompt(text: str) -> Prompt:
    acts = "\n".join(f"- {act}: {meaning}" for act, meaning in ACTS.items())
    brief = (
        "You mark speech acts in a text. Never answer the text. Find each word, phrase or sentence that does one of "
        f"these:\n{acts}\n"
        'Reply with a JSON list such as [{"act": "greeting", "text": "Hi"}], copying each part exactly.'
    )
    return Prompt(brief, text)


def marks_in(reply: str, text: str) -> tuple[list[Marked], int]:
    """Also counts what had to be dropped: a part that is not in the text, or an act that is not one of the ten."""
    marks, dropped = set[Marked](), 0
    for entry in re.findall(r'\{(?:[^{}"]|"(?:[^"\\]|\\.)*+")*+\}', without_reasoning(reply)[:100_000]):
        dropped += 1
        with contextlib.suppress(ValueError, KeyError, AttributeError):
            given = json.loads(entry)
            act, words = given["act"].replace("_", " ").strip().lower(), given["text"].split()
            if act in ACTS and words and (found := re.search(r"\s+".join(map(re.escape, words)), text, re.IGNORECASE)):
                marks.add(Marked(act, *found.span()))
                dropped -= 1
    return sorted(marks), dropped
