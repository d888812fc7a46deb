import docx
import pytest
from docx.oxml.parser import parse_xml

from tests.support.samples.policies import POLICY, pdf_policy, scan, word_policy
from workbench.documents import DocumentError, read_document
from workbench.system import Progress, limits

SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
BOX = "<w:txbxContent><w:p><w:r><w:t>In a box.</w:t></w:r></w:p></w:txbxContent>"


def read(path):
    return read_document(path, Progress())


def test_a_word_document_is_read_whole_and_in_order(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Acme Ltd"
    document.sections[0].footer.paragraphs[0].text = "Valid in 2026"
    document.add_heading("Returns", 1)
    document.add_paragraph("Pack it.", "List Number")
    document.add_paragraph("Post it.", "List Number")
    document.add_paragraph("Keep the receipt.", "List Bullet")
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(1, 0)).text = "Shoes"
    for row, cells in enumerate([("New", "30 days"), ("Worn", "Never")]):
        table.cell(row, 1).text, table.cell(row, 2).text = cells
    changed = document.add_paragraph("Refunds take ")
    for part in (
        f"<w:del {SPACES}><w:r><w:delText>9</w:delText></w:r></w:del>",
        f"<w:ins {SPACES}><w:r><w:t>5 days.</w:t></w:r></w:ins>",
        f"<w:r {SPACES}><w:rPr><w:vanish/></w:rPr><w:t>Hidden.</w:t></w:r>",
        f"<w:r {SPACES}><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
        "</mc:AlternateContent></w:r>",
    ):
        changed._p.append(parse_xml(part))
    document.save(tmp_path / "policy.docx")
    assert list(filter(None, read(tmp_path / "policy.docx").text.splitlines())) == [
        "Acme Ltd",
        "# Returns",
        "1. Pack it.",
        "2. Post it.",
        "- Keep the receipt.",
        "| Shoes | New | 30 days |",
        "| Shoes | Worn | Never |",
        "Refunds take 5 days.",
        "In a box.",
        "Valid in 2026",
    ]


def test_a_pdf_that_opens_without_a_password_is_read_and_its_scanned_page_is_named(tmp_path):
    content = read(pdf_policy(tmp_path / "policy.pdf", password="", with_scan=True))
    assert content.text == POLICY and "Page 2 of policy.pdf is a scan" in content.warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_however_it_was_saved(tmp_path, encoding):
    text = "# Rückgabe\n\nSie können die Ware für 30 Tage zurückgeben – die Gebühr beträgt 5 €."
    (tmp_path / "policy.md").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read(tmp_path / "policy.md").text == text


def cut_short(path):
    path.write_bytes(path.read_bytes()[:300])


@pytest.mark.parametrize(
    ("name", "write", "words"),
    [
        ("a.pdf", scan, "a.pdf is a scan"),
        ("a.pdf", lambda path: pdf_policy(path, password="secret"), "locked with a password"),
        ("a.pdf", lambda path: cut_short(pdf_policy(path)), "is damaged"),
        ("a.docx", lambda path: cut_short(word_policy(path)), "is damaged"),
        ("a.doc", lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600)), "old format of Word"),
        ("a.png", scan, "is a picture"),
        ("a.txt", lambda path: path.write_text(" \n"), "has no text"),
        ("a.txt", lambda path: path.write_bytes(bytes(range(256)) * 9), "is not a PDF, Word"),
        ("a.txt", lambda path: None, "could not be opened"),
        ("a.txt", lambda path: path.mkdir(), "is not a file"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, name, write, words):
    write(tmp_path / name)
    with pytest.raises(DocumentError, match=words):
        read(tmp_path / name)


def test_a_file_above_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 10)
    (tmp_path / "a.txt").write_text(POLICY)
    with pytest.raises(DocumentError, match="above the limit"):
        read(tmp_path / "a.txt")
