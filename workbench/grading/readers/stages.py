"""The stages that every task's reader shares: from a reply to the part of it that answers."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from workbench.grading.prose.cues import cue_pattern, cue_words
from workbench.grading.prose.words import folded, half_width
from workbench.grading.readers.json_object import object_within

Value = TypeVar("Value")

_EDGE = 10_000  # characters; a reply may be megabytes long, and its answer is at the start or at the end
_NEXT_TURN = re.compile(r"<\|(?:im_start|im_end|endoftext|eot_id|user)\|>|</s>|\[INST\]")
_LABELLED_LINE = re.compile(
    r"^[#*> \t]{0,8}([^\W\d][^\n:*\d]{0,20}?) ?\d{0,3}\**(?::|(?<=\d)$)\**(\s{0,4}.*)", re.MULTILINE
)
_LOOSE_FIELD = re.compile(r"""["']([\w ]{1,30})["']\s{0,9}:\s{0,9}(?:"([^"\n]{0,500})"|'([^'\n]{0,500})'|([-\d.]+))""")
_ECHOED = 0.7  # of a line's words


@dataclass(frozen=True, slots=True)
class Reading(Generic[Value]):
    """The answer that was read from a reply, and how plainly the reply gave it."""

    value: Value
    is_stated: bool = False  # the reply gives it as its answer, so what would have followed does not matter
    is_unsure: bool = False  # it rests on position alone, among several candidates


def read_in_stages(
    reply: str, question: str, is_cut_off: bool, read: Callable[[str], Reading[Value] | None]
) -> Reading[Value] | None:
    """`reply` is without its reasoning. One that was cut off has an answer only if it had stated it by then."""
    text = half_width(reply if len(reply) <= 2 * _EDGE else f"{reply[:_EDGE]}\n{reply[-_EDGE:]}")
    own = before_run_on(text, question)
    field = answer_field(own, cue_words("field"))
    if field is not None:
        reading = read(field)
        return reading and replace(reading, is_stated=True)
    if own != text and (reading := read(own)):
        return reading
    reading = read(text)
    return reading if reading and (reading.is_stated or not is_cut_off) else None


def before_run_on(text: str, question: str) -> str:
    """Up to where the model sets itself a new question. Repeating the one that it was asked is no run-on."""
    text = _NEXT_TURN.split(text)[0].strip() or text
    for line in _LABELLED_LINE.finditer(text):
        if not cue_pattern("question").fullmatch(line[1]) or _repeats(line[2], question):
            continue
        before = text[: line.start()].strip()
        # With nothing but an opening before it, the model is working by asking itself questions.
        return before if before and not before.endswith(":") else text
    return text


def answer_field(text: str, names: list[str]) -> str | None:
    """Of a reply in JSON, which may be cut off or spelt as Python. The first of `names` that it has counts."""
    if "{" not in text:
        return None
    document = object_within(text)
    fields = (
        _flat(document) if document else {_key(name): "".join(parts) for name, *parts in _LOOSE_FIELD.findall(text)}
    )
    return next((fields[_key(name)] for name in names if _key(name) in fields), None)


def _flat(document: dict[str, Any], depth: int = 3) -> dict[str, str]:
    """An outer field wins over an inner one of its name."""
    fields: dict[str, str] = {}
    for value in document.values():
        if isinstance(value, dict) and depth:
            fields |= _flat(value, depth - 1)
    return fields | {_key(name): _as_text(value) for name, value in document.items() if not isinstance(value, dict)}


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return " or ".join(map(str, value))
    if value is None:
        return ""
    return value.encode(errors="replace").decode() if isinstance(value, str) else json.dumps(value)


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


def _repeats(line: str, question: str) -> bool:
    words = re.findall(r"\w+", folded(line))
    asked = set(re.findall(r"\w+", folded(question)))
    has_new_number = any(word.isdigit() and word not in asked for word in words)
    return not has_new_number and sum(word in asked for word in words) >= _ECHOED * len(words)
