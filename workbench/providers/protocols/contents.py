"""Pictures, schemas and what a call of a tool carries, as both protocols write them."""

import base64
import json
from typing import Any

from workbench.chat import Image, ToolCall
from workbench.providers.catalog.presets import Preset
from workbench.system.text.redaction import redact

SCHEMA_NAME = "reply"
_HOLDS_NAMED_SCHEMAS = ("properties", "$defs", "definitions")
_HOLDS_SCHEMAS = ("items", "prefixItems", "anyOf", "oneOf", "allOf")


def inline(picture: Image) -> str:
    """Its very bytes, so that a provider has nothing to fetch."""
    return f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"


def carried_by(call: ToolCall) -> dict[str, Any]:
    try:
        carried = json.loads(call.carried or "{}")
    except ValueError:  # a dataset's cell can hold anything
        return {}
    return carried if isinstance(carried, dict) else {}


def to_carry(fields: dict[str, Any]) -> str:
    return redact(json.dumps(fields)) if fields else ""


def schema_for(preset: Preset, schema: dict[str, Any]) -> tuple[dict[str, Any], bool]:
    """The schema to send, and whether to call it strict."""
    if preset.strict_schemas == "never":
        return schema, False
    sent = json.loads(json.dumps(schema))
    objects = _objects_in(sent)
    if preset.strict_schemas == "always":
        for described in objects:
            described.setdefault("additionalProperties", False)
        return sent, True
    return schema, bool(objects) and all(map(_is_closed, objects))


def _objects_in(schema: Any) -> list[dict[str, Any]]:
    """The parts of a schema that describe an object."""
    if isinstance(schema, list):
        inner = schema
    elif isinstance(schema, dict):
        inner = [schema.get(key) for key in _HOLDS_SCHEMAS]
        for key in _HOLDS_NAMED_SCHEMAS:
            if isinstance(schema.get(key), dict):
                inner += schema[key].values()
    else:
        return []
    is_object = isinstance(schema, dict) and (schema.get("type") == "object" or "properties" in schema)
    objects = [schema] if is_object else []
    for part in inner:
        objects += _objects_in(part)
    return objects


def _is_closed(described: dict[str, Any]) -> bool:
    """Whether it requires each of its fields and allows no others, as OpenAI demands of a strict schema."""
    required = described.get("required") or []
    has_all_required = all(name in required for name in described.get("properties") or {})
    return described.get("additionalProperties") is False and has_all_required
