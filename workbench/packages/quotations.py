"""Blanks the passages of a document that other texts quote, for a package that leaves the document out."""

import functools
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from pydantic import BaseModel

Record = TypeVar("Record", bound=BaseModel)

BLANK = "[left out: words of a document]"
_FEWEST_WORDS = 8  # in a row, for a quotation. Fewer are as likely a stock phrase
# Chinese, Japanese and Thai have no spaces. A brace is a word, so that no template is cut inside a field.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}{{}}]|[^\W{_UNSPACED}]+")
_ESCAPED_SPACE = re.compile(r"\\[nrt]")  # in a reply that is JSON


class Quotations:
    """Letter case, punctuation and line breaks hide none. With no documents, it changes nothing."""

    def __init__(self, documents: Sequence[str] = ()) -> None:
        runs = (run for document in documents for run in _runs(_WORD.findall(document)))
        self._known = np.unique(np.fromiter(runs, np.int64))
        self.blanked = functools.lru_cache(maxsize=256)(self._blanked)

    def blanked_record(self, record: Record) -> Record:
        if not len(self._known):
            return record
        return type(record).model_validate(self._within(record.model_dump(mode="json")))

    def blanked_json(self, cell: str) -> str:
        """It stays JSON."""
        if not len(self._known):
            return cell
        try:
            return json.dumps(self._within(json.loads(cell)), ensure_ascii=False)
        except (ValueError, RecursionError):
            return self.blanked(cell)

    def _within(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._within(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [self._within(inner) for inner in value]
        if not isinstance(value, str) or len(value) < _FEWEST_WORDS:
            return value
        return self.blanked(value)

    def _blanked(self, text: str) -> str:
        if not len(self._known):
            return text
        words = list(_WORD.finditer(_ESCAPED_SPACE.sub("  ", text)))
        runs = np.fromiter(_runs([word[0] for word in words]), np.int64)
        places = np.searchsorted(self._known, runs).clip(max=len(self._known) - 1)
        pieces = []
        kept_from = 0
        after_last = -1  # the first word that the last quotation did not reach
        for first in np.flatnonzero(self._known[places] == runs).tolist():
            if first > after_last:
                pieces += [text[kept_from : words[first].start()], BLANK]
            after_last = first + _FEWEST_WORDS
            kept_from = words[after_last - 1].end()
        return "".join([*pieces, text[kept_from:]])


def _runs(words: Sequence[str]) -> Iterator[int]:
    """A number for each stretch of so many words."""
    folded = [word.casefold() for word in words]
    for start in range(len(folded) - _FEWEST_WORDS + 1):
        yield hash(tuple(folded[start : start + _FEWEST_WORDS]))
