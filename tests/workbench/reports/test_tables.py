import csv
import errno
import zipfile

import pytest

from workbench.datasets import read_file
from workbench.reports.exports.table_files import write_table
from workbench.system.errors import UserError

RISKY = ["=1+1", "+SUM(A1)", "@cmd", "-2+3", " =x", "<r><t>rich</t></r>", "https://example.invalid", "{=A1}"]


def test_no_cell_of_a_csv_file_starts_a_formula(tmp_path):
    write_table(tmp_path / "t.csv", ["=text"], [[text] for text in [*RISKY, "-5", -0.5]])
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert not any(cell.lstrip()[0] in "=+-@" for cell in cells[:-2]) and cells[-2:] == ["-5", "-0.5"]


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    write_table(tmp_path / "t.xlsx", ["text"], [[text] for text in [*RISKY, "x" * 40_000]])
    cells = [cell for (cell,) in read_file(tmp_path / "t.xlsx").rows]
    assert [cell.strip() for cell in cells[:-1]] == [text.strip() for text in RISKY] and "cut at" in cells[-1]
    with zipfile.ZipFile(tmp_path / "t.xlsx") as book:
        sheet = book.read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet and b"hyperlink" not in sheet


def test_text_is_no_markup_in_latex(tmp_path):
    write_table(tmp_path / "t.tex", ["a_b"], [[r"\input{x} 5% & $"]])
    assert r"\textbackslash{}input\{x\} 5\% \& \$ \\" in (tmp_path / "t.tex").read_text(encoding="utf-8")


def test_a_failed_export_leaves_the_earlier_file_whole(tmp_path):
    def rows():
        yield ["new"]
        raise OSError(28, "No space left on device")

    (path := tmp_path / "t.csv").write_text("old", encoding="utf-8")
    with pytest.raises(UserError, match="no space left"):
        write_table(path, ["a"], rows())
    assert path.read_text(encoding="utf-8") == "old" and list(tmp_path.iterdir()) == [path]


def test_a_full_disk_while_a_spreadsheet_is_packed_gives_a_message(tmp_path, monkeypatch):
    def no_room(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "write", no_room)
    with pytest.raises(UserError, match="Free some space"):
        write_table(tmp_path / "t.xlsx", ["a"], [["b"]])
