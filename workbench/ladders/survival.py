"""Whether a rewording still sets the same task."""

import re
from collections import Counter

from workbench.prompts.syntax import TAG
from workbench.system.phrasing import shorten

_EXACT = {
    "template field": TAG,
    "piece of code": re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL),
    "quotation": re.compile(r'"[^"\n]{1,2000}"|“[^”]{1,2000}”'),
    "option": re.compile(r"^\(?[A-Ha-h1-9][).:] .+$", re.MULTILINE),
    "formula": re.compile(r"[\w)|]{1,30} ?[=<>^+*] ?[-\w(|]{1,30}"),
    "number": re.compile(r"\d+(?:[.,]\d+)*"),
}
_NAME = re.compile(r"(?<=[a-z,;] )[A-Z][a-z]\w*|\b[A-Z]\w*[A-Z]\w*")
_WORD = re.compile(r"\w+(?:'\w+)?")
_CONSTRAINT = re.compile(
    r"\b(?:not|no|never|without|only|exactly|except|each|every|fewer|less|more|most|least|under|over|before|after"
    r"|first|last|one|two|three|four|five|six|seven|eight|nine|ten|hundred|thousand|twice|half)\b"
)
_SMALL_TALK = frozenset(
    re.findall(r"\w+", "please could would kindly thank thanks your that this with what about from have will just like")
)
_LEAST_KEPT, _SURELY_KEPT = 0.5, 0.85  # of the words that carry the task
_MOST_ADDED = 45


def what_changed(original: str, candidate: str) -> str | None:
    """Why the candidate must be dropped, if it must."""
    for kind, pattern in _EXACT.items():
        before, after = Counter(pattern.findall(original)), Counter(pattern.findall(candidate))
        if lost := before - after:
            return f"It changes the {kind} {shorten(next(iter(lost)), 30)}."
        if added := after - before:
            return f"It adds the {kind} {shorten(next(iter(added)), 30)}."
    words, own = (set(re.findall(r"\w+", text.lower())) for text in (candidate, original))
    if name := next((name for name in _NAME.findall(original) if name.lower() not in words), None):
        return f"It loses the name {name}."
    if name := next(
        (name for name in _NAME.findall(candidate) if name.lower() not in own and not name.isupper()), None
    ):
        return f"It brings in the name {name}, and may answer the question."
    bare = lambda text: set(_CONSTRAINT.findall(text.lower().replace("n't", " not").replace("n’t", " not")))
    if lost_words := sorted(bare(original) - bare(candidate)):
        return f"It loses the word “{lost_words[0]}”, which may be a constraint."
    if _kept(original, candidate) < _LEAST_KEPT or len(candidate.split()) > len(original.split()) + _MOST_ADDED:
        return "It is too unlike the original, and may be an answer or a refusal."
    if (asking := re.search(r"\b(what|which|who|why|how|when|where)\b[^.!]*\?", original.lower())) and not (
        asking[1] in words or "?" in candidate or words & {"tell", "explain", "name", "give", "say"}
    ):
        return "It no longer asks, and may answer the question."
    return None


def doubt_about(original: str, candidate: str) -> str:
    """Why a person should look at it, if they should."""
    reworded = "Much of it is reworded. Check that it asks the same." * (_kept(original, candidate) < _SURELY_KEPT)
    return what_changed(original, candidate) or reworded


def _kept(original: str, candidate: str) -> float:
    """By their first four letters, so that "writing" keeps "write"."""
    stems = lambda text: {word[:4] for word in _WORD.findall(text.lower()) if len(word) > 3 and word not in _SMALL_TALK}
    wanted = stems(original)
    return len(wanted & stems(candidate)) / len(wanted) if wanted else 1
