"""The regular forms of an English word, for a rule that forbids it."""

import re
from collections.abc import Sequence

_INFLECTED = re.compile(r"(?:[^s]s|[^e]ed|ing|ly)$")
_DOUBLES_ITS_END = re.compile(r"[^aeiou]+[aeiou][bdgmnpt]")


def forms_of(word: str) -> list[str]:
    """None for a name, a phrase, or a word that has an ending already. Some that it gives are no real words."""
    if not re.fullmatch(r"[a-z]{3,}", word) or _INFLECTED.search(word):
        return []
    if re.search(r"[^aeiou]y$", word):
        return [f"{word[:-1]}ies", f"{word[:-1]}ied", f"{word}ing"]
    plural = word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if word.endswith("e"):
        return [plural, f"{word}d", f"{word if word.endswith('ee') else word[:-1]}ing"]
    stems = [word + word[-1]] if _DOUBLES_ITS_END.fullmatch(word) else [word]
    if word.endswith("el"):  # "canceled" and "cancelled"
        stems.append(f"{word}l")
    forms = [plural]
    for stem in stems:
        forms += [f"{stem}ed", f"{stem}ing"]
    return forms


def with_forms(words: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([*words, *_all_forms(words)]))


def without_forms(words: Sequence[str]) -> list[str]:
    """Those that are no form of another among them."""
    forms = set(_all_forms(words))
    return [word for word in words if word not in forms]


def _all_forms(words: Sequence[str]) -> list[str]:
    forms = []
    for word in words:
        forms += forms_of(word)
    return forms
