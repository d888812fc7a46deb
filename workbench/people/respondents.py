"""Who gave each row of a forms tool's export, so that someone who answered twice counts once."""

import re

from workbench.datasets import Table

_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|['’]s\b")
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_WHOSE = (
    r"(?:(?:please|enter|type|write|give|what|is|your|the|"
    r"respondent|participant|rater|recipient|student|worker|prolific|user) )*"
)
# A title must be one of these and no more: “Name of your school” and “Which mail is polite?” name nobody.
_MAIL = re.compile(rf"{_WHOSE}(?:e ?)?mail(?: address| adresse)?")
_ID = re.compile(rf"{_WHOSE}(?:(?:response )?p?id|respondent|participant|rater|username)(?: number| code)?")
_NAME = re.compile(rf"{_WHOSE}(?:(?:full|first|last|given|family|and) )*(?:sur|nick)?name")
_NOBODY = {"anonymous", "anon", "n/a", "none", "-"}
_FEW = 4  # rows, which may well be one person's


def respondents_in(table: Table) -> list[str]:
    """For each row its e-mail address, or else its id, or else its name. It is empty where nothing tells."""
    names = [" ".join(parts).strip() for parts in zip(*_columns_titled(table, _NAME), strict=True)]
    respondents = [""] * len(table.rows)
    for column in (*_columns_titled(table, _MAIL), *_columns_titled(table, _ID), names):
        if column and not _is_shared(column):
            respondents = [known or cell for known, cell in zip(respondents, column, strict=True)]
    return respondents


def _columns_titled(table: Table, wanted: re.Pattern[str]) -> list[list[str]]:
    columns = []
    for place, title in enumerate(table.columns):
        words = _WORD_BREAK.sub(" ", _ASIDE.sub("", title)).strip().casefold()
        if not wanted.fullmatch(words):
            continue
        cells = [row[place].strip().casefold() for row in table.rows]
        if words == "id" and all(map(str.isdecimal, cells)):
            continue  # the form numbers its rows, and another form starts at 1 again
        columns.append(["" if cell in _NOBODY else cell for cell in cells])
    return columns


def _is_shared(column: list[str]) -> bool:
    """Most people answer once. What most rows repeat is a class's login or the form's own name."""
    filled = [cell for cell in column if cell]
    return len(filled) > _FEW and len(set(filled)) < len(filled) / 2
