"""A sheet of conditions that were written elsewhere, brought to a row for each item and a column for each condition."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.datasets.roles.column_names import USUAL, VARIANT_NAMES, names_an_answer, plain, words_in
from workbench.datasets.roles.guesses import filled_cells, guess_roles, is_categorical, sample_rows, wordiness
from workbench.datasets.table import DatasetError, Row, ShownNumber, Table
from workbench.system import limits
from workbench.system.text.phrases import count, distinct_names, quoted, shorten

_LEAST_WORDS = 2
_SHARED_WORDS = 0.2  # of the shorter text, for two columns to look like versions of one text
_MOST_TRIED = 20  # columns


@dataclass(frozen=True, slots=True)
class InColumns:
    """There is a column for each condition."""

    conditions: Sequence[str]


@dataclass(frozen=True, slots=True)
class InRows:
    """There is a row for each item and condition. These are the names of three columns."""

    item: str | None  # None if each condition lists the items in the same order
    condition: str
    text: str


ConditionShape = InColumns | InRows


@dataclass(frozen=True, slots=True)
class Conditions:
    """A table with a row for each item and a column for each condition."""

    table: Table  # with its warnings
    columns: dict[str, str]  # by the condition's name


def guess_shape(table: Table) -> ConditionShape:
    rows = sample_rows(table)
    cells = filled_cells(table.columns, rows)
    roles = guess_roles(table)
    wordy = [column for column in table.columns if wordiness(cells[column]) >= _LEAST_WORDS]
    about_the_item = [column for column in wordy if names_an_answer(column) or plain(column) in USUAL["context"]]
    texts = [column for column in wordy if column not in roles.options and column not in about_the_item]
    versions = max((_alike(rows, column, texts) for column in texts[:_MOST_TRIED]), key=len, default=[])
    labels = [column for column in table.columns if cells[column] and is_categorical(cells[column])]
    labels.sort(key=lambda column: (not _names_a_condition(column), len(set(cells[column]))))
    for condition in labels[:_MOST_TRIED]:
        item = _item_column(table, condition, roles.id)
        candidates = [column for column in texts if column not in (condition, item)]
        if candidates and (item or (_names_a_condition(condition) and len(versions) < 2)):
            text = max(candidates, key=lambda column: (len(set(cells[column])), column == roles.question))
            return InRows(item, condition, text)
    return InColumns(versions if len(versions) > 1 else texts)


def conditions_in(table: Table, shape: ConditionShape) -> Conditions:
    """Items that lack a condition are left out, with a warning."""
    if isinstance(shape, InRows):
        found = _turned(table, shape)
    else:
        found = Conditions(table, {name: name for name in shape.conditions})
    if len(found.columns) < 2:
        raise DatasetError("At least two conditions are needed. Check which columns hold them.")
    wide = found.table
    blank = {name: _blank_rows(wide, column) for name, column in found.columns.items()}
    left_out = set().union(*blank.values())
    whole = [row for number, row in enumerate(wide.rows) if number not in left_out]
    if not whole:
        raise DatasetError("No item has a text for every condition. Check the columns, and the conditions' spelling.")
    warnings = list(wide.warnings)
    if left_out:
        lacking = quoted([name for name in blank if blank[name]], "or", 30)
        warnings.append(f"{count(len(left_out), 'item is', 'items are')} left out, for want of a text for {lacking}.")
    return Conditions(Table(wide.columns, whole, warnings), found.columns)


def _blank_rows(table: Table, column: str) -> set[int]:
    return {number for number, cell in enumerate(_cells(table, column)) if not cell}


def _names_a_condition(column: str) -> bool:
    return not words_in(column).isdisjoint({*VARIANT_NAMES, "level", "treatment"})


def _item_column(table: Table, condition: str, likeliest: str | None) -> str | None:
    """One whose every value comes at most once with each condition, and mostly with all of them."""
    conditions = _cells(table, condition)
    levels = len(set(conditions))
    for column in sorted(table.columns[:_MOST_TRIED], key=lambda name: name != likeliest):
        items = _cells(table, column)
        is_crossed = len(set(zip(items, conditions, strict=True))) == len(items) >= 0.8 * levels * len(set(items))
        if column != condition and is_crossed and not names_an_answer(column):
            return column
    return None


def _alike(rows: Sequence[dict[str, str]], one: str, columns: Sequence[str]) -> list[str]:
    """The columns that look like versions of one column's text."""
    found = []
    for other in columns:
        shares = []
        for row in rows[:50]:
            first, second = (set(row[column][:2000].casefold().split()) for column in (one, other))
            if first and second:
                shares.append(len(first & second) / min(len(first), len(second)))
        if shares and sum(shares) / len(shares) >= _SHARED_WORDS:
            found.append(other)
    return found


def _turned(table: Table, shape: InRows) -> Conditions:
    if len({shape.item, shape.condition, shape.text}) < 3:
        raise DatasetError("The item, the condition and the text each need a column of their own.")
    spellings: dict[str, str] = {}
    by_item: dict[str, dict[str, Row]] = {}
    seen = Counter[str]()
    items = _cells(table, shape.item) if shape.item else None
    for place, (row, cell) in enumerate(zip(table.rows, _cells(table, shape.condition), strict=True)):
        if not cell or (items and not items[place]):
            raise DatasetError(
                f"Row {place + 1:,} names no {'item' if cell else 'condition'}. Fill it in or remove it."
            )
        condition = spellings.setdefault(cell.casefold(), cell)
        seen[condition] += 1
        item = items[place] if items else str(seen[condition])
        own = by_item.setdefault(item, {})
        if condition in own:
            raise DatasetError(
                f"Item “{shorten(item, 30)}” has two rows for “{shorten(condition, 30)}”. "
                "Keep one, or check the columns."
            )
        own[condition] = row
    names = list(spellings.values())
    if len(names) > limits.VARIANTS:
        raise DatasetError(
            f"“{shape.condition}” has {len(names):,} different values, above the limit of {limits.VARIANTS} variants. "
            "Choose the column that names the condition."
        )
    if not items and len(set(seen.values())) > 1:
        raise DatasetError("The conditions have different numbers of rows, so choose the column that names the item.")
    return _one_row_each(table, shape, by_item, names)


def _one_row_each(table: Table, shape: InRows, by_item: dict[str, dict[str, Row]], names: list[str]) -> Conditions:
    """Other columns are kept, as far as they belong to the item and not to one of its conditions."""
    text = table.columns.index(shape.text)
    others = [place for place, column in enumerate(table.columns) if column not in (shape.condition, shape.text)]
    kept = [place for place in others if _is_of_the_item(by_item, place)]
    warnings = list(table.warnings)
    if dropped := [table.columns[place] for place in others if place not in kept]:
        warnings.append(f"What differs between the rows of one item is left out: {quoted(dropped, length=30)}.")
    rows = []
    for own in by_item.values():
        shared = [next(iter(_filled(own, place)), "") for place in kept]
        rows.append([*shared, *(own[name][text] if name in own else "" for name in names)])
    columns = distinct_names([*(table.columns[place] for place in kept), *names])
    return Conditions(Table(columns, rows, warnings), dict(zip(names, columns[len(kept) :], strict=True)))


def _is_of_the_item(by_item: dict[str, dict[str, Row]], place: int) -> bool:
    return all(len(_filled(own, place)) < 2 for own in by_item.values())


def _filled(rows: dict[str, Row], place: int) -> set[str]:
    """A number stays as it is, since stripping it would lose its value."""
    cells = (row[place] for row in rows.values())
    return {cell if isinstance(cell, ShownNumber) else cell.strip() for cell in cells} - {""}


def _cells(table: Table, column: str) -> list[str]:
    return table.cells_at(table.columns.index(column))
