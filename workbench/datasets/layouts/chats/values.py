"""The lists and objects in a log's cells, however often they were turned into text on their way."""

import ast
import contextlib
import functools
import json
import re
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from workbench.datasets.roles.column_names import plain
from workbench.system import limits
from workbench.system.text.json_text import mended, parse_json

_OPENINGS = ("[", "{", '"[', '"{')
_WITHOUT_COMMA = re.compile(r"\}\s*\n\s*\{")  # as NumPy prints an array
plain_key = functools.lru_cache(maxsize=4096)(plain)


def parsed(value: Any) -> Any:
    """What a text spells in JSON or in Python. Anything else stays as it is."""
    if not isinstance(value, str) or not value.lstrip().startswith(_OPENINGS):
        return value
    text = value.strip()
    with contextlib.suppress(ValueError):
        return parsed(parse_json(text))
    with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        if len(text) <= limits.CELL_BYTES and text.startswith(("[{", "[(", "[[", "{'")):
            with warnings.catch_warnings(action="ignore"):
                return mended(ast.literal_eval(_WITHOUT_COMMA.sub("}, {", text)), text)
    return value


def object_in(value: Any) -> dict[str, Any]:
    """An empty one where the value is none."""
    value = parsed(value)
    return value if isinstance(value, dict) else {}


def list_in(value: Any) -> list[Any]:
    value = parsed(value)
    return value if isinstance(value, list) else []


def by_plain_keys(fields: Mapping[Any, Any]) -> dict[str, Any]:
    """So that `tool_calls`, `toolCalls` and `Tool calls` are one key. Those without a value are left out."""
    return {plain_key(str(key)): value for key, value in fields.items() if value is not None and value != ""}


def first_of(fields: Mapping[str, Any], keys: Iterable[str]) -> Any:
    return next((fields[key] for key in keys if key in fields), None)


def as_text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)


def metadata_cells(metadata: Mapping[Any, Any]) -> dict[str, str]:
    """Each plain value becomes a column."""
    return {str(key): as_text(value) for key, value in metadata.items() if isinstance(value, str | int | float)}
