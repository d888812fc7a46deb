"""Checks that a reply says certain things, or does not."""

import re
from collections.abc import Callable, Collection, Sequence

from workbench.grading.case import Case
from workbench.grading.fields import Texts, check_field
from workbench.grading.measure import Demand, MeasureError
from workbench.grading.prose.phrases import closes_with, opens_with, times_said
from workbench.grading.prose.word_forms import without_forms
from workbench.grading.scores import Score
from workbench.system.text.phrases import listing, name_from, shorten

_FIELD = re.compile(r"\{\{([^{}]*)\}\}")
_NOTHING_TO_FIND = Score("unrated", None, "nothing to look for: the column is empty")


class _Phrases(Demand):
    text: Texts = []

    @property
    def suggested_name(self) -> str:
        phrases = (_FIELD.sub(lambda field: f"the {field[1].strip()}", phrase) for phrase in without_forms(self.text))
        return name_from(f"{super().suggested_name} {', '.join(phrases)}", 40)

    @property
    def fields_read(self) -> list[str]:
        names: list[str] = []
        for phrase in self.text:
            names += map(str.strip, _FIELD.findall(phrase))
        return names

    def check(self, fields: Collection[str]) -> None:
        if not self.text:
            raise MeasureError("It has no words to look for yet. Give at least one.")
        for name in self.fields_read:
            check_field(name, fields)

    def _found(self, case: Case, find: Callable[[str, str], int] = times_said) -> dict[str, bool]:
        """Whether the reply has each phrase. A phrase whose column is empty for this item is left out."""
        cells = case.item.fields
        found = {}
        for phrase in self.text:
            if all(cells[name.strip()].strip() for name in _FIELD.findall(phrase)):
                filled = _FIELD.sub(lambda field: cells[field[1].strip()].strip(), phrase)
                found[filled] = bool(find(case.text, filled))
        return found


class Contains(_Phrases):
    """A reply passes if it has every phrase."""

    title = "Says certain words"
    once_is_enough = True

    name: str = "Says"
    kind: str = "contains"

    @property
    def meaning(self) -> str:
        return f"The reply says {_quoted(self.text, 'and')}."

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        found = self._found(case)
        if not found:
            return _NOTHING_TO_FIND
        missing = [phrase for phrase, there in found.items() if not there]
        return self.score(not missing, f"lacks {_quoted(missing, 'and')}" if missing else None)


class Lacks(_Phrases):
    """A reply passes if it has none of the phrases."""

    title = "Never says certain words"

    name: str = "Never says"
    kind: str = "lacks"

    @property
    def meaning(self) -> str:
        return f"The reply does not say {_quoted(self.text, 'or')}."

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        said = [phrase for phrase, there in self._found(case).items() if there]
        return self.score(not said, f"says {_quoted(said, 'and')}" if said else None)


class StartsWith(_Phrases):
    """A reply passes if it opens with one of the phrases."""

    title = "Starts with certain words"

    name: str = "Starts with"
    kind: str = "starts_with"

    @property
    def meaning(self) -> str:
        return f"The reply starts with {_quoted(self.text, 'or')}."

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        found = self._found(case, opens_with)
        return self.score(any(found.values())) if found else _NOTHING_TO_FIND


class EndsWith(_Phrases):
    """A reply passes if it closes with one of the phrases."""

    title = "Ends with certain words"

    name: str = "Ends with"
    kind: str = "ends_with"

    @property
    def meaning(self) -> str:
        return f"The reply ends with {_quoted(self.text, 'or')}."

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        found = self._found(case, closes_with)
        return self.score(any(found.values())) if found else _NOTHING_TO_FIND


def _quoted(phrases: Sequence[str], last: str) -> str:
    return listing((f"“{shorten(phrase, 60)}”" for phrase in phrases), last) or "certain words"
