"""The commands that read a file and need no workspace."""

import contextlib
import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.analysis.questions import QUESTIONS
from workbench.cli.scorers import ScorerChoice
from workbench.cli.terminal import complain, json_option, print_json, print_results, print_table, say, watched
from workbench.politeness import LEVELS, Scorers, ToneReading
from workbench.system.errors import UserError
from workbench.system.text.phrases import count, listing, shorten

if TYPE_CHECKING:
    from workbench.datasets.written_numbers import DecimalMark

FILE = click.Path(path_type=Path, readable=False)  # the readers explain a missing file themselves


@click.command()
@click.argument("trials", type=FILE, nargs=-1, required=True, metavar="FILE...")
@click.option("--baseline", metavar="NAME", help="The variant to compare with. By default, the first.")
@click.option("--scale", metavar="LOW-HIGH", help="The range of possible scores, such as 1-5. By default, guessed.")
@click.option(
    "--sequential", is_flag=True, help="The number of items depended on results: use anytime-valid intervals."
)
@click.option(
    "--column", "columns", metavar="ROLE=NAME", multiple=True, help="Name a column, such as item=QID. Repeatable."
)
@click.option(
    "--compare",
    type=click.Choice(list(QUESTIONS)),
    help="The planned question. By default, each variant against the baseline.",
)
@click.option("--order", metavar="A,B,C", help="For a trend: the variants, lowest first.")
@click.option("--factors", metavar="COLUMN,COLUMN", help="The columns that hold the factors.")
@click.option("--by", metavar="COLUMN", help="Ask whether the effect depends on this column.")
@click.option(
    "--smallest-difference",
    type=click.FloatRange(0.1, 50),
    metavar="POINTS",
    help="The difference that matters, and the margin of equivalence, in points out of 100. By default, 3.",
)
@click.option("--no-clusters", is_flag=True, help="Guess no clusters: items that share a passage are independent.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="The scores' decimal mark. By default, found.")
@json_option
def analyze(
    trials: Sequence[Path],
    baseline: str | None,
    scale: str | None,
    sequential: bool,
    columns: Sequence[str],
    compare: str | None,
    order: str | None,
    factors: str | None,
    by: str | None,
    smallest_difference: float | None,
    no_clusters: bool,
    decimal: "DecimalMark | None",
    as_json: bool,
) -> None:
    """Analyse other tools' results, or show a package's.

    A file is a table with the columns item, variant and score, or comes from promptfoo, Inspect,
    lm-evaluation-harness or AlpacaEval. A file with no variants is one variant.
    Files with the same variants are pooled, and so are packages. Give the first run first.
    """
    from workbench.analysis.values import Scale
    from workbench.datasets.layouts.results.columns import TrialLayout, UnclearNumbers, UnclearTable
    from workbench.packages.opener import is_package, results_of_package, results_of_packages
    from workbench.runs.results.afterwards import AnotherQuestion
    from workbench.runs.results.tables.loading import TableQuestion, results_of_table

    if any(map(is_package, trials)):
        if not all(map(is_package, trials)):
            raise UserError(
                "A package is pooled only with packages. Beside other files, give the trials.csv inside it."
            )
        has_question = bool(compare or order or by)
        if (
            baseline
            or scale
            or sequential
            or columns
            or factors
            or (smallest_difference and compare != "equivalence")
            or decimal
            or no_clusters
            or (has_question and len(trials) > 1)
        ):
            raise UserError(
                "A package is shown as it was planned. For other options, analyse the trials.csv inside it."
            )
        with watched() as progress:
            if len(trials) > 1:
                results = results_of_packages(trials, progress)
            else:
                name = compare or ("trend" if order else "moderator")
                another = AnotherQuestion(name, _names_in(order), by=by, smallest_difference=smallest_difference)
                results = results_of_package(trials[0], progress, another if has_question else None)
        print_results(results, as_json)
        return
    ends = re.fullmatch(r"(-?\d+(?:\.\d+)?)-(-?\d+(?:\.\d+)?)", scale or "")
    if scale and not (ends and float(ends[1]) < float(ends[2])):
        raise UserError("Give the scale as its lowest and highest score, such as 1-5.")
    given = Scale(float(ends[1]), float(ends[2])) if ends else None
    pairs = [column.partition("=") for column in columns]
    if not all(name for _, _, name in pairs):
        raise UserError("Name a column with its role, such as --column item=QID.")
    named = {role.strip().lower(): name for role, _, name in pairs}
    layout = TrialLayout(named, decimal, _names_in(factors), guesses_clusters=not no_clusters)
    if compare is None and (factors or order):
        compare = "factors" if factors else "trend"
    asked = TableQuestion(QUESTIONS[compare or "baseline"], baseline, _names_in(order), given, sequential, by=by)
    if smallest_difference:
        asked = replace(asked, smallest_difference=smallest_difference)
    try:
        with watched() as progress:
            results = results_of_table(trials, progress, asked, layout)
    except UnclearNumbers as error:
        raise UserError(f"{error} Use --decimal point or --decimal comma.") from error
    except UnclearTable as error:
        raise UserError(f"{error} Name each with an option such as --column item=NAME.") from error
    print_results(results, as_json)


def _names_in(listed: str | None) -> list[str]:
    """A name that holds a comma stands in double quotes."""
    line = " ".join((listed or "").splitlines())
    names = next(csv.reader([line], skipinitialspace=True), [])
    return [name.strip() for name in names if name.strip()]


@click.command()
@click.argument("file", type=FILE)
@click.option("--sheet", metavar="NAME", help="The sheet of a spreadsheet.")
@click.option("--encoding", metavar="NAME", help="The text encoding, such as cp1252.")
@click.option("--separator", metavar="CHARACTER", help="What stands between cells.")
@click.option("--header-row", type=click.IntRange(0), help="The row that names the columns, or 0 for none.")
@json_option
def inspect(
    file: Path, sheet: str | None, encoding: str | None, separator: str | None, header_row: int | None, as_json: bool
) -> None:
    """Show a dataset as the importer reads it."""
    from workbench.datasets import ReadOptions, guess_roles, read_data
    from workbench.tasks import RowsInWords, guess_task, role_warnings

    with watched() as progress:
        table = read_data(file, ReadOptions(sheet, encoding, separator, header_row), progress)
    roles = guess_roles(table)
    task = guess_task(table, roles)
    warnings = table.warnings + role_warnings(table, roles, task)
    if as_json:
        rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
        print_json({"columns": table.columns, "rows": rows, "warnings": warnings, "roles": dict(roles), "task": task})
        return
    first_rows = map(RowsInWords(table.columns, roles).cells, table.rows[:10])
    print_table([[shorten(cell, 30) for cell in row] for row in (table.columns, *first_rows)])
    if table.log:
        say(f"\n{count(table.log.conversations, 'conversation')}, read as {table.log.kind}.")
    say(f"\n{count(len(table.rows), 'row')}, {count(len(table.columns), 'column')}. Task: {task}.")
    for role, column in roles:
        if column and (roles.options or role != "target_form"):
            say(f"{role}: {listing(column) if role == 'options' else column}")
    for warning in warnings:
        complain(warning)


@click.command()
@click.argument("text", required=False)
@click.option("--file", type=FILE, help="Score each row of this table instead.")
@click.option("--column", metavar="NAME", default="text", show_default=True, help="The table's column to score.")
@click.option("--scorer", "key", type=ScorerChoice(), default="tonebench", show_default=True)
@click.option("--to", "out", type=FILE, help="Also write the scores as .csv, .xlsx or .jsonl.")
@json_option
def score(text: str | None, file: Path | None, column: str, key: str, out: Path | None, as_json: bool) -> None:
    """Score a text's politeness from 0 to 1."""
    if (text is None) == (file is None):
        raise UserError("Give either a text or --file.")
    with watched() as progress, contextlib.closing(Scorers()) as scorers:
        texts = [(text or "").encode(errors="replace").decode()]
        if file:
            from workbench.datasets import read_file

            texts = read_file(file, None, progress).column(column)
        readings = scorers.get(key).read(texts, progress)
        name = scorers.get(key).name
    if out:
        from workbench.reports.exports import export_scores

        export_scores(out, texts, readings, name)
    if as_json:
        print_json([_reading_as_json(reading, name) for reading in readings])
        return
    for reading, words in zip(readings, texts, strict=True):
        score = reading.notice or f"{reading.score:.2f}  {reading.level:13}"
        say(f"{score}  {shorten(words)}")
    if unchecked := sorted(
        {reading.language.name for reading in readings if reading.language and not reading.language.checked}
    ):
        say(f"Native raters have not checked the score in {' or '.join(unchecked)}.")
    if file:
        levels = Counter(reading.level for reading in readings)
        say("")
        print_table([[level, f"{levels[level]:,}", "#" * round(40 * levels[level] / len(texts))] for level in LEVELS])


def _reading_as_json(reading: ToneReading, scorer: str) -> dict[str, object]:
    return {
        "score": reading.score,
        "level": reading.level,
        "scorer": scorer,
        "notice": reading.notice or None,
        "language": reading.language and reading.language.code,
    }
