"""JSON schemas from outside: taken out of their wrappers, checked, and applied without anything being fetched."""

import functools
import json
from collections.abc import Iterator
from typing import Any

from workbench.system.errors import UserError
from workbench.system.text.json_text import parse_json
from workbench.system.text.phrases import shorten

Schema = dict[str, Any]
_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")


class SchemaError(UserError):
    """A schema or a tool cannot be used as it is."""


def pasted_json(text: str) -> Any:
    """A code fence round it does no harm, and nor does the key under which it stood in a request."""
    bare = text.strip().removeprefix("```json").strip("`\n\t ,;")
    if bare.startswith('"'):
        bare = f"{{{bare}}}"
    try:
        return parse_json(bare)
    except json.JSONDecodeError as error:
        raise SchemaError(
            f"This cannot be read as JSON. Check the commas, brackets and quotation marks near line {error.lineno}."
        ) from error
    except ValueError as error:
        raise SchemaError(f"This is not JSON that can be read. {error}") from error


def reply_schema_in(given: Any) -> Schema:
    """The schema itself, or the one inside OpenAI's `response_format`."""
    for key in ("response_format", "text", "format", "json_schema", "schema"):
        if isinstance(given, dict) and isinstance(given.get(key), dict) and "properties" not in given:
            given = given[key]
    if isinstance(given, dict) and given.get("type") == "json_object":
        raise SchemaError("“json_object” names no fields. Give a schema, which lists the fields of the reply.")
    return checked_schema(given)


def checked_schema(schema: Any) -> Schema:
    if not isinstance(schema, dict):
        raise SchemaError("A schema is a JSON object, which starts with {. Correct it.")
    if not schema.keys() & {"type", "properties", "anyOf", "oneOf", "allOf", "enum", "$ref"}:
        raise SchemaError("This is no schema, though it may be an example. A schema has “type” and “properties”.")
    try:
        validator_of(json.dumps(schema, allow_nan=False))
    except (ValueError, TypeError, RecursionError) as error:
        raise SchemaError("The schema holds a value that JSON does not have. Correct it.") from error
    return schema


@functools.lru_cache(maxsize=32)
def validator_of(text: str) -> Any:
    """It fetches nothing, so a schema can refer only to its own parts."""
    import jsonschema
    import referencing

    try:
        schema = json.loads(text)
        kind = jsonschema.validators.validator_for(schema, default=jsonschema.Draft202012Validator)
        kind.check_schema(schema)
        references = list(_references_in(schema))
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise SchemaError(f"The schema is not JSON that can be read: {error}. Correct it.") from error
    except jsonschema.SchemaError as error:
        place = f" at “{shorten('.'.join(map(str, error.path)), 60)}”" if error.path else ""
        value = shorten(json.dumps(error.instance, ensure_ascii=False), 60)
        raise SchemaError(f"The schema is not a valid one: {value} cannot stand{place}. Correct it.") from error
    for reference in references:
        _check_reference(schema, reference)
    return kind(schema, registry=referencing.Registry())


def _references_in(part: Any) -> Iterator[str]:
    if isinstance(part, list):
        for entry in part:
            yield from _references_in(entry)
    elif isinstance(part, dict):
        for key, value in part.items():
            if key in _REFERENCES and isinstance(value, str):
                yield value
            yield from _references_in(value)


def _check_reference(schema: Schema, reference: str) -> None:
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    if not reference.startswith("#"):
        raise SchemaError("The schema refers to another file or address. Put all its parts into the one schema.")
    try:
        Registry().resolver_with_root(DRAFT202012.create_resource(schema)).lookup(reference)
    except (Unresolvable, ValueError, TypeError) as error:
        raise SchemaError(f"The schema refers to “{shorten(reference, 60)}”, which it lacks. Add that part.") from error
