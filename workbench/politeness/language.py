"""Which language a text is in, of those that have a politeness score."""

import functools
import json
import re
from dataclasses import dataclass
from typing import Any

from workbench.politeness.commands import VERBS
from workbench.system import paths

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 1500  # characters
# Shares of a text's letters that stand in English words.
_SURELY_ENGLISH = 0.85
_LIKELY_ENGLISH = 0.6
# The detector's probabilities, which are low for any short text.
_SURE = 0.6
_LIKELY = 0.25
_AHEAD = 1.4  # times the next likeliest, which keeps Dutch from passing for Afrikaans
_RIVAL = 0.4  # times the likeliest
_FEW_WORDS = 3
_FEWEST_LETTERS = 12
# The encoder's vocabulary has these as whole words, though they are seldom English.
_FOREIGN = frozenset(
    re.findall(
        r"\w+",
        "de la le les des du et en un une je ne pas que qui est sur el los las del por con una es se mi tu si lo al "
        "der das und ist ich ein eine den dem von zu im di il che della da em um het van een",
    )
)


@dataclass(frozen=True, slots=True)
class Language:
    """A language with a politeness score, and whether that score was checked against people."""

    code: str
    name: str
    checked: bool  # whether its scores have been compared with native raters'
    negations: str  # a pattern

    @property
    def is_english(self) -> bool:
        return self.code == "en"


@functools.cache
def languages() -> dict[str, Language]:
    """By each name that the detector may give."""
    return {
        name: Language(code, entry["name"], entry["checked"], entry["negations"])
        for code, entry in paths.yaml_resource("languages.yaml").items()
        for name in (code, *entry.get("also", ()))
    }


def language_of(prose: str) -> Language | None:
    """None for a language that has no score, and for a text that is too short to tell.

    Plain English is known by its words, so that the detector, which takes a second to load, is seldom needed.
    """
    english = languages()["en"]
    sample = _sample_of(prose)
    words = _WORD.findall(sample.lower())
    share = _english_share(words)
    if share >= _SURELY_ENGLISH:
        return english
    chances: dict[Language | str, float] = {}
    for name, chance in _detector().rank(sample)[:8]:
        key = languages().get(name, name)
        chances[key] = chances.get(key, 0) + chance
    best, second = sorted(chances, key=chances.__getitem__, reverse=True)[:2]
    if chances[best] < _SURE and share >= _LIKELY_ENGLISH:
        return english
    if chances[best] < _LIKELY:
        is_plain_ascii = all(word.isascii() and word not in _FOREIGN for word in words)
        return english if is_plain_ascii and (len(words) <= _FEW_WORDS or best == english) else None
    is_clear = best == english or chances[best] >= _AHEAD * chances[second]
    return best if is_clear and isinstance(best, Language) else None


def sure_language_of(sentence: str) -> Language | None:
    """Stricter, since one sentence is little to go by. Mostly English words never load the detector."""
    words = _WORD.findall(sentence.lower())
    share = _english_share(words)
    if sum(map(len, words)) < _FEWEST_LETTERS or _LIKELY_ENGLISH <= share < _SURELY_ENGLISH:
        return None
    return language_of(sentence)


def is_mostly_english(prose: str) -> bool:
    language = language_of(prose)
    return language.is_english if language else _english_share(_WORD.findall(prose.lower())) >= _LIKELY_ENGLISH


def likely_codes(prose: str) -> list[str]:
    """Of any of the detector's languages, the likeliest first. None if the text is too short to tell."""
    sample = _sample_of(prose)
    words = _WORD.findall(sample.lower())
    if sum(len(word.encode()) for word in words) < _FEWEST_LETTERS:
        return []
    ranked = _detector().rank(sample)[:8]
    codes = [languages()[name].code if name in languages() else name for name, _ in ranked]
    likely = [code for code, (_, chance) in zip(codes, ranked, strict=True) if chance >= _RIVAL * ranked[0][1]]
    if ranked[0][1] < _SURE and _english_share(words) >= _SURELY_ENGLISH:
        return ["en"]
    return list(dict.fromkeys(likely))


def known_codes() -> set[str]:
    return {name for name, _ in _detector().rank("a")}


def _sample_of(prose: str) -> str:
    return " ".join(prose.split())[:_SAMPLE].encode(errors="replace").decode()


def _english_share(words: list[str]) -> float:
    known = _english_words()
    letters = sum(map(len, words))
    return sum(len(word) for word in words if word in known) / letters if letters else 1


@functools.cache
def _english_words() -> frozenset[str]:
    vocabulary = json.loads(paths.resource("scorer/tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    return (frozenset(word for word in vocabulary if word.isascii()) | VERBS) - _FOREIGN


@functools.cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
