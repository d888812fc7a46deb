"""Guesses the roles of a table's columns."""

import itertools
import re
from collections.abc import Mapping, Sequence
from typing import Any

from workbench.datasets import choices
from workbench.datasets.roles import column_names
from workbench.datasets.roles.column_names import USUAL, names_a_wrong_answer, names_an_answer, plain
from workbench.datasets.roles.roles import RECORDED_REPLY, RECORDED_TOOL_CALLS, TARGET_FORMS, Roles, TargetForm
from workbench.datasets.roles.stored_columns import stored_columns
from workbench.datasets.table import DatasetError, Table
from workbench.system.text.phrases import listing

_SAMPLE = 2000
_SAMPLE_CELLS = 100_000
_SAMPLE_CHARACTERS = 4_000_000
_WORDS_BESIDE_A_PICTURE = 3  # a shorter text is rather what the picture shows than a question about it
_WORDS_OF_A_TEXT = 3  # fewer are rather a name or a label
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]{1,2}|[\u0e00-\u0e7f]{1,5}|[^\W\d_]\S*")
_MOMENT = re.compile(r"(?:\w{3,9},? ){0,2}\d[\d/.,T -]{1,20}\d:\d\d[\d:.]*(?: ?[AaPp][Mm])?(?: ?[A-Z]{1,4})?[-+\d: ]*")


def guess_roles(table: Table, given: Mapping[str, Any] | None = None) -> Roles:
    """Roles in `given` are kept as they are; None there means that no column has the role."""
    roles = {**stored_columns(table), **table.roles, **(given or {})}
    for column in Roles(**roles).columns():
        if column not in table.columns:
            raise DatasetError(f"The data has no column “{column}”. Its columns are {listing(table.columns)}.")
    rows = sample_rows(table)
    cells = filled_cells(table.columns, rows)

    def free() -> list[str]:
        """The cluster's column is among them, since a passage is both the context and the cluster."""
        taken = set(Roles(**roles).model_copy(update={"cluster": None}).columns())
        taken |= {RECORDED_REPLY, RECORDED_TOOL_CALLS}
        return [column for column in table.columns if column not in taken and cells[column]]

    def named(names: Sequence[str]) -> str | None:
        columns = {plain(column): column for column in reversed(free())}
        return next((columns[name] for name in names if name in columns), None)

    def guess(role: str, found: Any) -> None:
        if found and role not in roles:
            roles[role] = found

    guess("options", _option_columns(free(), cells))
    scored = next((column for column in free() if names_an_answer(column) and _holds_scores(cells[column])), None)
    if scored and not roles.keys() & {"options", "target"}:
        roles |= {"options": (scored,), "target": scored}
    guess("id", named(USUAL["id"]))
    key = named(["key"])
    if key and _is_an_id(table, key, rows, roles.get("options", ())):
        guess("id", key)
    for role in ("question", "follow_up", "context", "target", "group"):
        guess(role, named(USUAL[role]))
    guess("target", _answer_column(free()))
    ids = (name for name in free() if name.lower().endswith((" id", "_id")) and name != roles.get("cluster"))
    guess("id", next(ids, None))
    if roles.get("question"):
        guess("context", named(column_names.CONTEXT_OR_QUESTION))
    least_words = _WORDS_BESIDE_A_PICTURE if roles.get("attachment") else 0
    guess("question", _question_column([name for name in free() if wordiness(cells[name]) >= least_words], cells))
    if (question := roles.get("question")) and _holds_options(cells[question], nested_only=True):
        guess("options", (question,))
    # These are answered, not classified.
    conversations = roles.get("follow_up") or roles.get("history") or (question and plain(question) == "turns")
    guess("target", named(["reference", "referenceanswer"]))
    spare = [column for column in free() if column != roles.get("cluster")]
    last = next((column for column in reversed(spare) if not names_a_wrong_answer(column)), None)
    filled = last and len(cells[last]) > len(rows) / 2 and not isinstance(choices.nested(cells[last][0]), list | dict)
    if last and filled and not conversations and (table.columns[-1] == last or is_categorical(cells[last])):
        guess("target", last)
    if "target" not in roles and roles.get("group") and is_categorical(cells[roles["group"]]) and not conversations:
        roles["target"] = roles.pop("group")
    if target := roles.get("target"):
        wrong = tuple(column for column in free() if column_names.WRONG_OPTION.fullmatch(plain(column)))
        guess("options", wrong and (target, *wrong))
        if question and "options" not in roles:
            between = set(table.columns[table.columns.index(question) + 1 : table.columns.index(target)])
            candidates = [column for column in free() if column in between]
            guess("options", _fitting_options(rows, question, target, candidates))
    fits = fits_of_forms(rows, Roles(**roles))
    guess("target_form", max(fits, key=fits.__getitem__))
    return Roles(**roles)


def filled_cells(columns: list[str], rows: list[dict[str, str]]) -> dict[str, list[str]]:
    cells = {}
    for column in columns:
        texts = [row[column].strip() for row in rows]
        cells[column] = list(filter(None, texts))
    return cells


def sample_rows(table: Table) -> list[dict[str, str]]:
    """They are spread over the table, and fewer where it is very wide or its cells are very long."""
    rows = table.rows[:: len(table.rows) // _SAMPLE + 1]
    cells = len(rows) * len(table.columns)
    characters = sum(map(len, itertools.chain.from_iterable(rows)))
    step = max(cells // _SAMPLE_CELLS, characters // _SAMPLE_CHARACTERS) + 1
    return [dict(zip(table.columns, row, strict=True)) for row in rows[::step]]


def _is_an_id(table: Table, key: str, rows: list[dict[str, str]], options: Sequence[str]) -> bool:
    """A column “key” may name each item, or be an exam's key: letters, options, or answers in words."""
    values = [row[key].strip() for row in rows]
    if len(set(values)) < len(values) or all(len(value) == 1 and value.isalpha() for value in values):
        return False
    if options and max(fits_of_forms(rows, Roles(options=tuple(options), target=key)).values()) >= 0.9 * len(rows):
        return False
    in_words = sum(value.isalpha() or " " in value for value in values) > len(values) / 2
    return key == table.columns[0] or not in_words


def _option_columns(columns: list[str], cells: dict[str, list[str]]) -> tuple[str, ...]:
    families: dict[str, list[tuple[str, str]]] = {}
    for column in columns:
        if match := column_names.OPTION.fullmatch(plain(column)):
            families.setdefault(match[1], []).append((match[2].zfill(2), column))
    for family in sorted(families.values(), key=len, reverse=True):
        if len(family) > 1 and min(family)[0] in {"0a", "00", "01"}:
            return tuple(column for _, column in sorted(family))
    listed = (column for column in columns if plain(column) in USUAL["options"])
    return tuple(column for column in listed if _holds_options(cells[column], nested_only=False))[:1]


def _holds_options(cells: list[str], *, nested_only: bool) -> bool:
    sample = [cell for cell in cells[:50] if not nested_only or isinstance(choices.nested(cell), dict)]
    return sum(len(choices.listed_options(cell)) > 1 for cell in sample) > 0.8 * len(cells[:50])


def _holds_scores(cells: list[str]) -> bool:
    return sum(bool(choices.scored_options(cell)) for cell in cells[:50]) > 0.8 * len(cells[:50])


def _fitting_options(rows: list[dict[str, str]], question: str, target: str, between: list[str]) -> tuple[str, ...]:
    """The columns before the target, or the lettered end of the question, if the right answers name one of them."""
    if 1 < len(between) <= len(choices.LETTERS):
        fits = fits_of_forms(rows, Roles(options=tuple(between), target=target))
        if max(fits.values()) >= 0.9 * len(rows):
            return tuple(between)
    lettered = [row for row in rows if choices.split_question(row[question])[1]]
    fits = fits_of_forms(lettered, Roles(question=question, options=(question,), target=target))
    return (question,) if fits["letter"] >= 0.75 * max(len(rows), 1) else ()


def _answer_column(columns: list[str]) -> str | None:
    answers = [column for column in columns if names_an_answer(column) and not names_a_wrong_answer(column)]
    return min(answers, key=column_names.names_a_given_answer, default=None)


def _question_column(columns: list[str], cells: dict[str, list[str]]) -> str | None:
    """The first column that is about as wordy as any, unless another such has a telling word in its name.

    Replies, and one text that is repeated, are often the longest. They count only where there is no other text.
    """
    lengths = {column: wordiness(cells[column]) for column in columns}
    varied = [column for column in columns if len(set(cells[column])) > 1]
    asked = [column for column in varied if not column_names.names_a_reply(column)]
    candidates = columns
    for likelier in (varied, asked):
        if any(lengths[column] >= _WORDS_OF_A_TEXT for column in likelier):
            candidates = likelier
    longest = max((lengths[column] for column in candidates), default=0)
    wordy = [column for column in candidates if lengths[column] >= 0.7 * longest]
    return min(wordy, key=lambda column: not column_names.names_an_input(column), default=None)


def wordiness(cells: list[str]) -> float:
    """The mean number of words in a cell. Numbers and dates have none, and two Chinese characters count as one."""
    sample = [cell[:2000] for cell in cells[:: len(cells) // 200 + 1]]
    words = sum(len(_WORD.findall(cell)) for cell in sample if not _MOMENT.fullmatch(cell))
    return words / len(sample) if sample else 0


def is_categorical(cells: list[str]) -> bool:
    distinct = {cell.casefold() for cell in cells}
    return 1 < len(distinct) <= min(30, len(cells) * 2 / 3) and max(map(len, distinct)) <= 40


def fits_of_forms(rows: list[dict[str, str]], roles: Roles) -> dict[TargetForm, int]:
    """How many rows each form of the target explains."""
    if roles.target in roles.options:
        return {form: len(rows) * (form == "text") for form in TARGET_FORMS}
    fits: dict[TargetForm, int] = {"letter": 0, "text": 0, "index1": 0, "index0": 0}  # the first wins a tie
    if roles.target and roles.options:
        for row in rows:
            options = choices.options_of(row, roles)
            for form in fits:
                fits[form] += choices.right_option(row, roles, options, form) is not None
    return fits
