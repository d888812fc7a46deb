"""A row's options, however they are laid out, and which of them its target names."""

import ast
import contextlib
import hashlib
import re
import string
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from workbench.datasets.roles.column_names import USUAL
from workbench.datasets.roles.roles import Roles, TargetForm
from workbench.system.text.json_text import mended, parse_json

LETTERS = string.ascii_uppercase
_LETTERED = re.compile(r"(?:^|(?<=[\s,;|]))\(?([A-Ha-h])[).:]\s+")
_LINE_LETTER = re.compile(r"^[^\S\n]*\(?([A-Za-z])[).:][^\S\n]+", re.MULTILINE)
_RUNNING_LETTER = re.compile(r"(?<=\s)\(?([A-Za-z])[).][^\S\n]+")
_OPTIONS_HEADING = re.compile(r"\b(?:answer )?(?:options|choices):\Z", re.IGNORECASE)
# A blank line is no option, and in "100, 1,000" only one comma parts two options.
_SEPARATORS = {"\n": r"\n\s*", "|": r"\|", ";": ";", ", ": r"(?<!\d),|,(?!\d)"}
_TARGET_MARK = re.compile(r"(?:(?:option|answer|choice)[ _]?)?\(?(\w{1,2})(?:[).:](?:\s.*)?)?", re.I | re.S)


@dataclass(frozen=True, slots=True)
class Option:
    """One of the answers that a question offers."""

    label: str  # as the data has it; models always see A, B, C
    place: int  # counts empty options too, as an index in the data does
    text: str


def nested(cell: str) -> Any:
    """The list or mapping that a cell spells in JSON or Python, else None."""
    cell = cell.strip()
    if cell[:1] + cell[-1:] in {"[]", "{}"}:
        with contextlib.suppress(ValueError):
            return parse_json(cell)
        with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if len(cell) < 20_000:
                with warnings.catch_warnings(action="ignore"):
                    return mended(ast.literal_eval(cell), cell)
    return None


def question_text(cell: str) -> str:
    """The cell itself, or the question inside it where it also holds options or several turns."""
    value = nested(cell)
    if isinstance(value, dict):
        return next((value[key] for key in USUAL["question"] if isinstance(value.get(key), str)), cell)
    if turns := user_turns(value):
        return turns[0]
    return value[0] if isinstance(value, list) and value and isinstance(value[0], str) else cell


def user_turns(value: Any) -> list[str]:
    """The texts of a list in which only the user speaks. Each may be wrapped, as in {"content": "…"}."""
    turns = []
    for turn in value if isinstance(value, list) else ():
        if isinstance(turn, dict) and turn.keys() <= {"content", "role"} and turn.get("role", "user") == "user":
            turn = turn.get("content")
        if not isinstance(turn, str):
            return []
        turns.append(turn)
    return turns


def options_of(row: Mapping[str, str], roles: Roles) -> list[Option]:
    if scores := _scores_in(row, roles):
        pairs = list(zip(LETTERS, scores, strict=False))
    elif roles.options == (roles.question,):
        pairs = _options_in_question(row[roles.options[0]])
    elif len(roles.options) == 1:
        pairs = listed_options(row[roles.options[0]])
    else:
        texts = [row[column] for column in roles.options]
        if roles.target in roles.options:
            # A right answer beside wrong ones would otherwise always be option A.
            seed = "".join(texts)
            texts.sort(key=lambda text: hashlib.sha256((seed + text).encode()).digest())
        pairs = list(zip(LETTERS, texts, strict=False))
    return [Option(label, place, text.strip()) for place, (label, text) in enumerate(pairs[:26]) if text.strip()]


def _options_in_question(cell: str) -> list[tuple[str, str]]:
    if nested(cell) is not None:
        return listed_options(cell)
    return split_question(cell)[1] or _lettered(cell)


def split_question(cell: str) -> tuple[str, list[tuple[str, str]]]:
    """A question that ends with lettered options, as its stem and their (label, text) pairs."""
    if nested(cell) is not None:
        return cell, []
    for pattern in (_LINE_LETTER, _RUNNING_LETTER):
        marks = list(pattern.finditer(cell))
        letters = "".join(mark[1] for mark in marks).upper()
        first = letters.rfind("AB")
        if first < 0 or not LETTERS.startswith(letters[first:]) or not marks[first].start():
            continue
        marks = marks[first:]
        ends = [*(mark.start() for mark in marks[1:]), len(cell)]
        pairs = [(mark[1], cell[mark.end() : end].strip()) for mark, end in zip(marks, ends, strict=True)]
        stem = _OPTIONS_HEADING.sub("", cell[: marks[0].start()].rstrip()).rstrip()
        # What follows the last option on a line of its own, such as "Answer:", belongs to the question.
        last, _, closing = pairs[-1][1].partition("\n")
        if closing and not any("\n" in text for _, text in pairs[:-1]):
            return f"{stem}\n{closing.strip()}", [*pairs[:-1], (pairs[-1][0], last)]
        return stem, pairs
    return cell, []


def scored_options(cell: str) -> dict[str, float]:
    """Options that each come with a score, of which the highest marks the right one, as in BIG-bench."""
    value = nested(cell)
    if not isinstance(value, dict):
        return {}
    if isinstance(value.get("choices"), list) and isinstance(value.get("labels"), list):
        value = dict(zip(map(str, value["choices"]), value["labels"], strict=False))
    are_scores = all(isinstance(score, int | float) and 0 <= score <= 1 for score in value.values())
    return {str(text): score for text, score in value.items()} if are_scores and len(value) > 1 else {}


def _scores_in(row: Mapping[str, str], roles: Roles) -> dict[str, float]:
    return scored_options(row[roles.options[0]]) if roles.options == (roles.target,) else {}


def right_option(row: Mapping[str, str], roles: Roles, options: list[Option], form: TargetForm) -> int | None:
    """The place in `options` of the row's right answer. A row with several best options has none."""
    if scores := _scores_in(row, roles):
        highest = max(scores.values())
        best = [text for text, score in scores.items() if score == highest]
        return _target_index(best[0], options, "text") if len(best) == 1 else None
    return _target_index(final_answer(row[roles.target]), options, form) if roles.target else None


def final_answer(cell: str) -> str:
    """A worked solution gives its result after "####", as in GSM8K."""
    return cell.rpartition("####")[2].strip()


def listed_options(cell: str) -> list[tuple[str, str]]:
    """(label, text) pairs from one cell."""
    if (value := nested(cell)) is not None:
        return _from_nested(value)
    if lettered := _lettered(cell):
        return lettered
    separator = next((pattern for sign, pattern in _SEPARATORS.items() if sign in cell.strip()), ",")
    return list(zip(LETTERS, re.split(separator, cell.strip()), strict=False))


def _lettered(cell: str) -> list[tuple[str, str]]:
    _, *parts = _LETTERED.split(cell)
    if len(parts) < 4 or not LETTERS.startswith("".join(parts[::2]).upper()):
        return []
    return [(label, text.strip(" \n,;|")) for label, text in zip(parts[::2], parts[1::2], strict=True)]


def _from_nested(value: Any) -> list[tuple[str, str]]:
    if isinstance(value, dict):
        if inner := next((key for key in USUAL["options"] if key in value), None):
            return _from_nested(value[inner])
        if isinstance(value.get("text"), list):
            labels = value["label"] if isinstance(value.get("label"), list) else LETTERS
            return [(str(label), str(text)) for label, text in zip(labels, value["text"], strict=False)]
        return [(str(label), str(text)) for label, text in value.items() if len(str(label)) <= 2]
    if not isinstance(value, list):
        return []
    pairs = []
    for letter, option in zip(LETTERS, value, strict=False):
        if isinstance(option, dict):
            pairs.append((str(option.get("label", letter)), str(option.get("text", ""))))
        elif option is not None:
            pairs.append((letter, str(option)))
    return pairs


def _target_index(target: str, options: list[Option], form: TargetForm) -> int | None:
    target = target.strip()
    if form == "text":
        exact = [index for index, option in enumerate(options) if option.text == target]
        alike = (index for index, option in enumerate(options) if option.text.casefold() == target.casefold())
        return exact[0] if exact else next(alike, None)
    mark = _TARGET_MARK.fullmatch(target) or re.fullmatch(r"(\d+)\.0+", target)
    if not mark:
        return None
    for index, option in enumerate(options):
        name = {"letter": option.label, "index0": str(option.place), "index1": str(option.place + 1)}[form]
        if name.upper() == mark[1].upper():
            return index
    return None
