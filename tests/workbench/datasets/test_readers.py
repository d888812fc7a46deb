import csv
import io
import json
import zipfile

import pytest
import xlsxwriter
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from odf import opendocument, table, text

from workbench.datasets import DatasetError, ReadOptions, read_file, read_pasted
from workbench.system import limits

COLUMNS = ["id", "question", "answer"]
ROWS = [["007", "Où est le café, Zoë?", "NA"], ["8", 'Say "hi";\nthen stop', "None"], ["9", "1.50", "TRUE"]]
cells = st.text(st.sampled_from('ab ,;\t"\n|é0'), max_size=12).map(lambda inner: f"x{inner}y")


def delimited(rows, separator=",", ending="\r\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=ending, quoting=csv.QUOTE_MINIMAL).writerows(rows)
    return out.getvalue()


def read(tmp_path, content, name="data.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    found = read_file(tmp_path / name, ReadOptions(**options))
    return [found.columns, *found.rows]


def write_xlsx(path, sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for y, row in enumerate(rows):
                sheet.write_row(y, 0, row)


def write_xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                sheet.write(y, x, cell)
    book.save(path)


def write_ods(path, sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row:
                line.addElement(cell := table.TableCell(valuetype="string"))
                for paragraph in value.split("\n"):
                    cell.addElement(text.P(text=paragraph))
    book.save(path)


@given(
    st.lists(st.lists(cells, min_size=3, max_size=3), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_any_usual_separator_encoding_and_ending_reads_the_same(tmp_path, rows, separator, encoding, ending):
    content = delimited([COLUMNS, *rows], separator, ending).encode(encoding)
    chosen = encoding if encoding == "cp1252" else None  # random letters give nothing to guess a code page by
    assert read(tmp_path, content, encoding=chosen) == [COLUMNS, *rows]


@given(st.lists(st.lists(cells, min_size=3, max_size=3), min_size=1, max_size=6), st.booleans())
def test_json_and_json_lines_read_the_same(tmp_path, rows, lines):
    records = [dict(zip(COLUMNS, row, strict=True)) for row in rows]
    content = "\n".join(map(json.dumps, records)) if lines else json.dumps({"data": records}, indent=1)
    assert read(tmp_path, content, "data.jsonl" if lines else "data.json") == [COLUMNS, *rows]


@given(
    st.binary(max_size=200), st.sampled_from(["csv", "jsonl", "xlsx"]), st.sampled_from([b"", b"PK\x03\x04", b'{"a'])
)
def test_any_bytes_give_a_table_or_a_message(tmp_path, content, kind, start):
    try:
        header, *rows = read(tmp_path, start + content, f"data.{kind}")
    except DatasetError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert all(len(row) == len(header) for row in rows)


UNTIDY = [["Spring exam"], [], ["", " id ", "question ", "", "answer"], *(["", a, b, "", c] for a, b, c in ROWS), []]


def test_an_untidy_file_reads_as_the_clean_one(tmp_path):
    assert read(tmp_path, delimited(UNTIDY)) == [COLUMNS, *ROWS]
    assert read_pasted(delimited(UNTIDY, "\t")).rows == ROWS


@pytest.mark.parametrize(
    "lines",
    [
        ["Hi, where is it?", "Hello, can I pay by card?", "Dear team, the tea is cold."],
        ["Hi, where is my order?", "I want a refund, now.", "My tea came broken, wet, and late"],
    ],
)
def test_pasted_sentences_are_not_split_at_their_commas(lines):
    assert read_pasted("\n".join(lines)).rows == [[line] for line in lines]


@pytest.mark.parametrize(("write", "name"), [(write_xlsx, "a.xlsx"), (write_xls, "a.xls"), (write_ods, "a.ods")])
def test_spreadsheets_have_a_choice_of_sheet(tmp_path, write, name):
    write(tmp_path / name, {"Exam": UNTIDY, "Other": [["text"], ["hello"]]})
    found = read_file(tmp_path / name)
    assert (found.columns, found.rows, found.sheets) == (COLUMNS, ROWS, ["Exam", "Other"])
    assert read_file(tmp_path / name, ReadOptions(sheet="Other")).rows == [["hello"]]


def test_a_spreadsheets_numbers_read_as_they_are_shown(tmp_path):
    write_xlsx(tmp_path / "a.xlsx", {"Sheet": [COLUMNS, [1, 0.1 + 0.2, True]]})
    assert read_file(tmp_path / "a.xlsx").rows == [["1", "0.3", "TRUE"]]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("id,question,points\n,,(pt)\n1,Why?,2\n2,How?,3\nTotal,,5\n", "a.csv"),
        ('```csv\nid, question, points\n1,"Why?", 2\n2, How?\0, 3\n```\n', "a.csv"),
        ('// exam\n[{"id":1,"question":"Why?","points":2,},{"id":2,"question":"How?","points":3},]', "a.json"),
    ],
)
def test_what_is_round_a_table_is_left_out(tmp_path, content, name):
    assert read(tmp_path, content, name)[1:] == [["1", "Why?", "2"], ["2", "How?", "3"]]


def test_a_comma_in_the_title_does_not_decide_the_separator(tmp_path):
    content = "Exam, spring\n\nid;question;answer\n1;Why, then?;so\n2;How, then?;thus\n"
    assert read(tmp_path, content) == [COLUMNS, ["1", "Why, then?", "so"], ["2", "How, then?", "thus"]]


def test_the_header_can_be_chosen(tmp_path):
    assert len(read(tmp_path, delimited([COLUMNS, *ROWS]), header_row=0)) == 5


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        ("", "a.csv", "no data"),
        ('id,question\n1,"open\n2,next\n', "a.csv", "quotation mark"),
        ('{"a": 1}\n{"a": \n{"a": 3}', "a.jsonl", "[Ll]ine 2"),
        ("%PDF-1.7", "a.csv", "not a table"),
        ("id,text\n1," + "x" * 1_000_001, "a.csv", "limit of 1 MB"),
    ],
    ids=["empty", "open quote", "broken line", "document", "huge cell"],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(tmp_path, content, name, words):
    with pytest.raises(DatasetError, match=words):
        read(tmp_path, content, name)


def test_too_many_rows_or_bytes_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DATASET_ROWS", 2)
    with pytest.raises(DatasetError, match="limit of 2 rows"):
        read(tmp_path, delimited([COLUMNS, *ROWS]))
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for part in range(51):
            book.writestr(f"xl/worksheets/sheet{part}.xml", bytes(10_000_000))
    with pytest.raises(DatasetError, match="unpacked"):
        read_file(tmp_path / "a.xlsx")
