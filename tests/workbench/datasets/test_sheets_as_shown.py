import datetime
import zipfile

import pytest
import xlsxwriter

from workbench.datasets import ReadOptions, read_file
from workbench.grading import Case, FrozenItem
from workbench.grading.accuracy import Grading
from workbench.grading.rating import Judging
from workbench.system.progress import Progress
from workbench.tasks import TASKS, ItemMaker, guess_roles_and_task

ACCOUNTING = '_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)'
DAY = datetime.date(2024, 7, 9)
SHOWN = [
    (73, "00000", "00073"),
    (0.1534, "0%", "15%"),
    (0.1534, 10, "15.34%"),
    (2400.5, '"$"#,##0.00', "$2,400.50"),
    (-12.5, ACCOUNTING, "$(12.50)"),
    (DAY, "d mmmm yyyy", "9 July 2024"),
    (DAY, "dd.mm.yyyy", "09.07.2024"),
    (DAY, 14, "2024-07-09"),
    (datetime.time(8, 5), "h:mm", "8:05"),
    (datetime.timedelta(hours=31), "[h]:mm", "31:00"),
    (5, ";;;", "5"),
    (0.123456789012, "General", "0.123456789012"),
    ("text", "0.00", "text"),
]


def write_answers(path, cells, **book_options):
    with xlsxwriter.Workbook(path, book_options) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["question", "answer"])
        for row, (value, code, *_) in enumerate(cells, 1):
            sheet.write(row, 0, f"What is figure {row}?")
            sheet.write(row, 1, value, book.add_format({"num_format": code}))
    return path


@pytest.mark.parametrize("date_1904", [False, True])
def test_cells_are_read_as_they_are_shown(tmp_path, date_1904):
    table = read_file(write_answers(tmp_path / "a.xlsx", SHOWN, date_1904=date_1904))
    assert table.column("answer") == [shown for *_, shown in SHOWN] and not table.warnings


def test_a_table_of_trials_keeps_its_full_values(tmp_path):
    path = write_answers(tmp_path / "a.xlsx", [(0.1534, "0%"), (2.456, "0.00")])
    assert read_file(path, ReadOptions(long_cells=True)).column("answer") == ["0.1534", "2.456"]


@pytest.mark.parametrize(
    ("task", "value", "code", "right", "wrong"),
    [
        (None, 0.1534, "0%", ["0.1534", "15.34%"], ["16%"]),
        (None, 2.456, "0.00", ["2.456"], ["2.45"]),
        (None, 1201.5, "#,##0.00", ["1201.5", "1,201.50"], ["1"]),
        (None, -12.5, ACCOUNTING, ["-12.5"], ["12.5"]),
        (None, 0, ACCOUNTING, ["0"], ["1"]),
        (None, 1234567, '0.0,,"M"', ["1,234,567"], ["1.2"]),
        ("text", 411, "000000", ["000411"], ["000412"]),
        ("text", 2.456, "0.00", ["2.456", "2.46"], ["2.45"]),
        ("label", 411, "000000", ["000411"], ["000412"]),
    ],
)
def test_a_saved_right_answer_is_graded_by_its_value(workspace, tmp_path, task, value, code, right, wrong):
    table = read_file(write_answers(tmp_path / "a.xlsx", [(value, code)]))
    roles, task = guess_roles_and_task(table, None, task)
    saved = workspace.datasets.add_table("Sums", table, roles, task, Progress())
    [cells] = workspace.datasets.rows(saved)
    labels = [cells[1], "000412"]
    item = FrozenItem(ItemMaker(table.columns, roles, task, labels).make("1", cells).target)
    measure = TASKS[task].own_measure(Grading(), Judging(), labels)
    assert [reply for reply in right + wrong if measure.read(Case(item, [reply]), []).value] == right


def test_errors_and_what_is_hidden_are_named(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([["question", "answer", "note"], ["One?", 1, "x"], ["Two?"], ["Three?", 3]]):
            sheet.write_row(row, 0, cells)
        sheet.write_formula("B3", "=1/0", None, "#DIV/0!")
        for row in (3, 40):
            sheet.set_row(row, None, None, {"hidden": True})
        sheet.set_column("C:XFD", None, None, {"hidden": True})
    table = read_file(tmp_path / "a.xlsx")
    assert table.column("answer") == ["1", "", "3"]
    errors, rows, columns = table.warnings
    assert "B3 (#DIV/0!)" in errors and "1 row is hidden" in rows and ": 4." in rows and columns.endswith(": C.")


def test_an_exported_error_is_kept_and_named(tmp_path):
    (tmp_path / "a.csv").write_text("question,answer\nOne?,1\nTwo?,#N/A\n")
    table = read_file(tmp_path / "a.csv")
    assert table.column("answer") == ["1", "#N/A"] and "#N/A in row 3" in table.warnings[0]


def test_an_ods_sheet_is_read_as_shown_too(tmp_path):
    def cell(text, attributes='office:value-type="string"'):
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    twice = 'table:number-columns-repeated="2"'
    rows = [
        ("", cell("question") + cell("rate") + cell("answer")),
        ("", cell("One?") + cell("15%", f'office:value-type="percentage" office:value="0.1534" {twice}')),
        (
            'table:visibility="filter"',
            cell("Two?")
            + cell("9 July 2024", 'office:value-type="date" office:date-value="2024-07-09"')
            + cell("#N/A", 'office:value-type="string" office:string-value="" calcext:value-type="error"'),
        ),
        ('table:visibility="collapse" table:number-rows-repeated="1000000"', "<table:table-cell/>"),
    ]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    spaces += ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    body = "".join(f"<table:table-row {attributes}>{cells}</table:table-row>" for attributes, cells in rows)
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sums">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    table = read_file(tmp_path / "a.ods")
    assert table.rows == [["One?", "15%", "15%"], ["Two?", "9 July 2024", ""]] and table.rows[0][2].value == "0.1534"
    assert "C3 (#N/A)" in table.warnings[0] and "1 row is hidden" in table.warnings[1]
