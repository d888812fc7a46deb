"""Progress, warnings and results on a terminal."""

import contextlib
import json
import re
import signal
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from workbench.system.progress import Progress, Step
from workbench.system.text.phrases import listing
from workbench.system.text.redaction import redact

if TYPE_CHECKING:
    from workbench.experiments.forecast import Forecast
    from workbench.runs.results import Results

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # data and replies must not steer the terminal

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document and nothing else.")


def say(text: str) -> None:
    click.echo(_CONTROLS.sub("", text))


def complain(text: str) -> None:
    click.echo(_CONTROLS.sub("", " ".join(redact(text).split())), err=True)


def print_json(document: Any) -> None:
    click.echo(json.dumps(document, allow_nan=False))


@contextlib.contextmanager
def watched() -> Iterator[Progress]:
    """Shows a bar if someone is watching. The first Ctrl+C cancels in good order, and the second at once."""
    bar: Any = None

    def show(step: Step) -> None:
        nonlocal bar
        if bar is None:
            from tqdm import tqdm

            bar = tqdm(leave=False, dynamic_ncols=True, bar_format="{desc}")
        bar.n = step.done
        bar.total = step.total or None
        bar.desc = _CONTROLS.sub("", step.text)
        bar.bar_format = "{percentage:3.0f}% |{bar:20}| {desc}" if step.total else "{desc}"
        bar.refresh()

    def interrupt(*_: object) -> None:
        if progress.cancelled:
            raise KeyboardInterrupt
        progress.cancel()

    progress = Progress(show if sys.stderr and sys.stderr.isatty() else None)
    before = {number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield progress
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if bar is not None:
            bar.close()


def print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def print_forecast(forecast: "Forecast", about_the_data: Sequence[str], as_json: bool) -> None:
    """What is known `about_the_data` has been printed already, and only goes into the JSON."""
    estimate = forecast.estimate
    for doubt in forecast.doubts:
        complain(doubt)
    if as_json:
        cost = None if estimate.unpriced else estimate.cost
        print_json({"calls": estimate.calls, "cost": cost, "warnings": [*about_the_data, *forecast.doubts]})
        return
    reused = f" ({forecast.reused:,} more are answered by earlier replies)" if forecast.reused else ""
    say(f"Calls: {estimate.calls:,}{reused}")
    note = f"No price is known for {listing(estimate.unpriced)}." if estimate.unpriced else estimate.price_note
    say(f"Cost: {estimate.price}. {note}")
    if estimate.calls:
        say(f"Time: {estimate.time.lower()}")


def print_results(results: "Results", as_json: bool, earlier_warnings: Sequence[str] = ()) -> None:
    """`earlier_warnings` have been printed already, and only go into the JSON."""
    from workbench.reports.charts import cell_table, scorecard_sheet, scorecards
    from workbench.reports.exports import summary_json
    from workbench.reports.text import (
        accounts_of,
        between_models_untested,
        check_summaries,
        checks_in_a_line,
        findings_of,
        is_one_prompt_checked,
        notes_on,
        people_statement,
        shared_first,
    )

    if as_json:
        document = summary_json(results)
        print_json(document | {"warnings": list(dict.fromkeys([*earlier_warnings, *document["warnings"]]))})
        return
    tables = [scorecard_sheet(card) for card in scorecards(results)] or [cell_table(results.analysis)]
    for table in tables:
        if len(tables) > 1:
            say(f"\n{table.title}")
        print_table([list(map(str, row)) for row in (table.columns, *table.rows)])
    findings = findings_of(results)
    for finding in shared_first(findings):
        opening = [f"{finding.model}:" if finding.model else "", finding.headline]
        say("\n".join(["", " ".join(filter(None, opening)), *finding.sentences]))
    if untested := between_models_untested(findings, results.analysis):
        say(f"\n{untested}")
    for account in [] if is_one_prompt_checked(results) else accounts_of(results):
        if not account.is_an_alarm:  # that is among the notes
            say("\n".join(["", account.headline, *account.details]))
    if checks := check_summaries(results.claims, results.analysis):
        say(f"\n{checks_in_a_line(results.claims, results.analysis, is_provisional=results.provisional)}:")
    for check in checks:
        say(f"- {check.outcome}. {check.question} {' '.join(check.sentences)}")
    for measure in results.measures:
        headline, sentences = people_statement(measure)
        if sentences:
            say("\n".join(["", f"People's ratings on “{measure.name}”: {headline}".strip(), *sentences]))
    if notes := notes_on(results):
        say("\n".join(["", "About this run:", *(f"- {note}" for note in notes)]))
    if results.run:
        from workbench.reports.text import cost_in_words

        say(f"\nCost: {cost_in_words(results, results.run)}")
