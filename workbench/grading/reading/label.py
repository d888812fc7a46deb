"""Which label a reply gives."""

import re
from collections.abc import Mapping, Sequence

from workbench.grading.reading.mentions import Mention, decide, tidy


def _key(name: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", tidy(name)).casefold()


class LabelReader:
    def __init__(self, labels: Sequence[str], synonyms: Mapping[str, Sequence[str]]) -> None:
        by_key = {_key(label): label for label in labels}
        others = {
            _key(word): by_key[_key(label)]
            for label, words in synonyms.items()
            if _key(label) in by_key
            for word in words
        }
        self._labels = {key: label for key, label in (others | by_key).items() if key}
        # The longest first, so that "very positive" or "not spam" wins over its last word.
        names = [re.escape(key).replace(r"\ ", r"[\s_-]+") for key in sorted(self._labels, key=len, reverse=True)]
        self._pattern = re.compile(rf"(?<!\w)(?<!\d[.,])(?:{'|'.join(names) or '(?!)'})(?!\w|[.,]\d)", re.IGNORECASE)

    def read(self, reply: str) -> str | None:
        text = tidy(reply)
        if label := self._labels.get(_key(text.strip(" .!\"'"))):
            return label
        mentions = [
            Mention(self._labels[_key(match[0])], *match.span())
            for match in self._pattern.finditer(text)
            if _key(match[0]) in self._labels and not _is_ordinary_word(match)
        ]
        return decide(text, mentions)


def _is_ordinary_word(match: re.Match[str]) -> bool:
    """ "A" in "a tweet" and "no" in "no idea" are not labels."""
    following = match.string[match.end() : match.end() + 12]
    return match[0].lower() in {"a", "i", "no"} and bool(re.match(r" (?!or\b|and\b|is\b|because\b|it\b)\w", following))
