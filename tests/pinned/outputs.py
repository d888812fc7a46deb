"""What leaves Tonebench for runs of a released workspace, as text that is the same on every machine.

After a change that is meant to alter any of it, write the files in kept/ anew, and read their diff:

    python -m tests.pinned.outputs
"""

import csv
import hashlib
import json
import os
import re
import shutil
import tempfile
from html.parser import HTMLParser
from pathlib import Path

import docx
from docx.table import Table

from tests.support.documents import blank_pictures, page_of
from workbench import __version__
from workbench.reports.document import full_report, one_page_summary, plan_paper, report_paper, write_word
from workbench.reports.exports.results_json import summary_json
from workbench.reports.exports.trial_table import export_trials
from workbench.reports.exports.wide_table import export_wide
from workbench.runs.results import results_of_run
from workbench.store import Workspace
from workbench.system.progress import Progress

RELEASED = Path(__file__).parent.parent / "formats" / "2.tonebench"
KEPT = Path(__file__).with_name("kept")

_DATES = re.compile(r"\d{1,2} [A-Z][a-z]{2} \d{4}, \d\d:\d\d|[A-Z][a-z]+ \d{1,2}, \d{4}|\d{1,2} [A-Z][a-z]{2} \d{4}")
_LONG_FLOAT = re.compile(r"-?\d+\.\d{7,}(?:e-?\d+)?")
_ROWS_SHOWN = 2


def summary(workspace, results, folder):
    """The JSON of `run` and `analyze`, with a line for each entry of a list."""
    lines = []
    for key, value in summary_json(results).items():
        for entry in value if value and isinstance(value, list) else [value]:
            lines.append(f"{key}: {json.dumps(entry, ensure_ascii=False)}")
    return _rounded("\n".join(lines))


def tables(workspace, results, folder):
    export_trials(workspace, results.run.id, folder / "trials.csv", None, Progress())
    codebook = export_wide(workspace, results, folder / "wide.csv")
    return "\n\n".join(_table(path) for path in (folder / "trials.csv", folder / "wide.csv", codebook))


def report(workspace, results, folder):
    return _text_of_page(page_of(full_report(results)))


def one_page(workspace, results, folder):
    return _text_of_page(page_of(one_page_summary(workspace, results)))


def paper(workspace, results, folder):
    return _text_in_word(report_paper(workspace, results), folder)


def registration(workspace, results, folder):
    return _text_in_word(plan_paper(results.name, results.plan, results.plan.registration), folder)


# Each run has something that the others lack.
PINNED = {
    "Choices": (summary, tables, report, one_page, paper),
    "Two prompts": (summary, tables, report, one_page, paper),
    "Two models": (summary, tables, one_page),
    "Judged": (summary,),
    "Factors over families": (summary, tables, paper),
    "A trend over clusters": (summary, report),
    "Registered": (report, registration),
}


def kept_file(run, output):
    return KEPT / f"{run.lower().replace(' ', '_')}.{output.__name__}.txt"


def results_named(workspace, name):
    [run] = [run for run in workspace.runs.all() if run.name == name]
    return results_of_run(workspace, run.id)


def text_of(output, workspace, results, folder):
    text = output(workspace, results, folder).replace(f"Tonebench {__version__}", "Tonebench VERSION")
    return _DATES.sub("DATE", text).replace("DATE to DATE", "DATE") + "\n"


def _rounded(text):
    return _LONG_FLOAT.sub(lambda number: f"{round(float(number[0]), 9) + 0:.5g}", text)


def _table(path):
    """Its first rows in full, and a digest of each column, so that a diff names the column that changed."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        names, *rows = csv.reader(file)
    lines = [f"{path.name}, {len(rows)} rows"]
    for name, *cells in zip(names, *rows, strict=True):
        cells = [_rounded(cell) for cell in cells]
        digest = hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:6]
        lines.append(f"{digest} {name}: {json.dumps(cells[:_ROWS_SHOWN], ensure_ascii=False)}")
    return "\n".join(lines)


class _PageText(HTMLParser):
    """A line for each heading, paragraph and row of a table."""

    def __init__(self):
        super().__init__()
        self.text = ""
        self._is_in_body = False

    def handle_starttag(self, tag, attrs):
        if tag == "body":
            self._is_in_body = True
        elif tag == "img":
            self.text += f"[picture] {dict(attrs)['alt']}"
        elif tag in ("td", "th"):
            self.text += " | "
        elif tag == "br":
            self.text += " "
        elif tag in ("h1", "h2", "h3", "p", "li", "tr"):
            self.text += "\n"

    def handle_data(self, data):
        if self._is_in_body:
            self.text += data.replace("\n", " ")


def _text_of_page(page):
    parser = _PageText()
    parser.feed(page)
    lines = [re.sub(" +", " ", line).strip(" |") for line in parser.text.split("\n")]
    return "\n".join(filter(None, lines))


def _text_in_word(document, folder):
    write_word(document, blank_pictures(document), folder / "document.docx")
    lines = []
    for part in docx.Document(folder / "document.docx").iter_inner_content():
        if isinstance(part, Table):
            for row in part.rows:
                lines.append(" | ".join(cell.text for cell in row.cells).strip())
        elif part.text:
            lines.append(f"[{part.style.name}] {part.text.strip()}")
    return "\n".join(lines)


def _write_kept_files(folder):
    shutil.rmtree(KEPT, ignore_errors=True)
    KEPT.mkdir()
    with Workspace(Path(shutil.copy(RELEASED, folder))) as workspace:
        for run, outputs in PINNED.items():
            results = results_named(workspace, run)
            for output in outputs:
                text = text_of(output, workspace, results, folder)
                kept_file(run, output).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TONEBENCH_HOME"] = home
        _write_kept_files(Path(home))
