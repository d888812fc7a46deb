"""Marks speech acts by rules over spaCy's parse. It runs in ConvoKit's child process."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from workbench.politeness.strategies import Found, merge, parsed
from workbench.studies.aljanaideh.acts import Marked

# The paper's own matching of strategies to acts.
_FROM_STRATEGY = {
    "Gratitude": "gratitude",
    "Indirect_(greeting)": "greeting",
    "Apologizing": "apologizing",
    "Direct_start": "direct start",
    "Hedges": "hedging",
    "HASHEDGE": "hedging",
    "HASPOSITIVE": "positive sentiment",
    "HASNEGATIVE": "negative sentiment",
    "Deference": "deference",
}
# What ConvoKit's lists miss.
_FROM_WORDS = {
    "gratitude": r"thanks?|thx|appreciat\w+|grateful|cheers",
    "greeting": r"^(?:hi|hello|hey|greetings|dear|welcome|good (?:morning|evening|afternoon|day))",
    "apologizing": r"sorry|apolog\w+|my (?:bad|mistake|fault)|oops|whoops|forgive|pardon",
    "hedging": r"not sure|i wonder|was wondering|if possible|if you (?:have|get|can|could|don't mind)"
    r"|by any chance|i guess",
    "deference": r"(?:good|great|nice|excellent) (?:work|job|point|idea|answer|question|catch)"
    r"|well done|you(?:'re| are) right",
}
_REQUEST = re.compile(
    r"\b(?:please|pls|(?:can|could|would|will) (?:you|we|someone)|do you mind|any chance|would it be)\b", re.I
)
# "How could you do that?" has the words of a request, and is none.
_OPEN_QUESTION = re.compile(r"\b(?:(?:what|which|why|how)(?: \w+)?|who|when|where) (?:can|could|would|will) \w+", re.I)
_ASKS = re.compile(r"\?\W*$")
_BOUNDARY = {",", ";", ":", "-", "--", "—", "(", ")"}


def read_texts(request: tuple[str, Sequence[str]]) -> list[tuple[Found, list[Marked]]]:
    """Each text's strategies, and its acts."""
    model, texts = request
    found: list[tuple[Found, list[Marked]]] = [({}, []) for _ in texts]
    for index, offset, parse, strategies in parsed(model, texts):
        merge(found[index][0], strategies, offset)
        found[index][1].extend(
            Marked(act, start + offset, end + offset) for act, start, end in sorted(set(_acts(parse, strategies)))
        )
    return found


def _acts(parse: Any, strategies: Found) -> Iterator[Marked]:
    for sentence in parse.sents:
        if _commands(sentence.root) or _REQUEST.search(_OPEN_QUESTION.sub("", sentence.text)):
            yield Marked("request", sentence.start_char, sentence.end_char)
        elif _ASKS.search(sentence.text[-200:]):
            yield Marked("direct question", sentence.start_char, sentence.end_char)
        for clause in _clauses(sentence):
            span = clause.start_char, clause.end_char
            for strategy, act in _FROM_STRATEGY.items():
                if any(span[0] <= start < span[1] for start, _ in strategies.get(strategy, ())):
                    yield Marked(act, *span)
            for act, words in _FROM_WORDS.items():
                if re.search(rf"\b(?:{words})\b", clause.text, re.IGNORECASE):
                    yield Marked(act, *span)


def _commands(root: Any) -> bool:
    """A bare verb with no subject, as in "Fix it" and "Don't do that"."""
    has_subject = any("subj" in child.dep_ or child.dep_ == "expl" or child.tag_ == "WRB" for child in root.lefts)
    return root.tag_ == "VB" and root.lower_ != "thank" and not has_subject


def _clauses(sentence: Any) -> Iterator[Any]:
    """Cut at punctuation, and before a conjunction that joins two verbs."""
    start = sentence.start
    for token in sentence:
        cuts = token.text in _BOUNDARY and (token.text != "-" or bool(token.whitespace_))  # not in “well-known”
        if cuts or (token.dep_ == "cc" and token.head.pos_ in {"VERB", "AUX"} and token.i > start):
            if token.i > start:
                yield sentence.doc[start : token.i]
            start = token.i + cuts
    if start < sentence.end:
        yield sentence.doc[start : sentence.end]
