"""Checks of replies that a program will read: JSON objects and their fields."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from workbench.grading.case import Case
from workbench.grading.fields import Texts, check_field
from workbench.grading.measure import Check, MeasureError
from workbench.grading.reading.json_object import object_within, value_at, whole_object
from workbench.grading.reading.number import read_number
from workbench.grading.reading.text import matches_text
from workbench.grading.scores import Score
from workbench.system.phrasing import listing, shorten

_NUMBER = re.compile(r"[-+−]?[$€£]? ?\d[\d,. ]{0,60}%?")
_TRUTH = {True: "true|yes|1", False: "false|no|0"}


class JsonObject(Check):
    title = "Is valid JSON"

    name: str = "Valid JSON"
    kind: str = "json"
    fields: Texts = []

    @property
    def meaning(self) -> str:
        wanted = f" with {listing(f'“{name}”' for name in self.fields)}" if self.fields else ""
        return f"The reply is a JSON object{wanted}."

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        document = whole_object(case.text)
        if document is None:
            return self.score(False, "other text round the JSON" if object_within(case.text) else "not a JSON object")
        for name in self.fields:
            try:
                value_at(document, name)
            except KeyError:
                return self.score(False, f"lacks “{name}”")
        return self.score(True)


class JsonField(Check):
    title = "Has a JSON field that matches a column"

    name: str = "Right field"
    kind: str = "field"
    field: str = ""
    column: str = ""

    @property
    def meaning(self) -> str:
        if not self.field or not self.column:
            return "A field of the reply's JSON agrees with a column."
        return f"The field “{self.field}” of the reply's JSON agrees with the column “{self.column}”."

    @property
    def suggested_name(self) -> str:
        return shorten(f"Right {self.field or 'field'}", 40)

    def explain(self, parsed: str) -> str:
        return f"gave “{parsed}”"

    def check(self, fields: Collection[str]) -> None:
        if not self.field or not self.column:
            raise MeasureError("It needs both a field of the reply and a column to compare it with.")
        check_field(self.column, fields)

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        wanted = case.item.fields[self.column].strip()
        if not wanted:
            return Score("unrated", None, "nothing to compare with: the column is empty")
        try:
            value = value_at(object_within(case.text) or {}, self.field)
        except KeyError:
            return Score("invalid", 0.0)
        given = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        given = given.encode(errors="replace").decode()  # JSON can spell half of a character, which cannot be stored
        return self.score(_agrees(value, given, wanted), shorten(given, 200))


def _agrees(value: Any, given: str, wanted: str) -> bool:
    if isinstance(value, bool):
        return matches_text(wanted, _TRUTH[value])
    number = read_number(wanted) if _NUMBER.fullmatch(wanted) else None
    if number is not None:
        return read_number(given[:200]) == number
    return matches_text(given, wanted)
