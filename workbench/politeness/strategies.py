"""ConvoKit's 21 politeness strategies, found in texts. Loading ConvoKit takes seconds: use a child process."""

import functools
import importlib.util
import re
import sys
import types
from collections.abc import Iterator, Sequence
from typing import Any

# Each strategy that occurs in a text, with the character spans that show it.
Found = dict[str, list[tuple[int, int]]]

PLAIN_NAMES = {
    "Please": "“Please” inside a sentence",
    "Please_start": "Starts with “please”",
    "HASHEDGE": "Hedging word",
    "Indirect_(btw)": "“By the way”",
    "Hedges": "Hedged statement",
    "Factuality": "Insists on a fact",
    "Deference": "Opens with praise",
    "Gratitude": "Gratitude",
    "Apologizing": "Apology",
    "1st_person_pl.": "Says “we”",
    "1st_person": "Says “I” or “my”",
    "1st_person_start": "Starts with “I”",
    "2nd_person": "Says “you”",
    "2nd_person_start": "Starts with “you”",
    "Indirect_(greeting)": "Greeting",
    "Direct_question": "Direct question",
    "Direct_start": "Abrupt start",
    "HASPOSITIVE": "Positive word",
    "HASNEGATIVE": "Negative word",
    "SUBJUNCTIVE": "“Could you” or “would you”",
    "INDICATIVE": "“Can you” or “will you”",
}
# The words that show a strategy, so that a phrase can be named without waiting for ConvoKit to load.
_SHOWN_BY = {
    "Gratitude": r"thank|grateful|appreciat",
    "Apologizing": r"sorry|apolog|forgive|excuse me|pardon",
    "Indirect_(greeting)": r"(?:hi|hello|hey|good (?:morning|afternoon|evening))\b",
    "SUBJUNCTIVE": r"[cw]ould you\b",
    "INDICATIVE": r"(?:can|will) you\b",
    "Please_start": r"^please",
    "Please": r"please",
    "Indirect_(btw)": r"by the way",
    "Deference": r"^(?:great|good|nice|excellent)\b",
    "HASHEDGE": r"maybe|perhaps|possibl|might|wonder",
}
_SHOWN_AGAINST = {
    "2nd_person_start": r"^you(?:r|'re|'ll)?\b",
    "Direct_question": r"^(?:what|why|who|how)\b",
    "Direct_start": r"^(?:so|then|and|but|or)\b",
    "Factuality": r"really|actually|honestly|surely|in fact",
}
# The parser needs about 1 GB for each 100,000 characters, so a longer text is read in pieces.
_PIECE = 20_000


def strategy_named(phrase: str, effect: float, *, before: str) -> str:
    """`before` is the text up to the phrase, since some strategies count only where a sentence starts."""
    patterns = _SHOWN_BY if effect > 0 else _SHOWN_AGAINST
    is_inside = re.search(r"[^\W\d][^.!?\n]*\Z", before) is not None
    text = f"… {phrase.lower()}" if is_inside else phrase.lower()
    for key, words in patterns.items():
        if re.search(rf"\b(?:{words})", text):
            return PLAIN_NAMES[key]
    return ""


@functools.cache
def _load(model: str) -> tuple[Any, Any]:
    # ConvoKit imports matplotlib for a chart that we never ask for. Installers leave it out, since in a frozen program
    # it would read all the system's fonts at every start.
    if importlib.util.find_spec("matplotlib") is None:
        sys.modules.update({name: types.ModuleType(name) for name in ("matplotlib", "matplotlib.pyplot")})
    import spacy
    from convokit.politenessStrategies import PolitenessStrategies

    return spacy.load(model, exclude=["ner", "lemmatizer"]), PolitenessStrategies()


def find_strategies(request: tuple[str, Sequence[str]]) -> list[Found]:
    model, texts = request
    found: list[Found] = [{} for _ in texts]
    for index, offset, _, own in parsed(model, texts):
        merge(found[index], own, offset)
    return found


def merge(whole: Found, piece: Found, offset: int) -> None:
    for strategy, spans in piece.items():
        whole.setdefault(strategy, []).extend((start + offset, end + offset) for start, end in spans)


def parsed(model: str, texts: Sequence[str]) -> Iterator[tuple[int, int, Any, Found]]:
    """Piece by piece: its text's number, where it starts in that text, its parse, and its strategies."""
    parser, strategies = _load(model)
    pieces = [
        (piece.strip(), (index, start + len(piece) - len(piece.lstrip())))
        for index, text in enumerate(texts)
        for start in range(0, len(text), _PIECE)
        if (piece := text[start : start + _PIECE]).strip()
    ]
    for parse, (index, offset) in parser.pipe(pieces, as_tuples=True, batch_size=16):
        utterance = strategies.transform_utterance(parse.text, spacy_nlp=lambda _, done=parse: done, markers=True)
        sentences = list(parse.sents)
        found = Found()
        for key, occurrences in utterance.meta["politeness_markers"].items():
            for _, sentence, position in (mark for occurrence in occurrences for mark in occurrence):
                token = sentences[sentence][position]
                found.setdefault(key.split("==")[1], []).append((token.idx, token.idx + len(token)))
        yield index, offset, parse, found
