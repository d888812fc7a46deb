"""Checks that a reply says certain things, or does not."""

import re
from collections.abc import Collection, Sequence

from workbench.grading.case import Case
from workbench.grading.fields import Texts, check_field
from workbench.grading.measure import Check, MeasureError
from workbench.grading.reading.words import folded, holds_phrase
from workbench.grading.scores import Score
from workbench.system.phrasing import listing, shorten

_FIELD = re.compile(r"\{\{([^{}]*)\}\}")


class _Phrases(Check):
    text: Texts = []

    @property
    def suggested_name(self) -> str:
        phrases = (_FIELD.sub(lambda field: f"the {field[1].strip()}", phrase) for phrase in self.text)
        return shorten(f"{super().suggested_name} {', '.join(phrases)}", 40)

    def check(self, fields: Collection[str]) -> None:
        if not self.text:
            raise MeasureError("It has no words to look for yet. Give at least one.")
        for phrase in self.text:
            for name in _FIELD.findall(phrase):
                check_field(name.strip(), fields)

    def _found(self, case: Case) -> dict[str, bool]:
        """Whether the reply has each phrase. A phrase whose column is empty for this item is left out."""
        reply = folded(case.text)
        cells = case.item.fields
        found = {}
        for phrase in self.text:
            if all(cells[name.strip()].strip() for name in _FIELD.findall(phrase)):
                filled = _FIELD.sub(lambda field: cells[field[1].strip()].strip(), phrase)
                found[filled] = holds_phrase(reply, folded(filled))
        return found


class Contains(_Phrases):
    title = "Says certain words"

    name: str = "Says"
    kind: str = "contains"

    @property
    def meaning(self) -> str:
        return f"The reply says {_quoted(self.text, 'and')}."

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        found = self._found(case)
        if not found:
            return Score("unrated", None, "nothing to look for: the column is empty")
        missing = [phrase for phrase, there in found.items() if not there]
        return self.score(not missing, f"lacks {_quoted(missing, 'and')}" if missing else None)


class Lacks(_Phrases):
    title = "Never says certain words"

    name: str = "Never says"
    kind: str = "lacks"

    @property
    def meaning(self) -> str:
        return f"The reply does not say {_quoted(self.text, 'or')}."

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        said = [phrase for phrase, there in self._found(case).items() if there]
        return self.score(not said, f"says {_quoted(said, 'and')}" if said else None)


def _quoted(phrases: Sequence[str], last: str) -> str:
    return listing((f"“{shorten(phrase, 60)}”" for phrase in phrases), last) or "certain words"
