"""Whether a rewording still sets the same task, in the same language."""

import re
from collections import Counter

from workbench.grading.prose.words import half_width, word_count
from workbench.politeness.language import Language, language_of, languages
from workbench.politeness.prose import prose_of
from workbench.politeness.sentences import sentences
from workbench.prompts.syntax import TAG
from workbench.system.text.phrases import shorten

_TERM = r"0-9A-Za-z_\u0370-\u03ff"  # the letters of a formula, which in Chinese has no spaces round it
_EXACT = {
    "template field": TAG,
    "piece of code": re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL),
    "quotation": re.compile(r'"[^"\n]{1,2000}"|„[^“”]{1,2000}[“”]|“[^”]{1,2000}”|«[^»]{1,2000}»|「[^」]{1,2000}」'),
    "option": re.compile(r"^\(?[A-Ha-h1-9][).:] .+$", re.MULTILINE),
    "formula": re.compile(rf"[{_TERM})|]{{1,30}} ?[=<>^+*] ?[-{_TERM}(|]{{1,30}}"),
    "number": re.compile(r"\d+(?:[.,]\d+)*"),
}
_LATIN_WORD = re.compile(r"[0-9A-Za-z_\u00c0-\u024f\u1e00-\u1eff]+")
_NAME = re.compile(r"(?<=[a-z,;] )[A-Z][a-z]\w*|\b[A-Z]\w*[A-Z]\w*")
_LATIN_NAME = re.compile(r"(?<![A-Za-z])[A-Z][A-Za-z]+")  # in a text of another script
_CONSTRAINT = re.compile(
    r"\b(?:not|no|never|without|only|exactly|except|each|every|fewer|less|more|most|least|under|over|before|after"
    r"|first|last|one|two|three|four|five|six|seven|eight|nine|ten|hundred|thousand|twice|half)\b"
)
_QUESTION = re.compile(r"\b(what|which|who|why|how|when|where)\b[^.!?]{0,400}\?")
_ENGLISH_TONE = frozenset(re.findall(r"\w+", "please could would kindly thank thanks you your sorry hello the"))
_SMALL_TALK = _ENGLISH_TONE | frozenset(re.findall(r"\w+", "that this with what about from have will just like"))
# What carries the sense: each Chinese character or katakana, a Korean word's first syllables, any other word.
_PIECE = re.compile(
    r"([\u30a0-\u30ff\u3400-\u9fff])|([\uac00-\ud7a3]{2})[\uac00-\ud7a3]*|([\w\u0900-\u0963\u0b80-\u0bff']+)"
)
_HIRAGANA = re.compile(r"[\u3040-\u309f]")  # endings, which are what politeness changes
_UNSPACED_EDGE = re.compile(r"(?<=[!-~])(?=[\u3040-\ud7a3])")
_LEAST_KEPT = 0.5  # of the words that carry the task
_SURELY_KEPT = 0.85
_LEAST_KEPT_OF_A_SENTENCE = 1 / 3
_MOST_ADDED = 45  # words


def what_changed(original: str, candidate: str) -> str | None:
    """Why the candidate must be dropped, if it must."""
    language = language_of(prose_of(original)[0]) or languages()["en"]
    original = half_width(original)
    candidate = half_width(candidate)
    in_language = _english_change if language.is_english else _foreign_change
    return (
        _exact_change(original, candidate)
        or in_language(original, candidate, language)
        or _lost_sense(original, candidate, language)
    )


def doubt_about(original: str, candidate: str) -> str:
    """Why a person should look at it, if they should."""
    if change := what_changed(original, candidate):
        return change
    is_reworded = _kept(_stems(original), _stems(candidate)) < _SURELY_KEPT
    return "Much of it is reworded. Check that it asks the same." if is_reworded else ""


def _exact_change(original: str, candidate: str) -> str | None:
    for kind, pattern in _EXACT.items():
        before = Counter(pattern.findall(original))
        after = Counter(pattern.findall(candidate))
        if lost := before - after:
            return f"It changes the {kind} {shorten(next(iter(lost)), 30)}."
        if added := after - before:
            return f"It adds the {kind} {shorten(next(iter(added)), 30)}."
    return None


def _english_change(original: str, candidate: str, language: Language) -> str | None:
    own = _latin_words(original)
    words = _latin_words(candidate)
    for name in _NAME.findall(original):
        if not _latin_words(name) <= words:
            return f"It loses the name {name}."
    for name in _NAME.findall(candidate):
        if not _latin_words(name) <= own and not name.isupper():
            return f"It brings in the name {name}, and may answer the question."
    if lost := sorted(_constraints(original) - _constraints(candidate)):
        return f"It loses the word “{lost[0]}”, which may be a constraint."
    if _negations(candidate, language) < _negations(original, language):
        return "It loses a “not”, “no” or “never”."
    asking = _QUESTION.search(original.lower())
    if asking and "?" not in candidate and not words & {asking[1], "tell", "explain", "name", "give", "say"}:
        return "It no longer asks, and may answer the question."
    return None


def _foreign_change(original: str, candidate: str, language: Language) -> str | None:
    """A capital marks no name in German, nor in a polite “Sie” or “Ön”, so names are told only among other letters."""
    words = _latin_words(candidate)
    if (words - _latin_words(original)) & _ENGLISH_TONE:
        return f"It is not all in {language.name}."
    is_latin = len("".join(_LATIN_WORD.findall(original))) > len(original) / 2
    for name in [] if is_latin else _LATIN_NAME.findall(original):
        if name.lower() not in words:
            return f"It loses the name {name}."
    if _negations(original, language) and not _negations(candidate, language):
        return "It loses a negation."
    return None


def _lost_sense(original: str, candidate: str, language: Language) -> str | None:
    stems = _stems(candidate)
    most_added = _MOST_ADDED if language.is_english else 2 * _MOST_ADDED  # a Chinese character counts as a word
    if _kept(_stems(original), stems) < _LEAST_KEPT or word_count(candidate) > word_count(original) + most_added:
        return "It is too unlike the original, and may be an answer or a refusal."
    for start, end in sentences(original):
        wanted = _stems(original[start:end])
        if len(wanted) >= 2 and _kept(wanted, stems) <= _LEAST_KEPT_OF_A_SENTENCE:
            return f"It loses the sentence “{shorten(original[start:end], 40)}”"
    return None


def _latin_words(text: str) -> set[str]:
    return set(_LATIN_WORD.findall(text.lower()))


def _constraints(text: str) -> set[str]:
    return set(_CONSTRAINT.findall(re.sub(r"n['’]t", " not", text.lower())))


def _negations(text: str, language: Language) -> int:
    return len(re.findall(language.negations, text.lower()))


def _stems(text: str) -> set[str]:
    """A word stands by its first four letters, so that "writing" keeps "write"."""
    spaced = _UNSPACED_EDGE.sub(" ", _HIRAGANA.sub(" ", text.lower()))
    return {
        character or syllables or word[:4]
        for character, syllables, word in _PIECE.findall(spaced)
        if not word or (word not in _SMALL_TALK and len(word) > (3 if word.isascii() else 2))
    }


def _kept(wanted: set[str], found: set[str]) -> float:
    return len(wanted & found) / len(wanted) if wanted else 1
