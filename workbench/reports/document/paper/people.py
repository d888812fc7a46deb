"""The section on people's ratings."""

from workbench.reports.charts.figures import Value
from workbench.reports.charts.people_sheets import people_tables
from workbench.reports.document.blocks import Heading, Paper, Table
from workbench.reports.text.people import people_statement
from workbench.runs.results import Results


def add_people(paper: Paper, results: Results) -> None:
    for measure in results.measures:
        headline, sentences = people_statement(measure)
        if not sentences:
            continue
        paper.add(Heading(f"Ratings by People: {measure.name}", 2))
        paper.say(" ".join(filter(None, [headline, *sentences])))
        for sheet in people_tables(measure):
            paper.say(f"{paper.next_table} shows {sheet.title[0].lower()}{sheet.title[1:]}.")
            rows = [[_cell(name, cell) for name, cell in zip(sheet.columns, row, strict=True)] for row in sheet.rows]
            paper.add(Table(paper.next_table, sheet.title, sheet.columns, rows, sheet.caption))


def _cell(column: str, value: Value) -> str:
    """APA style writes no zero before a p value's point."""
    text = "" if value is None else str(value)
    return text.replace("0.", ".") if column == "Adjusted p" else text
