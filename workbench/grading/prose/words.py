"""Counts words, and evens out the spellings of a text."""

import re
import unicodedata

# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words, and Korean none before its particles.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
_UNSPACED = re.compile(f"[{UNSPACED}]")
_HALF_WIDTH: dict[int, str] = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_HALF_WIDTH |= {
    ord(wide): plain for wide, plain in {"。": ". ", "、": ", ", "\u3000": " ", "【": "[", "】": "]"}.items()
}
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\s\u3000-\u30ff\u3400-\u9fff\uff01\uff0c\uff1a\uff1f]+")
_LETTERS_A_WORD = {  # with their marks
    re.compile("[\u0e00-\u0eff]"): 4.3,  # Thai and Lao
    re.compile("[\u1000-\u109f]"): 6,  # Burmese
    re.compile("[\u1780-\u17ff]"): 5,  # Khmer
}
_TYPEWRITER = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "‐": "-", "‑": "-", "–": "-"})


def is_unspaced(character: str) -> bool:
    return bool(_UNSPACED.match(character))


def half_width(text: str) -> str:
    """With the wide letters, digits and signs of East Asian text as the usual ones."""
    return text if text.isascii() else re.sub(r"(?<!\d)，|，(?!\d{3}(?!\d))", ", ", text).translate(_HALF_WIDTH)


def word_count(text: str) -> int:
    """What stands between spaces and is more than a sign, and each Chinese or Japanese character.

    Thai, Lao, Burmese and Khmer do not mark their words, so those are estimated from the letters.
    """
    return sum(map(_words_in, text.split() if text.isascii() else _WORD.findall(text)))


def _words_in(piece: str) -> int:
    if not any(map(str.isalnum, piece)):
        return 0
    if piece.isascii():
        return 1
    return max(1, round(sum(len(script.findall(piece)) / letters for script, letters in _LETTERS_A_WORD.items())))


def folded(text: str) -> str:
    """The text with no differences of letter case, spacing, or the style of quotation marks and hyphens."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPEWRITER)
    return " ".join(text.casefold().split())
