"""A flat schema as the list of fields that a form shows."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from workbench.chat.schemas import Schema, SchemaError


class FieldKind(enum.Enum):
    """What a field holds, in the words of the form."""

    TEXT = "Text"
    NUMBER = "A number"
    WHOLE_NUMBER = "A whole number"
    YES_OR_NO = "Yes or no"
    CHOICE = "One of a few"
    TEXTS = "A list of texts"


_TYPES: dict[FieldKind, Schema] = {
    FieldKind.TEXT: {"type": "string"},
    FieldKind.NUMBER: {"type": "number"},
    FieldKind.WHOLE_NUMBER: {"type": "integer"},
    FieldKind.YES_OR_NO: {"type": "boolean"},
    FieldKind.CHOICE: {"type": "string"},
    FieldKind.TEXTS: {"type": "array", "items": {"type": "string"}},
}


@dataclass(frozen=True, slots=True)
class SchemaField:
    """One field of a reply, or one argument of a tool."""

    name: str = ""
    kind: FieldKind = FieldKind.TEXT
    description: str = ""
    choices: tuple[str, ...] = ()
    required: bool = True

    @property
    def schema(self) -> Schema:
        schema = dict(_TYPES[self.kind])
        if self.kind is FieldKind.CHOICE:
            schema["enum"] = list(self.choices)
        if self.description:
            schema["description"] = self.description
        return schema


def schema_of(fields: Sequence[SchemaField], like: Schema) -> Schema:
    """It keeps whatever else `like` says, such as its title."""
    properties = {}
    for field in fields:
        if not field.name:
            raise SchemaError("A field has no name. Give it one, or remove it.")
        if field.name in properties:
            raise SchemaError(f"Two fields are named “{field.name}”. Give each a name of its own.")
        if field.kind is FieldKind.CHOICE and not field.choices:
            raise SchemaError(f"“{field.name}” has nothing to choose from. List its choices, with commas between them.")
        properties[field.name] = field.schema
    schema = like | {"type": "object", "properties": properties}
    schema["required"] = [field.name for field in fields if field.required]
    if not schema["required"] and like.get("required") != []:
        del schema["required"]
    return schema


def fields_of(schema: Schema) -> list[SchemaField] | None:
    """None if a form would lose some of it, such as a field inside a field."""
    properties = schema.get("properties", {})
    required = schema.get("required", [])
    if schema.get("type") != "object" or not isinstance(required, list) or not set(required) <= set(properties):
        return None
    fields = []
    for name, definition in properties.items():
        field = _field(name, definition, name in required)
        if field is None:
            return None
        fields.append(field)
    return fields


def _field(name: str, definition: Any, required: bool) -> SchemaField | None:
    if not isinstance(definition, dict) or not _fits_a_line(name):
        return None
    choices = tuple(definition.get("enum", ()))
    description = definition.get("description", "")
    if not all(_fits_a_line(choice) and "," not in choice for choice in choices):
        return None
    if description and not _fits_a_line(description):
        return None
    for kind in FieldKind:
        field = SchemaField(name, kind, description, choices, required)
        if field.schema == definition:
            return field
    return None


def _fits_a_line(text: Any) -> bool:
    return isinstance(text, str) and text.strip().splitlines() == [text]
