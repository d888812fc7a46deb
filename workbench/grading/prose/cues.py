"""The cue words of every language, as patterns. resources/reply_cues.yaml has the words."""

import functools
import re

from workbench.grading.prose.words import is_unspaced
from workbench.system import paths

# What may stand inside a cue, as in "The answer (in dollars) is". A lone "(B)" is an answer, and no aside.
ASIDE = r" \((?=[^()\n]*[^\W\d]{2})[^()\n]{2,60}\)|, [^,.:;\n]{3,60},| ?[—–] ?[^—–.:\n]{3,60}[—–]"


@functools.cache
def _languages() -> list[dict[str, list[str]]]:
    return list(paths.yaml_resource("reply_cues.yaml").values())


def cue_words(kind: str) -> list[str]:
    words: list[str] = []
    for language in _languages():
        words += language.get(kind, [])
    return words


@functools.cache
def cue_pattern(kind: str) -> re.Pattern[str]:
    """The longest first, so that a phrase wins over its own opening."""
    phrases = sorted(cue_words(kind), key=len, reverse=True)
    spaced = "|".join(_spelt(phrase) for phrase in phrases if not is_unspaced(phrase[0]))
    unspaced = "|".join(_spelt(phrase) for phrase in phrases if is_unspaced(phrase[0]))
    return re.compile(rf"\b(?:{spaced})(?:(?<=\W)|(?!\w))|{unspaced}", re.IGNORECASE)


def _spelt(phrase: str) -> str:
    spelt = re.escape(phrase).replace(":", "\0 ?:").replace(r"\ ", "\0 ")
    return spelt.replace("\0", f"(?:{ASIDE})?")
