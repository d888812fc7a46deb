"""Which label a reply gives."""

import re
from collections.abc import Mapping, Sequence

from workbench.grading.prose.mentions import Mention, decide
from workbench.grading.prose.plain_text import tidy
from workbench.grading.prose.words import is_unspaced
from workbench.grading.readers.stages import Reading

_NEGATED = re.compile(r"(?:not|non|no) (.+)")
# Every way to say "not", for a label such as "not spam".
_NOT = (
    r"(?:not|non|no|never|\w{1,6}n['’]t)"
    r"(?: (?:really|at all|be|considered|think|believe|look like|seem|seem to be|this|it|it's|is|an?|any))*"
)


def _key(name: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", tidy(name)).casefold()


class LabelReader:
    """Finds which of a task's labels a reply gives."""

    def __init__(self, labels: Sequence[str], synonyms: Mapping[str, Sequence[str]]) -> None:
        by_key = {_key(label): label for label in labels}
        others: dict[str, str] = {}
        for label, words in synonyms.items():
            if _key(label) in by_key:
                others |= dict.fromkeys(map(_key, words), by_key[_key(label)])
        self._labels = {key: label for key, label in (others | by_key).items() if key}
        # The longest first, so that "very positive" or "not spam" wins over its last word.
        self._keys = sorted(self._labels, key=len, reverse=True)
        self._pattern = re.compile("|".join(f"({self._spellings(key)})" for key in self._keys) or "(?!)", re.IGNORECASE)

    def read(self, reply: str) -> Reading[str] | None:
        text = tidy(reply)
        if label := self._labels.get(_key(text.strip(" .!\"'"))):
            return Reading(label, is_stated=True)
        mentions = [
            Mention(self._labels[self._keys[(match.lastindex or 1) - 1]], *match.span())
            for match in self._pattern.finditer(text)
            if not _is_ordinary_word(match)
        ]
        return decide(text, mentions)

    def _spellings(self, key: str) -> str:
        negated = _NEGATED.fullmatch(key)
        is_opposite = negated is not None and negated[1] in self._labels
        words = re.escape(negated[1] if negated and is_opposite else key).replace(r"\ ", r"[\s_-]+")
        if is_opposite:
            words = rf"{_NOT}[\s_-]+{words}"
        opening = "" if is_unspaced(key[0]) else r"(?<!\w)(?<!\d[.,])"
        closing = "" if is_unspaced(key[-1]) else r"(?!\w|[.,]\d)"
        return opening + words + closing


def _is_ordinary_word(match: re.Match[str]) -> bool:
    """ "A" in "a tweet" and "no" in "no idea" are not labels."""
    following = match.string[match.end() : match.end() + 12]
    return match[0].lower() in {"a", "i", "no"} and bool(re.match(r" (?!or\b|and\b|is\b|because\b|it\b)\w", following))
