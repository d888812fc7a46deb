"""What a candidate must keep of the original, and what it may not take from the data."""

import re
from collections.abc import Iterator, Sequence

from workbench.experiments.design.search_settings import Improving
from workbench.experiments.plan.usable_items import UsableItems
from workbench.grading.prose.phrases import times_said
from workbench.grading.prose.words import folded, word_count
from workbench.prompts import Template, fields_used, wording_of
from workbench.prompts.placeholder import as_sent
from workbench.prompts.rules import lost_rules
from workbench.system.text.phrases import shorten
from workbench.tasks import Item

_ALWAYS_ALLOWED = 40  # more words, or a short prompt could hardly change
_COPIED_WORDS = 7  # in a row
_SHORTEST_ITEM = 4  # words; a shorter text is too common to count as a copy
_SHORTEST_ANSWER = 3  # characters
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
_SPELT_OUT = {"labels"}  # the same for every item, so a wording may have it in words


def most_words(original: Template, growth: float) -> int:
    words = _length(original)
    return words + max(round(words * growth), _ALWAYS_ALLOWED if growth else 0)


def lost_locked_rules(original: Template, candidate: Template, settings: Improving) -> list[str]:
    locked = settings.locked(original)
    return [loss.rule for loss in lost_rules(original, candidate) if loss.rule in locked]


class Guard:
    """Objects to a candidate that loses what the original must keep, or that copies from the data."""

    def __init__(self, original: Template, settings: Improving, usable: UsableItems, items: Sequence[int]) -> None:
        """`items` are all of the search's. A sealed one is only compared with, and never shown."""
        self._original = original
        self._settings = settings
        self._item_text = usable.maker.text_fields
        self._has_labels = bool(usable.labels)
        self._passages: set[int] = set()
        for indexes in usable.batches(items):
            for item in usable.items(indexes):
                self._passages.update(_passages_of(item))
        self._passages -= set(_stretches(original.text))

    def objection(self, candidate: Template, *, is_own: bool = False, answers: Sequence[str] = ()) -> str:
        """Why it may not race, if it may not. `answers` are the right ones that its writer was shown.

        The user's own may be as long as they like.
        """
        if lost := sorted(self._fields(self._original) - self._fields(candidate)):
            return f"It loses the field {lost[0]}."
        if dropped := lost_locked_rules(self._original, candidate, self._settings):
            return f"It drops or changes your rule “{shorten(dropped[0], 90)}”"
        text = folded(as_sent(candidate.text))
        for phrase in self._settings.keep:
            if folded(phrase) not in text:
                return f"It loses the phrase “{shorten(phrase, 60)}”."
        limit = most_words(self._original, self._settings.growth)
        if not is_own and _length(candidate) > limit:
            return f"It has {_length(candidate):,} words, above the limit of {limit:,}."
        if self._passages.intersection(_stretches(candidate.text)):
            return "It copies an input, which would help on no other."
        for answer in [] if self._has_labels else map(folded, answers):
            is_new = times_said(text, answer) and not times_said(self._original.text, answer)
            if len(answer) >= _SHORTEST_ANSWER and is_new:
                return f"It gives away the answer “{shorten(answer, 40)}”."
        return ""

    def _fields(self, template: Template) -> set[str]:
        """The item's text goes by several names."""
        used = fields_used(template.text) - _SPELT_OUT
        return {"question" if field in self._item_text else field for field in used}


def _length(template: Template) -> int:
    return word_count(wording_of(template.text).text)


def _passages_of(item: Item) -> Iterator[int]:
    """A short question counts as a whole. A short option does not, since "None of the above" is no item."""
    for cell in item.cells:
        words = _WORD.findall(cell.casefold())
        size = min(len(words), _COPIED_WORDS)
        if size == _COPIED_WORDS or (size >= _SHORTEST_ITEM and cell.strip() in item.turns):
            yield from (hash(tuple(words[start : start + size])) for start in range(len(words) - size + 1))


def _stretches(text: str) -> Iterator[int]:
    words = _WORD.findall(text.casefold())
    for size in range(_SHORTEST_ITEM, _COPIED_WORDS + 1):
        yield from (hash(tuple(words[start : start + size])) for start in range(len(words) - size + 1))
