"""Renders templates inside the helper process. Jinja2's sandbox limits neither time nor memory, so this does."""

import faulthandler
import functools
import os
import sys
import time
import traceback
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import jinja2
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from workbench.prompts.template import Dialect, Template, TemplateError
from workbench.system import limits

_TOO_LARGE = f"It builds more than the limit of {limits.RENDER_BYTES // 10**6} MB of text. Make it shorter."
_BATCH_CHARACTERS = 16_000_000
_REARM_SECONDS = 0.1


class Filled(NamedTuple):
    """A template's two texts, filled in for one row."""

    system: str
    user: str


class _Environment(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and isinstance(left, int) and isinstance(right, int):
            size = (abs(left).bit_length() - 1) * right // 3
        else:
            pairs = ((left, right), (right, left))
            size = max((len(a) * b for a, b in pairs if isinstance(a, Sequence) and isinstance(b, int)), default=0)
        if size > limits.RENDER_BYTES:
            raise MemoryError
        return super().call_binop(context, operator, left, right)


@functools.lru_cache(maxsize=256)
def _compiled(source: str, dialect: Dialect) -> jinja2.Template:
    trim = dialect == "rakovan"
    return _Environment(undefined=jinja2.StrictUndefined, trim_blocks=trim, lstrip_blocks=trim).from_string(source)


@functools.cache
def _confine() -> int:
    """Cap this process's memory where the system can, and give the watchdog somewhere to write."""
    if sys.platform == "linux":
        import resource

        import psutil

        most = psutil.Process().memory_info().vms + 2**30
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    return os.open(os.devnull, os.O_WRONLY)


def render_rows(request: tuple[Template, Sequence[Mapping[str, Any]]]) -> list[Filled]:
    """May stop before the last row, to keep the answer small."""
    template, rows = request
    prompts: list[Filled] = []
    size, armed = 0, float("-inf")
    try:
        for fields in rows:
            if time.monotonic() - armed > _REARM_SECONDS:
                # This watchdog is native, so it ends the process even while Python's lock is held.
                faulthandler.dump_traceback_later(limits.RENDER_SECONDS + _REARM_SECONDS, exit=True, file=_confine())
                armed = time.monotonic()
            if template.dialect == "rakovan":
                fields = {"sample_text": fields.get("question", ""), "input": fields, **fields}
            system = _render(template.system, template.dialect, fields, "System message")
            user = _render(template.user, template.dialect, fields, "User message")
            prompts.append(Filled(system if system.strip() else "", user))
            size += len(system) + len(user)
            if size > _BATCH_CHARACTERS:
                break
    finally:
        faulthandler.cancel_dump_traceback_later()
    return prompts


def _render(source: str, dialect: Dialect, fields: Mapping[str, Any], part: str) -> str:
    pieces, size = [], 0
    try:
        for piece in _compiled(source, dialect).generate(fields):
            size += len(piece.encode())
            if size > limits.RENDER_BYTES:
                raise MemoryError
            pieces.append(piece)
    except Exception as error:  # whatever the template's own code raises
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
        line = getattr(error, "lineno", None) or (lines[-1] if lines else None)
        raise TemplateError(f"{part}{f', line {line}' if line else ''}: {_explain(error)}") from None
    return "".join(pieces)


def _explain(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return _TOO_LARGE
    if isinstance(error, OverflowError):
        return "It counts past the limit of 100,000 steps in a loop, or builds too large a number. Simplify it."
    if isinstance(error, SecurityError):
        return "It reaches for something that templates may not use. Keep to the data's fields."
    if isinstance(error, RecursionError):
        return "It calls itself without end. Simplify it."
    if isinstance(error, jinja2.UndefinedError):
        return f"It uses something that this row does not have ({error}). Check the field's name."
    return f"It cannot be filled in ({str(error)[:200].rstrip('.')}). Check that line."
