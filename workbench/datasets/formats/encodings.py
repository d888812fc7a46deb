"""Bytes to text, whatever program saved them."""

import codecs
import contextlib
import re

from workbench.datasets.table import DatasetError

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp949": "Korean",
}
_GUESSABLE = [*ENCODINGS, "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
_CONTROL = re.compile("[\x01-\x08\x0e-\x19]")


def decode(data: bytes, encoding: str | None, warnings: list[str]) -> tuple[str, str]:
    """The text, with "\\n" for every line ending, and the encoding used."""
    encoding = encoding or _detect(data, warnings)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise DatasetError(f"“{encoding}” is not an encoding. Try utf-8 or cp1252.") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise DatasetError(
            f"Line {line:,} is not valid {ENCODINGS.get(encoding, encoding)} text. "
            "Choose another encoding under Text encoding, or save the file again as UTF-8."
        ) from None
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text and (_CONTROL.search(text) or text.count("\0") > len(text) // 10):
        raise DatasetError("This is not a text file or a spreadsheet. Save it as CSV or XLSX, then try again.")
    text = text.replace("\0", "")  # the padding of a fixed-width export
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n"), encoding


def _detect(data: bytes, warnings: list[str]) -> str:
    with contextlib.suppress(UnicodeError):  # nearly every file is UTF-8, and need not wait for the library to load
        if "\0" not in data.decode("utf-8")[:4000]:
            return "utf-8"
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_GUESSABLE)["encoding"]
    names = {codecs.lookup(name).name: name for name in _GUESSABLE}
    encoding = names.get(codecs.lookup(found or "utf-8").name, found or "utf-8")
    if not encoding.startswith("utf"):
        warnings.append(
            f"The file does not say its encoding, so it was read as {ENCODINGS.get(encoding, encoding)}. "
            "If letters look wrong, choose another encoding under Text encoding."
        )
    return encoding
