"""The text of a PDF. It is read in a child process."""

from pathlib import Path
from typing import Any

from workbench.documents.content import DocumentError, DocumentText
from workbench.system.text.phrases import first_few

_LETTERS_OF_A_STAMP = 40  # a scanner may print its name or a page's number on its picture


def read_pdf(path: Path) -> DocumentText:
    import pypdfium2

    try:
        return _text_of(pypdfium2.PdfDocument(path.read_bytes()), path.name)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise DocumentError(
                f"{path.name} is locked with a password. Save a copy without one, and attach that."
            ) from error
        raise DocumentError(f"{path.name} is damaged, or is no PDF. Save or download it again.") from error


def _text_of(document: Any, name: str) -> DocumentText:
    texts = []
    scanned = []  # the pages' numbers
    has_words = False
    for number, page in enumerate(document, 1):
        texts.append(page.get_textpage().get_text_range())
        letters = sum(map(str.isalpha, texts[-1]))
        if letters < _LETTERS_OF_A_STAMP and _is_mostly_picture(page):
            scanned.append(str(number))
        elif letters:
            has_words = True
        page.close()
    if scanned and not has_words:
        raise DocumentError(
            f"{name} is a scan: its pages are pictures, with no text to read. "
            "Attach the file that it was made from, or have its text recognised (OCR) first."
        )
    warning = ""
    if len(scanned) == 1:
        warning = f"Page {scanned[0]} of {name} is a scan or a picture, so what it says is left out."
    elif scanned:
        warning = f"Pages {first_few(scanned, 6)} of {name} are scans or pictures, so what they say is left out."
    return DocumentText("\n\n".join(texts), warning)


def _is_mostly_picture(page: Any) -> bool:
    """A logo on a title page is not."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    covered = 0.0
    for picture in page.get_objects(filter=[FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = picture.get_bounds()
        covered += (right - left) * (top - bottom)
    width, height = page.get_size()
    return bool(covered > width * height / 4)
