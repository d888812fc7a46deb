"""Guesses the roles of a table's columns, and says where the guess is doubtful."""

import re
from collections.abc import Mapping
from typing import Any

from workbench.datasets.choices import listed_options, nested, options_of, target_index
from workbench.datasets.column_names import OPTION, USUAL, WRONG_OPTION, plain
from workbench.datasets.roles import TARGET_FORMS, Roles, TargetForm
from workbench.datasets.table import DatasetError, Table
from workbench.system.phrasing import listing, shorten

_SAMPLE = 2000


def guess_roles(table: Table, given: Mapping[str, Any] | None = None) -> Roles:
    """Roles in `given` are kept as they are; None there means that no column has the role."""
    roles = dict(given or {})
    for column in Roles(**roles).columns():
        if column not in table.columns:
            raise DatasetError(f"The data has no column “{column}”. Its columns are {listing(table.columns)}.")
    rows = sample_rows(table)
    cells = {column: [text for row in rows if (text := row[column].strip())] for column in table.columns}

    def free() -> list[str]:
        taken = Roles(**roles).columns()
        return [column for column in table.columns if column not in taken and cells[column]]

    def guess(role: str, found: Any) -> None:
        if found and role not in roles:
            roles[role] = found

    guess("options", _option_columns(free(), cells))
    for role in ("id", "question", "follow_up", "context", "target", "group"):
        guess(role, next((each for name in USUAL[role] for each in free() if plain(each) == name), None))
    guess("target", next((each for each in free() if _sounds_like_target(each)), None))
    guess("id", next((each for each in free() if re.search(r"[ _]id$", each, re.IGNORECASE)), None))
    guess("question", _question_column(free(), cells))
    if (question := roles.get("question")) and _holds_options(cells[question], nested_only=True):
        guess("options", (question,))
    conversations = roles.get("follow_up") or (question and plain(question) == "turns")  # answered, not classified
    guess("target", next((each for each in free() if plain(each) in {"reference", "referenceanswer"}), None))
    last = free()[-1] if free() else None
    filled = last and len(cells[last]) > len(rows) / 2 and not isinstance(nested(cells[last][0]), list | dict)
    if last and filled and not conversations and (table.columns[-1] == last or is_categorical(cells[last])):
        guess("target", last)
    if "target" not in roles and roles.get("group") and is_categorical(cells[roles["group"]]) and not conversations:
        roles["target"] = roles.pop("group")
    if target := roles.get("target"):
        wrong = tuple(column for column in free() if WRONG_OPTION.fullmatch(plain(column)))
        guess("options", wrong and (target, *wrong))
        if question in table.columns:
            between = table.columns[table.columns.index(question) + 1 : table.columns.index(target)]
            trial = Roles(options=tuple(column for column in between if column in free()), target=target)
            if len(trial.options) > 1 and max(_fits(rows, trial).values()) >= 0.9 * len(rows):
                guess("options", trial.options)
    fits = _fits(rows, Roles(**roles))
    guess("target_form", max(fits, key=fits.__getitem__))
    return Roles(**roles)


def option_warnings(table: Table, roles: Roles) -> list[str]:
    """Where the right answers name no option, or could be read in another way."""
    if not roles.options or not roles.target:
        return []
    first = (dict(zip(table.columns, row, strict=True)) for row in table.rows[:_SAMPLE])
    wrong = {
        n: row[roles.target].strip() for n, row in enumerate(first, 1) if _index(row, roles, roles.target_form) is None
    }
    if wrong:
        named = [f"row {n} ({f'“{shorten(cell, 20)}”' if cell else 'empty'})" for n, cell in list(wrong.items())[:4]]
        return [
            f"The right answer names none of the options in {listing(named + ['others'] * (len(wrong) > 4))}. "
            "Correct it, or check how it is given. Such rows are left out of runs."
        ]
    rows = sample_rows(table)
    rivals = [
        form
        for form, fit in _fits(rows, roles).items()
        if fit == len(rows) and any(_index(row, roles, form) != _index(row, roles, roles.target_form) for row in rows)
    ]
    return [
        f"The right answer was read as {TARGET_FORMS[roles.target_form].lower()}, but it could also be "
        f"{TARGET_FORMS[form].lower()}. Check a row, and change it if need be."
        for form in rivals[:1]
    ]


def sample_rows(table: Table) -> list[dict[str, str]]:
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows[:: len(table.rows) // _SAMPLE + 1]]


def _option_columns(columns: list[str], cells: dict[str, list[str]]) -> tuple[str, ...]:
    families: dict[str, list[tuple[str, str]]] = {}
    for column in columns:
        if match := OPTION.fullmatch(plain(column)):
            families.setdefault(match[1], []).append((match[2].zfill(2), column))
    for family in sorted(families.values(), key=len, reverse=True):
        if len(family) > 1 and min(family)[0] in {"0a", "00", "01"}:
            return tuple(column for _, column in sorted(family))
    listed = (each for each in columns if plain(each) in USUAL["options"])
    return tuple(each for each in listed if _holds_options(cells[each], nested_only=False))[:1]


def _holds_options(cells: list[str], nested_only: bool) -> bool:
    sample = [cell for cell in cells[:50] if not nested_only or isinstance(nested(cell), dict)]
    return sum(len(listed_options(cell)) > 1 for cell in sample) > 0.8 * len(cells[:50])


def _sounds_like_target(column: str) -> bool:
    return bool(re.search(r"(sentiment|label|answer|class|target|key)$|^correct", plain(column))) and (
        not WRONG_OPTION.fullmatch(plain(column))
    )


def _question_column(columns: list[str], cells: dict[str, list[str]]) -> str | None:
    """The first column that is about as wordy as any."""
    lengths = {column: sum(cell.count(" ") + 1 for cell in cells[column]) / len(cells[column]) for column in columns}
    return next((column for column in columns if lengths[column] >= 0.7 * max(lengths.values())), None)


def is_categorical(cells: list[str]) -> bool:
    distinct = {cell.casefold() for cell in cells}
    return 1 < len(distinct) <= min(30, len(cells) * 2 / 3) and max(map(len, distinct)) <= 40


def _index(row: dict[str, str], roles: Roles, form: TargetForm) -> int | None:
    return target_index(row[roles.target], options_of(row, roles), form) if roles.target else None


def _fits(rows: list[dict[str, str]], roles: Roles) -> dict[TargetForm, int]:
    """How many rows each form of the target explains."""
    if roles.target in roles.options:
        return {form: len(rows) * (form == "text") for form in TARGET_FORMS}
    pairs = [(row[roles.target], options_of(row, roles)) for row in rows if roles.target and roles.options]
    forms: tuple[TargetForm, ...] = ("letter", "text", "index1", "index0")  # the first wins a tie
    return {form: sum(target_index(*pair, form) is not None for pair in pairs) for form in forms}
