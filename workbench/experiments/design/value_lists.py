"""The values that fill a variant's placeholders. A list of them, such as names, rotates as wordings do."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from workbench.prompts.placeholder import plain_name
from workbench.system import limits

Value = str | Annotated[list[str], Field(min_length=1, max_length=limits.WORDINGS)]


def with_own_values(shared: Mapping[str, Value], own: Mapping[str, Value]) -> dict[str, Value]:
    """A variant's own replace the experiment's, however their names are spelt."""
    replaced = set(map(plain_name, own))
    return {name: value for name, value in shared.items() if plain_name(name) not in replaced} | dict(own)


def lists_among(values: Mapping[str, Value]) -> dict[str, list[str]]:
    return {name: value for name, value in values.items() if isinstance(value, list) and len(value) > 1}


def first_values(values: Mapping[str, Value]) -> dict[str, str]:
    """With each list's first entry in its place."""
    return {name: value if isinstance(value, str) else value[0] for name, value in values.items()}
