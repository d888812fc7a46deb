"""ConvoKit's 21 politeness strategies, found in texts. Loading ConvoKit takes seconds: use a child process."""

import functools
from collections.abc import Sequence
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
    "Gratitude": "Thanks",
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
# The parser needs about 1 GB for each 100,000 characters, so a longer text is read in pieces.
_PIECE = 20_000


@functools.cache
def _load(model: str) -> tuple[Any, Any]:
    import spacy
    from convokit.politenessStrategies import PolitenessStrategies

    return spacy.load(model, disable=["ner", "lemmatizer"]), PolitenessStrategies()


def find_strategies(request: tuple[str, Sequence[str]]) -> list[Found]:
    model, texts = request
    parser, strategies = _load(model)
    pieces = [
        (piece.strip(), (index, start + len(piece) - len(piece.lstrip())))
        for index, text in enumerate(texts)
        for start in range(0, len(text), _PIECE)
        if (piece := text[start : start + _PIECE]).strip()
    ]
    found: list[Found] = [{} for _ in texts]
    for parse, (index, offset) in parser.pipe(pieces, as_tuples=True, batch_size=16):
        utterance = strategies.transform_utterance(parse.text, spacy_nlp=lambda _, done=parse: done, markers=True)
        sentences = list(parse.sents)
        for key, occurrences in utterance.meta["politeness_markers"].items():
            for _, sentence, position in (mark for occurrence in occurrences for mark in occurrence):
                token = sentences[sentence][position]
                start = offset + token.idx
                found[index].setdefault(key.split("==")[1], []).append((start, start + len(token)))
    return found
