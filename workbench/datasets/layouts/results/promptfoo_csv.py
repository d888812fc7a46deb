"""promptfoo's wide table, with a row for each test, and one or more columns for each prompt and provider."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from workbench.datasets import DatasetError, ReadOptions, Table
from workbench.datasets.layouts.file_layout import SourceFile, unpacked
from workbench.datasets.layouts.results.promptfoo import PromptfooTest, item_names, scores_of
from workbench.datasets.layouts.results.result_file import ResultFile, ResultLayout, ToolTrial
from workbench.datasets.reader import table_in
from workbench.datasets.written_numbers import number_in
from workbench.system.text.phrases import shorten

_VERDICTS = {"PASS", "FAIL", "ERROR"}
_HEADING = re.compile(r"\[(?P<provider>.+?)\] (?P<label>.+)", re.DOTALL)
_MARKED = re.compile(r"\s*\[(?P<verdict>PASS|FAIL|ERROR)\](?: \((?P<scores>(?:-?\d+\.\d\d|undefined).*)\)$)?", re.M)
_NAMED_SCORE = re.compile(r", (.+?): (-?\d+\.\d+)")
_REASON = re.compile(r"\n\s*(?:Pass|Fail) Reason: ")
_DETAIL = re.compile(r"(Status|Score|Named Scores|Grader Reason|Comment|Metric: .+?)(?: \(\d+\))?")


@dataclass(frozen=True, slots=True)
class _OutputColumn:
    """The column of one prompt and provider."""

    heading: str
    details: dict[str, str] = field(default_factory=dict)  # the columns after it, by their names without a number


class PromptfooCsv(ResultLayout):
    """Each cell of an output becomes a trial."""

    labels_are_prompts = True
    scores_are_passes = True

    def from_table(self, source: SourceFile, table: Table) -> ResultFile | None:
        if table.used.header_row == 0 and any(cell.startswith("[") for cell in table.rows[0]):
            # Its headings are whole prompts, which look like data.
            table = table_in(source.path, ReadOptions(header_row=1, long_cells=True), source.progress)
        outputs = _outputs(table)
        if not outputs:
            return None
        variables = table.columns[: table.columns.index(outputs[0].heading)]
        source.check_entries(len(outputs) * len(table.rows))
        source.allowance.check_shape(len(outputs) * len(table.rows), len(variables))
        records = source.records_of(table)
        tests = []
        for number, record in enumerate(records):
            given = {name: record[name] for name in variables if name in record}
            tests.append(PromptfooTest(number, given.pop("Description", ""), given))
        items = item_names(tests)
        trials = []
        for output in outputs:
            for record, test, item in zip(records, tests, items, strict=True):
                if output.heading in record or output.details.get("Status") in record:
                    trials.append(_trial(output, record, test, item))
        return self.file_of(source, trials, table.warnings)


def _outputs(table: Table) -> list[_OutputColumn]:
    outputs: list[_OutputColumn] = []
    for place, column in enumerate(table.columns):
        detail = _DETAIL.fullmatch(column)
        if outputs and detail:
            outputs[-1].details.setdefault(detail[1], column)
        elif _is_marked(table, place) or _has_status(table, place):
            outputs.append(_OutputColumn(column))
    return outputs


def _is_marked(table: Table, place: int) -> bool:
    cells = [row[place] for row in table.rows[:100] if row[place]]
    return sum(bool(_MARKED.match(cell)) for cell in cells) > len(cells) / 2


def _has_status(table: Table, place: int) -> bool:
    """Later releases give the verdict a column of its own."""
    if place + 1 == len(table.columns) or not table.columns[place + 1].startswith("Status"):
        return False
    is_promptfoos = bool(_HEADING.fullmatch(table.columns[place])) or "Named Scores" in table.columns
    return is_promptfoos and any(row[place + 1].strip().upper() in _VERDICTS for row in table.rows)


def _trial(output: _OutputColumn, record: Mapping[str, str], test: PromptfooTest, item: str) -> ToolTrial:
    details = {name: record[column].strip() for name, column in output.details.items() if column in record}
    reply = record.get(output.heading, "")
    verdict = details.get("Status", "").upper()
    score = details.get("Score", "")
    named = unpacked(details.get("Named Scores", ""))
    if not isinstance(named, dict):
        named = {}
    for name, cell in details.items():
        if name.startswith("Metric: "):
            named[name.removeprefix("Metric: ")] = cell
    marked = _MARKED.match(reply)
    if marked and not verdict:
        verdict = marked["verdict"]
        written = marked["scores"] or ""
        score = written.partition(",")[0].removeprefix("undefined")
        named.update(_NAMED_SCORE.findall(written))
        reply = _REASON.split(reply[marked.end() :], maxsplit=1)[0].strip()
    if verdict not in _VERDICTS:
        raise DatasetError(
            f"Row {test.number + 1:,} does not say PASS, FAIL or ERROR for “{shorten(output.heading, 40)}”. "
            "Correct it, or export the results again."
        )
    heading = _HEADING.fullmatch(output.heading)
    cells = {"variant": output.heading, "response": reply}
    if heading:
        cells |= {"variant": heading["label"], "model": heading["provider"]}
    scores = scores_of(verdict == "PASS", number_in(score, None) if score else None, named)
    data = {"description": test.description, **test.variables}
    return ToolTrial(item, scores, cells, data=data, errored=verdict == "ERROR")
