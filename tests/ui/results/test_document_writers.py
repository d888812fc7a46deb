"""Every writer knows every kind of block, and takes all text for plain text."""

import io
import itertools
import re
from html import unescape
from typing import get_args

import docx
import pytest
from pypdf import PdfReader

from tests.support.documents import blank_pictures
from ui.charts.document_files import write_document
from ui.charts.pdf import pdf_of
from workbench.reports.charts import Axis, Rows
from workbench.reports.document import ReportDocument, blocks

PLACES = 22  # in which the document below has a text


def with_every_block():
    """Each text is markup, and has a number of its own."""
    numbers = iter(range(PLACES))

    def text():
        return f"<i>{{{next(numbers)}}}&lt;"

    document = ReportDocument(text(), [text()])
    document.add(
        blocks.Heading(text()),
        *(blocks.Paragraph(text(), role) for role in ("body", "remark", "bullet", "reference")),
        blocks.Callout(text(), [text()], text()),
        blocks.Verbatim((blocks.bold(text()),), text()),
        blocks.Abreast([text()], [text()]),
        blocks.Tabulation(rows=[[text()]]),
        blocks.Picture(Rows(text(), text(), [], [], Axis("", 0, 1), []), "Figure 1"),
    )
    document.add_table(text(), [text()], [blocks.Spanner(text()), [(blocks.italic(text()),)]], note=text())
    return document


def text_in(path):
    if path.suffix == ".pdf":
        return "".join(page.extract_text() for page in PdfReader(path).pages)
    if path.suffix == ".docx":
        return "".join(docx.Document(path).element.xpath("//w:t/text()"))
    return unescape(re.sub("<[^>]*>", "", path.read_text(encoding="utf-8").partition("<body>")[2]))


@pytest.mark.parametrize("suffix", [".html", ".pdf", ".docx"])
def test_every_text_is_there_as_it_was_given(qapp, tmp_path, suffix):
    document = with_every_block()
    assert set(map(type, document.blocks)) == set(get_args(blocks.Block))
    path = tmp_path / f"document{suffix}"
    write_document(document, blank_pictures(document), path)
    assert sorted(map(int, re.findall(r"<i>\{(\d+)\}&lt;", text_in(path)))) == list(range(PLACES))


def test_no_page_ends_in_a_heading_and_one_page_stays_one(qapp):
    document = ReportDocument("Long", [])
    words = ["Long"]
    for number in range(200):
        rows = [[f"Row{number}x{row}"] for row in range(number % 5)]
        document.add(blocks.Heading(f"Heading{number}"), blocks.Paragraph(f"Text{number}"))
        document.add(blocks.Tabulation(rows=[["Cell"], *rows]))
        words += [f"Heading{number}", f"Text{number}", "Cell", *(cell for [cell] in rows)]
    pages = [re.findall(r"[A-Z]\w+", page.extract_text()) for page in PdfReader(io.BytesIO(pdf_of(document, []))).pages]
    assert len(pages) > 10 and list(itertools.chain(*pages)) == words
    assert not any(page[-1].startswith("Heading") for page in pages)
    del document.blocks[45:]
    document.is_one_page = True
    assert len(PdfReader(io.BytesIO(pdf_of(document, []))).pages) == 1
