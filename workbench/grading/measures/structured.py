"""Checks of replies that a program will read: JSON objects and their fields."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from pydantic import ConfigDict, Field

from workbench.chat.schemas import Schema, SchemaError, validator_of
from workbench.grading.case import Case
from workbench.grading.fields import Texts, check_field
from workbench.grading.measure import Check, Demand, MeasureError
from workbench.grading.readers.json_object import is_fenced, object_within, objects_within, value_at, whole_json
from workbench.grading.readers.values import as_text, is_value_of
from workbench.grading.scores import Score
from workbench.system.text.phrases import first_words, listing, shorten


class ValidJson(Demand):
    """A reply passes if all of it is JSON with the wanted fields, and fits the schema."""

    model_config = ConfigDict(serialize_by_alias=True)
    title = "Is valid JSON"

    name: str = "Valid JSON"
    kind: str = "json"
    fields: Texts = []
    json_schema: dict[str, Any] | str = Field(default="", alias="schema")  # as text while it is being typed
    bare: bool = False

    @property
    def meaning(self) -> str:
        wanted = f" with {listing(f'“{name}”' for name in self.fields)}" if self.fields else ""
        fitting = " that fits the schema" if self._schema_text else ""
        return f"The reply is JSON{wanted}{fitting}{', in no code fence' if self.bare else ''}."

    @property
    def _schema_text(self) -> str:
        return (
            self.json_schema.strip() if isinstance(self.json_schema, str) else json.dumps(self.json_schema, default=str)
        )

    def check(self, fields: Collection[str]) -> None:
        try:
            if self._schema_text:
                validator_of(self._schema_text)
        except SchemaError as error:
            raise MeasureError(str(error)) from error

    def holds_to(self, schema: Schema | None) -> bool:
        """Whether that is the schema which it checks."""
        return schema is not None and whole_json(self._schema_text) == schema

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        document = whole_json(case.text)
        if document is None:
            return self.score(False, "other text round the JSON" if object_within(case.text) else "not JSON")
        if self.bare and is_fenced(case.text):
            return self.score(False, "in a code fence")
        entries = document if isinstance(document, list) and document else [document]
        for name in self.fields:
            if not all(_has(entry, name) for entry in entries):
                return self.score(False, f"lacks “{name}”")
        try:
            misfit = next(validator_of(self._schema_text).iter_errors(document), None) if self._schema_text else None
        except (OverflowError, RecursionError):
            return self.score(False, "a number too large, or values nested too deeply, to check")
        return self.score(misfit is None, misfit and shorten(as_text(f"{misfit.json_path}: {misfit.message}"), 120))


def _has(document: Any, name: str) -> bool:
    try:
        value_at(document if isinstance(document, dict) else {}, name)
    except KeyError:
        return False
    return True


class JsonField(Check):
    """A reply passes if one field of its JSON agrees with the item's cell."""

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
        return first_words(f"Right {self.field or 'field'}", 40)

    def explain(self, parsed: str) -> str:
        return f"gave “{parsed}”"

    @property
    def fields_read(self) -> list[str]:
        return [self.column]

    def check(self, fields: Collection[str]) -> None:
        if not self.field or not self.column:
            raise MeasureError("It needs both a field of the reply and a column to compare it with.")
        check_field(self.column, fields)

    def read(self, case: Case, judgments: Sequence[str]) -> Score:
        wanted = case.item.fields[self.column].strip()
        if not wanted:
            return Score("unrated", None, "nothing to compare with: the column is empty")
        holders = [document for document in objects_within(case.text) if _has(document, self.field)]
        if not holders or case.says_nothing:
            return Score("invalid", 0.0)
        value = value_at(holders[-1], self.field)  # an earlier one is an example, or has been corrected
        return self.score(is_value_of(value, wanted), shorten(as_text(value), 200))
