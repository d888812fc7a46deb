import pytest
import xlsxwriter

from workbench.datasets import Table, guess_roles, read_file, read_pasted
from workbench.tasks import role_warnings

EXAM = [[1, "Which is a fruit?", "pear", "nail", "A"], [2, "Which is a metal?", "wool", "tin", "B"]]


@pytest.mark.parametrize("top", [0, 2])
def test_a_merged_title_over_column_names_is_one_header(tmp_path, top):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        if top:
            sheet.merge_range(0, 0, 0, 4, "Spring exam")
        for column, name in ((0, "id"), (1, "question"), (4, "key")):
            sheet.merge_range(top, column, top + 1, column, name)
        sheet.merge_range(top, 2, top, 3, "Options")
        sheet.write_row(top + 1, 2, ["A", "B"])
        for row, cells in enumerate(EXAM, top + 2):
            sheet.write_row(row, 0, cells)
    table = read_file(tmp_path / "a.xlsx")
    assert table.columns == ["id", "question", "A", "B", "key"] and len(table.rows) == 2
    assert f"Rows {top + 1} and {top + 2} were read as one header." in table.warnings


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("id,question,Options,,key\n,,A,B,", "id,question,A,B,key"),
        ("id,question,Options,,key\n,,1,2,", "id,question,Options 1,Options 2,key"),
        ("Item,Item,Words,Words,Marking\nid,question,first,second,key", "id,question,first,second,key"),
        ("id,question,Model,,key\n,,answer,other,", "id,question,Model answer,Model other,key"),
        (",Old,,New,\nid,text,word,text,word", "id,Old text,Old word,New text,New word"),
        ("Spring exam,,,Room 4,\nid,question,first,second,key", "id,question,first,second,key"),
    ],
)
def test_two_header_rows_of_a_text_file(header, columns):
    table = read_pasted("\n".join([header, *(",".join(map(str, row)) for row in EXAM)]))
    assert table.columns == columns.split(",") and len(table.rows) == 2


@pytest.mark.parametrize("header", ["question,option,option", "question,answer,"])
def test_a_short_first_row_is_not_a_second_header(header):
    table = read_pasted(f"{header}\nSay hello,hi,ho\nWhat is the largest sea?,one,two\nWho wrote this song?,me,you")
    assert len(table.rows) == 3


def keyed(keys, *, first):
    rows = [[key, f"Write about thing {number}."] for number, key in enumerate(keys)]
    return Table(["key", "prompt"], rows) if first else Table(["prompt", "key"], [row[::-1] for row in rows])


def test_a_key_whose_values_all_differ_is_the_id():
    for first in (True, False):
        table = keyed(["310", "42", "977"], first=first)
        roles = guess_roles(table)
        assert (roles.id, roles.target) == ("key", None)
        assert bool(role_warnings(table, roles, "judge")) != first


@pytest.mark.parametrize(
    ("keys", "first"), [("ABCD", True), ("ABAD", False), ("1213", True), (["Oslo", "Rome"], False)]
)
def test_an_exams_key_is_the_right_answer(keys, first):
    assert guess_roles(keyed(keys, first=first)).target == "key"


def test_a_key_that_numbers_options_is_the_right_answer():
    table = Table(["question", "A", "B", "key"], [["Fruit?", "pear", "nail", "1"], ["Metal?", "wool", "tin", "2"]])
    assert guess_roles(table).target == "key"
