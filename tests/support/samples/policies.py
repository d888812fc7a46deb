"""A returns policy, in the files that a support desk would have."""

import docx
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

POLICY = "Goods can be returned within 30 days. A refund takes 5 working days."


def word_policy(path, text=POLICY):
    document = docx.Document()
    document.add_paragraph(text)
    document.save(path)
    return path


def pdf_policy(path, *, password=None, with_scan=False):
    writer = PdfWriter()
    page = writer.add_blank_page(600, 800)
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    fonts = {NameObject("/F"): DictionaryObject({NameObject(key): NameObject(name) for key, name in font.items()})}
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject(fonts)})
    content = DecodedStreamObject()
    content.set_data(f"BT /F 12 Tf 50 700 Td ({POLICY}) Tj ET".encode())
    page.replace_contents(content)
    if with_scan:
        writer.append(scan(path.with_name("page.pdf")))
    if password is not None:
        writer.encrypt(password, "owner")
    writer.write(path)
    return path


def scan(path):
    Image.new("RGB", (60, 80), "white").save(path)
    return path
