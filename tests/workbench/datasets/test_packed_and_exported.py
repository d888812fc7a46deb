import bz2
import gzip
import json
import lzma

import pytest
import xlsxwriter
from arro3 import core as arrow
from arro3.io import write_parquet
from hypothesis import given
from hypothesis import strategies as st
from odf import opendocument, table, text

from workbench.datasets import DatasetError, read_file, reader
from workbench.reports.exports.table_files import write_table
from workbench.system import limits

CSV = b"question,answer\nWhy?,so\nHow?,thus\n"


def read(tmp_path, content, name="a.csv"):
    (tmp_path / name).write_bytes(content)
    return read_file(tmp_path / name)


@pytest.mark.parametrize(("packing", "ending"), [(gzip, "gz"), (bz2, "bz2"), (lzma, "xz")])
def test_a_compressed_file_reads_as_the_plain_one(tmp_path, packing, ending):
    assert read(tmp_path, packing.compress(CSV), f"a.csv.{ending}").rows == [["Why?", "so"], ["How?", "thus"]]


def test_a_compressed_file_is_refused_when_cut_short_or_too_large(tmp_path, monkeypatch):
    with pytest.raises(DatasetError, match="cut short"):
        read(tmp_path, gzip.compress(CSV)[:-9], "a.gz")
    monkeypatch.setattr(limits, "DATASET_BYTES", 1_000_000)
    with pytest.raises(DatasetError, match="1 MB unpacked"):
        read(tmp_path, gzip.compress(b"x" * 1_000_001), "a.gz")


@pytest.mark.parametrize("line", [b'1,"a"\n', b'{"a": "say \\"hi"}\n'])
def test_too_many_rows_are_refused_before_any_is_parsed(tmp_path, monkeypatch, line):
    monkeypatch.setattr(limits, "DATASET_ROWS", 10)
    monkeypatch.delattr(reader, "decode")
    with pytest.raises(DatasetError, match="limit of 10 rows"):
        read(tmp_path, line * 2000)


def test_lines_inside_a_cell_are_not_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DATASET_ROWS", 10)
    assert len(read(tmp_path, b'id,text\n1,"' + b"line\n" * 2000 + b'"\n').rows) == 1


def test_parquet_is_read_with_its_lists_as_json(tmp_path):
    choices = arrow.fixed_size_list_array(arrow.Array(["a", "é", "c", "d"], arrow.DataType.string()), 2)
    answers = arrow.Array([1, None], arrow.DataType.int64())
    write_parquet(arrow.Table.from_pydict({"choices": choices, "answer": answers}), tmp_path / "a.parquet")
    assert read_file(tmp_path / "a.parquet").rows == [['["a", "é"]', "1"], ['["c", "d"]', ""]]
    with pytest.raises(DatasetError, match="Parquet file is damaged"):
        read(tmp_path, b"PAR1 and no more")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp1254", "Şişe kırık geldi, değişim yapılmadı."), ("cp1251", "Посылка пришла поздно и была разбита.")],
)
def test_an_older_encoding_is_found_and_named(tmp_path, encoding, words):
    found = read(tmp_path, f"id;text\n1;{words}\n".encode(encoding))
    assert (found.rows[0][1], found.used.encoding) == (words, encoding)
    assert "encoding" in found.warnings[0]


@pytest.mark.parametrize("ids", ['"{""ImportId"":""startDate""}","{""ImportId"":""QID1""}"\n', ""])
def test_a_qualtrics_export_has_one_header(tmp_path, ids):
    found = read(tmp_path, f"StartDate,Q1\nStart Date,How was it?\n{ids}2026-01-05,Fine\n2026-01-06,Slow\n".encode())
    assert (found.columns, found.column("Q1")) == (["StartDate", "Q1"], ["Fine", "Slow"])


@given(st.lists(st.text("'=+-@ a1", min_size=1, max_size=5), min_size=1, max_size=5))
def test_our_own_export_comes_back_as_it_went_out(tmp_path, texts):
    rows = [[f"q{number}", each] for number, each in enumerate(texts)]
    write_table(tmp_path / "out.csv", ["id", "text"], rows)
    assert read_file(tmp_path / "out.csv").rows == rows


def test_another_programs_apostrophes_are_kept(tmp_path):
    assert read(tmp_path, "\ufeffid,text\n1,'@a\n2,@b\n".encode()).column("text") == ["'@a", "@b"]


def test_a_merged_cell_fills_its_rows_and_a_merged_title_stays_a_title(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:C1", "Reading test")
        sheet.write_row("A2", ["passage", "question", "answer"])
        sheet.merge_range("A3:A4", "Ann has a cat.")
        sheet.write_row("B3", ["Who?", "Ann"])
        sheet.write_row("B4", ["What?", "cat"])
    assert read_file(tmp_path / "a.xlsx").column("passage") == ["Ann has a cat."] * 2


def test_merged_cells_are_filled_in_an_ods_file(tmp_path):
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet := table.Table(name="Test"))
    for row in (["passage", "question"], ["Ann has a cat.", "Who?"], [None, "What?"]):
        sheet.addElement(line := table.TableRow())
        for value in row:
            if value is None:
                line.addElement(table.CoveredTableCell())
                continue
            cell = table.TableCell(valuetype="string", numberrowsspanned=2 if "cat" in value else 1)
            cell.addElement(text.P(text=value))
            line.addElement(cell)
    book.save(tmp_path / "a.ods")
    assert read_file(tmp_path / "a.ods").column("passage") == ["Ann has a cat."] * 2


def with_a_stray_cell(path, place):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["question", "answer"], ["Why?", "so"], ["How?", "thus"]]):
            sheet.write_row(number, 0, row)
        sheet.write(place, "x")
    return path


def test_a_stray_far_cell_is_named_or_left_out(tmp_path):
    with pytest.raises(DatasetError, match=r"stray cell.*XFD1048576"):
        read_file(with_a_stray_cell(tmp_path / "a.xlsx", "XFD1048576"))
    found = read_file(with_a_stray_cell(tmp_path / "b.xlsx", "A1048576"))
    assert len(found.rows) == 2 and "Left out" in found.warnings[0]


def test_a_long_json_list_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DATASET_ROWS", 10)
    with pytest.raises(DatasetError, match="limit of 10 rows"):
        read(tmp_path, json.dumps({"data": [{"a": 1}] * 20}).encode()[:-5], "a.json")
