"""Bytes to text, whatever program saved them."""

import codecs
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
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_CONTROL = re.compile("[\x01-\x08\x0e-\x19]")
# What other encodings look like when read as Western: symbols or capitals inside words, runs of accents.
_UNLIKE_WESTERN = re.compile(
    r"[a-z][À-ÞŽŠŒŸ]|[A-Za-z][¡-¬¯-³µ-¾ƒˆ‚„†‡‰˜‹›][A-Za-z]|[À-ÿ]{3}|[ðþÐÞ\ufffd]"
    r"|[ìøè][íáý]|[a-z]ø[a-z]*[íáý]|[ƒ‚][\x80-\uffff]|[¡-ÿ]{4}"
)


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
            "Choose another encoding, or save the file again as UTF-8."
        ) from None
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text and (_CONTROL.search(text) or text.count("\0") > len(text) // 10):
        raise DatasetError("This is not a text file or a spreadsheet. Save it as CSV or XLSX, then try again.")
    text = text.replace("\0", "")  # the padding of a fixed-width export
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n"), encoding


def _detect(data: bytes, warnings: list[str]) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:4000:2].count(0), data[1:4000:2].count(0)
    if max(even, odd) > 10 * min(even, odd) + len(data[:4000]) // 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    lenient = data.decode("utf-8", "replace")
    broken = lenient.count("\ufffd") - data.count("\ufffd".encode())
    if not broken or b"\0" in data or len(lenient) - len(lenient.encode("ascii", "ignore")) > 3 * broken:
        return "utf-8"  # with a few broken bytes too, so that the message names their line
    encoding = _legacy_encoding(data)
    warnings.append(
        f"The file does not say its encoding, so it was read as {ENCODINGS.get(encoding, encoding)}. "
        "If letters look wrong, choose another encoding."
    )
    return encoding


def _legacy_encoding(data: bytes) -> str:
    sample = b"\n".join([line for line in data[:20_000_000].splitlines() if not line.isascii()][:500]) or data
    # Detectors often miss on a few accented letters, and nearly all such files are Western.
    if not _UNLIKE_WESTERN.search(sample.decode("cp1252", "replace")):
        return "cp1252"
    import charset_normalizer

    best = charset_normalizer.from_bytes(sample, cp_isolation=list(ENCODINGS)[2:]).best()
    return best.encoding if best else "cp1252"
