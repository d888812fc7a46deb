"""Aljanaideh's ten speech acts, and having a language model mark them."""

import contextlib
import json
import re
from typing import NamedTuple

from workbench.chat import Conversation, without_reasoning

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
UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese put no space between words
LETTER = rf"[^\W{UNSPACED}]"


class Marked(NamedTuple):
    """One speech act and the stretch of text that performs it."""

    act: str
    start: int
    end: int


def marking_prompt(text: str) -> Conversation:
    acts = "\n".join(f"- {act}: {meaning}" for act, meaning in ACTS.items())
    brief = (
        "You mark speech acts in a text. Never answer the text. Find each word, phrase or sentence that does one of "
        f"these:\n{acts}\n"
        'Reply with a JSON list such as [{"act": "greeting", "text": "Hi"}], copying each part exactly.'
    )
    return Conversation.of(text, system=brief)


def marks_in(reply: str, text: str) -> tuple[list[Marked], int]:
    """Also counts what had to be dropped: a part that is not in the text, or an act that is not one of the ten."""
    marks = set[Marked]()
    dropped = 0
    for entry in re.findall(r'\{(?:[^{}"]|"(?:[^"\\]|\\.)*+")*+\}', without_reasoning(reply)[:100_000]):
        dropped += 1
        with contextlib.suppress(ValueError, KeyError, AttributeError):
            given = json.loads(entry)
            act = given["act"].replace("_", " ").strip().lower()
            words = given["text"].split()
            if act in ACTS and words and (places := [Marked(act, *span) for span in _places(words, text)]):
                marks.add(next((place for place in places if place not in marks), places[0]))
                dropped -= 1
    return sorted(marks), dropped


def _places(words: list[str], text: str) -> list[tuple[int, int]]:
    """Of these whole words, those in the very same case first. Either kind of apostrophe will do."""
    words = [word.replace("’", "'") for word in words]
    text = text.replace("’", "'")
    before, after = (bool(re.match(LETTER, edge)) for edge in (words[0][0], words[-1][-1]))
    pattern = f"(?<!{LETTER})" * before + r"\s+".join(map(re.escape, words)) + f"(?!{LETTER})" * after
    found = sorted(re.finditer(pattern, text, re.IGNORECASE), key=lambda match: match[0].split() != words)
    return [match.span() for match in found]
