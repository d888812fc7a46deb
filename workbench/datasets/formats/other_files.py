"""Names a file that holds no table, by its content: a document, a presentation or a picture."""

import re
import zipfile

from workbench.datasets.table import DatasetError

_NOT_A_TABLE = "It is {}, not a table. Copy the table into a spreadsheet first."
_WORD = "a Word document"
_POWERPOINT = "a PowerPoint presentation"
_ZIP_PARTS = {"word/": _WORD, "ppt/": _POWERPOINT}
_OPEN_DOCUMENTS = {b".text": "an OpenDocument text", b".presentation": "an OpenDocument presentation"}
_STREAMS = {"WordDocument": _WORD, "PowerPoint Document": _POWERPOINT, "Workbook": None, "Book": None}
_STREAM_NAME = re.compile(b"|".join(f"{name}\0".encode("utf-16-le") for name in _STREAMS))
_DIRECTORY_ENTRY = 128  # bytes; in an older Office file each starts with a stream's name

# Each is long enough that no table starts so: "BM" alone would also be the column "BMI".
_PICTURES = {
    "PNG": rb"\x89PNG\r\n",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"RIFF....WEBP",
    "HEIC": rb"\0...ftyp(?:hei[cxms]|hev[cx]|m[is]f1)",
    "AVIF": rb"\0...ftypavi[fs]",
    "TIFF": rb"II\*\0|MM\0\*",
    "BMP": rb"BM....\0\0\0\0",
    "JPEG 2000": rb"\0\0\0\x0cjP  ",
    "JPEG XL": rb"\0\0\0\x0cJXL ",
    "Photoshop": rb"8BPS\0",
    "SVG": rb"\s*(?:<[?!][^>]*>\s*)*<svg\b",
}
_OTHER_DOCUMENT = re.compile(rb"\s*(%PDF|\{\\rtf|<!doctype|<html|<\?xml)", re.IGNORECASE)


def refuse_pictures_and_pages(start: bytes) -> None:
    for name, signature in _PICTURES.items():
        if re.match(signature, start, re.DOTALL):
            raise DatasetError(
                f"It is a picture ({name}), not a table. Tonebench reads no text from pictures, "
                "so choose the spreadsheet that it shows, or type the rows in."
            )
    if _OTHER_DOCUMENT.match(start):
        raise DatasetError(_NOT_A_TABLE.format("a document or a web page"))


def refuse_office_documents(content: bytes, archive: zipfile.ZipFile | None) -> None:
    """These come in the same containers as spreadsheets do."""
    kind = _kind_of_archive(archive) if archive else _kind_of_older_file(content)
    if kind:
        raise DatasetError(_NOT_A_TABLE.format(kind))


def _kind_of_archive(archive: zipfile.ZipFile) -> str | None:
    parts = archive.namelist()
    for folder, kind in _ZIP_PARTS.items():
        if any(part.startswith(folder) for part in parts):
            return kind
    if "mimetype" not in parts:
        return None
    with archive.open("mimetype") as file:
        media_type = file.read(100)
    return next((kind for ending, kind in _OPEN_DOCUMENTS.items() if ending in media_type), None)


def _kind_of_older_file(content: bytes) -> str | None:
    """The first stream decides, since a later one may be of an embedded file."""
    for found in _STREAM_NAME.finditer(content):
        if found.start() % _DIRECTORY_ENTRY == 0:
            return _STREAMS[found[0].decode("utf-16-le").rstrip("\0")]
    return None
