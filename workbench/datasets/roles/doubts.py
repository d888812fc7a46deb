"""Where the roles of a table's columns may be wrong, in sentences that name the columns."""

from collections import Counter
from collections.abc import Collection, Iterator

from workbench.datasets.choices import LETTERS, nested, options_of, right_option
from workbench.datasets.roles.column_names import (
    USUAL,
    VARIANT_NAMES,
    names_a_reply,
    names_an_answer,
    names_an_input,
    plain,
)
from workbench.datasets.roles.guesses import filled_cells, fits_of_forms, is_categorical, sample_rows, wordiness
from workbench.datasets.roles.roles import TARGET_FORMS, Roles, TargetForm
from workbench.datasets.table import Table
from workbench.system.text.phrases import count, first_few, quoted

_FIRST_ROWS = 2000
_LONG = 4  # words in a cell, on average
_TOO_MANY_FOR_CHANCE = 10  # rows with the same right option

Cells = dict[str, list[str]]  # by column, without the empty ones


def column_doubts(table: Table, roles: Roles, settled: Collection[str], used: Collection[str]) -> list[str]:
    """`settled` are the roles that the user chose, and `used` the columns that wordings or measures name."""
    if roles.history:
        return []  # a log's layout settles its roles, and its other columns only describe it
    rows = sample_rows(table)
    taken = {*roles.columns(), *used}
    cells = filled_cells(table.columns, rows)
    free = {column: texts for column, texts in cells.items() if texts and column not in taken}
    doubts: list[str] = []
    if roles.question and "question" not in settled:
        doubts += _about_question(roles.question, cells[roles.question], free)
    if roles.target and "target" not in settled:
        doubts += _about_target(roles.target, roles, cells[roles.target], free)
    if not roles.target and not {"id", "target"} & set(settled):
        doubts += _about_key(table.columns, roles)
    if "context" not in settled:
        doubts += _about_unused_text(rows, roles, free)
    return [*doubts, *_about_variants_in_rows(table, roles, free)]


def option_doubts(table: Table, roles: Roles, settled: Collection[str]) -> list[str]:
    """Where the right answers name no option, or could be read in another way."""
    if not roles.options or not roles.target:
        return []
    first = [dict(zip(table.columns, row, strict=True)) for row in table.rows[:_FIRST_ROWS]]
    indexes = [_index(row, roles, roles.target_form) for row in first]
    doubts = []
    if wrong := [place for place, index in enumerate(indexes) if index is None]:
        named = [f"row {place + 1} ({quoted([first[place][roles.target]])})" for place in wrong]
        doubts.append(
            f"The right answer names none of the options in {first_few(named)}. "
            "Correct it, or check how it is given. Such rows are left out of runs."
        )
    if len(indexes) >= _TOO_MANY_FOR_CHANCE and len(set(indexes)) == 1 and indexes[0] is not None:
        doubts.append(f"The right answer is always option {LETTERS[indexes[0]]}, which a model may simply favour.")
    if "target_form" not in settled:
        doubts += _about_form(sample_rows(table), roles)
    return doubts


def _about_form(rows: list[dict[str, str]], roles: Roles) -> Iterator[str]:
    fits = fits_of_forms(rows, roles)
    used = roles.target_form
    for form, fit in fits.items():
        is_close = fit > 0 and fit >= 0.98 * fits[used]
        if is_close and any(_index(row, roles, form) != _index(row, roles, used) for row in rows):
            yield (
                f"The right answer in “{roles.target}” was read as {TARGET_FORMS[used].lower()}, but it could also be "
                f"{TARGET_FORMS[form].lower()}. Check a row, and change it if need be."
            )
            return


def _about_question(question: str, texts: list[str], free: Cells) -> Iterator[str]:
    words = wordiness(texts)
    is_named = plain(question) in USUAL["question"]
    candidates = [column for column in free if not is_named or plain(column) in USUAL["question"]]
    if names_an_input(question):
        candidates = [column for column in candidates if not names_a_reply(column)]
    least = 0.7 * words if is_named else max(0.7 * words, 1.5)
    rivals = [column for column in candidates if wordiness(free[column]) >= least]
    if rivals:
        yield f"“{question}” was taken for the question, but it could also be {quoted(rivals, 'or')}. Check it."
    elif words < 2 and is_categorical(texts):
        examples = quoted(list(dict.fromkeys(texts))[:2])
        yield f"The question, “{question}”, holds only a few short values, such as {examples}. Check that it is enough."


def _about_target(target: str, roles: Roles, texts: list[str], free: Cells) -> Iterator[str]:
    rivals = [column for column in free if names_an_answer(column) and free[column] != texts]
    if rivals:
        yield f"“{target}” was taken for the right answer, and not {quoted(rivals, 'or')}. Check that this is right."
    elif free and not roles.options and not names_an_answer(target):
        yield (
            f"No column is named as the right answer, so “{target}” was taken for it, and not {quoted(free, 'or')}. "
            "Check that this is right."
        )


def _about_key(columns: list[str], roles: Roles) -> Iterator[str]:
    """An id seldom stands after its question, and an exam's key mostly does."""
    if not roles.id or not roles.question or plain(roles.id) != "key":
        return
    if columns.index(roles.id) > columns.index(roles.question):
        yield (
            f"“{roles.id}” was taken for the id, since its values are all different. "
            "If it holds the right answers, mark it so."
        )


def _about_unused_text(rows: list[dict[str, str]], roles: Roles, free: Cells) -> Iterator[str]:
    def is_in_the_question(column: str) -> bool:
        return roles.question is not None and all(row[column].strip() in row[roles.question] for row in rows)

    long = [column for column, texts in free.items() if wordiness(texts) >= _LONG]
    if unused := [column for column in long if not is_in_the_question(column)]:
        yield (
            f"The text in {quoted(unused)} has no role, so the model sees it only if a wording uses that column. "
            "If the question needs it, mark it as the context."
        )


def _about_variants_in_rows(table: Table, roles: Roles, free: Cells) -> Iterator[str]:
    """A table may have a row for each wording of a question, where Tonebench wants a row for each question."""
    candidates = [column for column in free if nested(free[column][0]) is None and is_categorical(free[column])]
    if roles.group:
        candidates.append(roles.group)
    ids = table.cells_at(table.columns.index(roles.id)) if roles.id else []
    questions = len(set(ids))
    for column in sorted(candidates, key=lambda column: plain(column) not in VARIANT_NAMES)[:20]:
        values = table.cells_at(table.columns.index(column))
        sizes = Counter(values)
        if not is_categorical(values):
            continue
        is_named = plain(column) in VARIANT_NAMES
        is_crossed = 0 < 1.5 * questions <= len(ids) == len(set(zip(ids, values, strict=True)))
        if is_crossed and (is_named or column != roles.group):
            seen = count(questions, "question")
        elif is_named and len(set(sizes.values())) == 1:
            seen = count(len(values) // len(sizes), "question")
        else:
            continue
        kinds = "tones" if plain(column) == "tone" else "versions"
        yield (
            f"These rows look like {seen} in {len(sizes)} {kinds}, told apart by “{column}”, but each row counts as an "
            "unrelated item. To compare them, give each question one row, with a column for each version: "
            "Conditions from a sheet, in an experiment's Data step, does that."
        )
        return


def _index(row: dict[str, str], roles: Roles, form: TargetForm) -> int | None:
    return right_option(row, roles, options_of(row, roles), form)
