"""The words of a judge's reason or of an input that may tell one kind from another."""

from collections import Counter
from collections.abc import Collection, Sequence

import regex
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from workbench.politeness.sentences import sentences

Words = dict[str, str]  # by their stems, in the text's order

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_WORD = regex.compile(rf"(?V1)({_UNSPACED}+)|[[\p{{L}}\p{{M}}]--{_UNSPACED}]{{2,}}")
_READ = 1200  # characters
_STEM = 5  # letters
_SHORTEST_LATIN = 3
_SHORTEST_FOREIGN = 4  # there is no list of the small words of other languages
_FEWEST_STOCK = 3
# A judge uses these whatever the fault is.
_OF_ANY_REASON = regex.findall(
    r"\w+",
    "reply replies response responses answer answers assistant user users customer customers question request asks "
    "asked addresses overall does doesn did didn don isn provide provides provided gives message verdict rating yes "
    "better tie student students learner learners tutor client clients patient reader model output text say says said "
    "make makes instead",
)
# They say which of two replies is meant.
_OF_POSITION = regex.findall(
    r"\w+",
    "first second former latter erste ersten zweite zweiten primera primero segunda segundo première premier deuxième "
    "seconde prima seconda primeira eerste tweede первый второй",
)
_EMPTY = ENGLISH_STOP_WORDS.union(_OF_ANY_REASON, _OF_POSITION)


def words_of(text: str, *, is_english: bool) -> Words:
    """In a script without spaces, each two neighbouring characters count as a word."""
    shortest = _SHORTEST_LATIN if is_english else _SHORTEST_FOREIGN
    words: Words = {}
    for found in _WORD.finditer(text[:_READ].lower()):
        word = found[0]
        if found[1]:
            pairs = [word[start : start + 2] for start in range(len(word) - 1)]
            words |= {pair: pair for pair in pairs}
        elif word not in _EMPTY and (len(word) >= shortest or not regex.match(r"\p{Latin}", word)):
            words.setdefault(word[:_STEM], word)
    return words


def words_of_reasons(reasons: Sequence[str], inputs: Sequence[str], *, is_english: bool) -> list[Words]:
    """Without the words of each one's input, which tell the topic and not the fault, and without stock sentences."""
    split = []
    for reason, asked in zip(reasons, inputs, strict=True):
        of_the_input = words_of(asked, is_english=is_english)
        parts = [words_of(reason[start:end], is_english=is_english) for start, end in sentences(reason[:_READ])]
        parts = [_without(part, of_the_input) for part in parts]
        split.append([part for part in parts if part])
    stock = _stock_sentences(split)
    found = []
    for parts in split:
        words: Words = {}
        for part in [part for part in parts if tuple(part) not in stock] or parts:
            words |= part
        found.append(words)
    return found


def _stock_sentences(reasons: Sequence[Sequence[Words]]) -> set[tuple[str, ...]]:
    """One such as "This falls short" recurs word for word, and is never the whole reason."""
    uses = Counter(tuple(part) for parts in reasons for part in parts)
    alone = {tuple(parts[0]) for parts in reasons if len(parts) == 1}
    return {sentence for sentence, times in uses.items() if times >= _FEWEST_STOCK} - alone


def _without(words: Words, stems: Collection[str]) -> Words:
    return {stem: word for stem, word in words.items() if stem not in stems}
