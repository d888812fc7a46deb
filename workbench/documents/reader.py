"""Tells a document's format by its first bytes, and reads it within the limits."""

import re
from collections.abc import Callable
from pathlib import Path

from workbench.datasets import DatasetError
from workbench.datasets.formats.allowance import Allowance
from workbench.datasets.formats.encodings import ENCODINGS, decode
from workbench.documents.content import DocumentError, DocumentText
from workbench.documents.pdf import read_pdf
from workbench.documents.word import read_word
from workbench.system import limits
from workbench.system.children import Child, ChildEnded, ChildOverspent
from workbench.system.errors import os_reason
from workbench.system.progress import Progress
from workbench.system.text.json_text import whole_characters

TEXT_SUFFIXES = (".md", ".markdown", ".txt")
DOCUMENT_SUFFIXES = (".pdf", ".docx", *TEXT_SUFFIXES)

_SECONDS = 300
_PDF = re.compile(rb"%PDF-\d")
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_LOCKED_OFFICE = "EncryptedPackage".encode("utf-16-le")  # the stream in which a password wraps a newer file
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
_SAVE_AS = "Save it as .docx or as PDF, and attach that."
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\xad\ue000\ue001\ufeff\ufffe\uffff]")


def read_document(path: Path, progress: Progress) -> DocumentText:
    progress.report(f"Reading {path.name}")
    content = _read(path, progress)
    text = _tidied(content.text)
    if not any(map(str.isalnum, text)):
        raise DocumentError(f"{path.name} has no text in it. Check that it is the right file.")
    return DocumentText(text, content.warning)


def _read(path: Path, progress: Progress) -> DocumentText:
    data = _bytes_of(path)
    suffix = path.suffix.lower()
    if _PDF.match(data) or (suffix == ".pdf" and data):
        return _in_child(read_pdf, path, progress)
    if data.startswith(_ZIP):
        return _in_child(read_word, path, progress)
    if data.startswith(_OLD_OFFICE) and _LOCKED_OFFICE in data:
        raise DocumentError(f"{path.name} is locked with a password. Save a copy without one, and attach that.")
    if data.startswith(_OLD_OFFICE):
        raise DocumentError(f"{path.name} is in an old format of Word or Office, which cannot be read. {_SAVE_AS}")
    if data.startswith(b"{\\rtf"):
        raise DocumentError(f"{path.name} is in Rich Text Format, which cannot be read. {_SAVE_AS}")
    if data.startswith(_PICTURES):
        raise DocumentError(f"{path.name} is a picture, with no text to read. Attach the file that it was made from.")
    if suffix == ".docx" and data:
        raise DocumentError(f"{path.name} is damaged, or is no Word document. Open it in Word, and save it again.")
    return _decoded(data, path.name)


def _bytes_of(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise DocumentError(f"{path.name} is not a file. Attach a PDF, Word, Markdown or text file.")
        with path.open("rb") as file:
            data = file.read(limits.DOCUMENT_BYTES + 1)
    except OSError as error:
        raise DocumentError(f"{path.name} could not be opened: {os_reason(error)}. Check {path}.") from error
    if len(data) > limits.DOCUMENT_BYTES:
        raise DocumentError(
            f"{path.name} is above the limit of {limits.DOCUMENT_BYTES // 10**6} MB for documents. Attach a part of it."
        )
    return data


def _in_child(read: Callable[[Path], DocumentText], path: Path, progress: Progress) -> DocumentText:
    """A damaged file can crash a native library, or keep it busy for good."""
    child = Child(read, Allowance.of(path).quota)
    try:
        return child.call(path, seconds=_SECONDS, progress=progress)
    except ChildOverspent as error:
        raise DocumentError(
            f"Reading {path.name} passed the limit on memory or time for a file of its size. Save it as text."
        ) from error
    except ChildEnded as error:
        raise DocumentError(f"{path.name} could not be read, and may be damaged. Save it again, or as text.") from error
    finally:
        child.stop()


def _decoded(data: bytes, name: str) -> DocumentText:
    try:
        text, encoding = decode(data, None, [])
    except DatasetError as error:
        raise DocumentError(f"{name} is not a PDF, Word, Markdown or text file. Save it as one of those.") from error
    if encoding.startswith("utf"):
        return DocumentText(text)
    guess = ENCODINGS.get(encoding, encoding)
    return DocumentText(text, f"{name} was read as {guess} text. If its letters look wrong, save it as UTF-8.")


def _tidied(text: str) -> str:
    """Without what no reader sees, and with one blank line at most between paragraphs."""
    lines = _UNSEEN.sub("", whole_characters(text)).splitlines()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip()
