"""Counts words, and finds a phrase as whole words."""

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
_TYPEWRITER = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "‐": "-", "‑": "-", "–": "-"})


def is_unspaced(character: str) -> bool:
    return bool(_UNSPACED.match(character))


def half_width(text: str) -> str:
    """With the wide letters, digits and signs of East Asian text as the usual ones."""
    return text if text.isascii() else re.sub(r"(?<!\d)，|，(?!\d{3}(?!\d))", ", ", text).translate(_HALF_WIDTH)


def word_count(text: str) -> int:
    """As a word processor counts: what stands between spaces, and each Chinese or Japanese character."""
    return len(text.split()) if text.isascii() else len(_WORD.findall(text))


def folded(text: str) -> str:
    """The text with no differences of letter case, spacing, or the style of quotation marks and hyphens."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPEWRITER)
    return " ".join(text.casefold().split())


def holds_phrase(text: str, phrase: str) -> bool:
    """Both must be `folded`. Markdown's emphasis inside the phrase, as in "a **full** refund", does not hide it."""
    return _stands_whole(text, phrase) or ("*" in text and _stands_whole(text.replace("*", ""), phrase))


def _stands_whole(text: str, phrase: str) -> bool:
    start = text.find(phrase)
    while start >= 0:
        end = start + len(phrase)
        joined_before = start > 0 and _in_word(text[start - 1]) and _in_word(phrase[0])
        joined_after = end < len(text) and _in_word(text[end]) and _in_word(phrase[-1])
        if not joined_before and not joined_after:
            return True
        start = text.find(phrase, start + 1)
    return False


def _in_word(character: str) -> bool:
    """A vowel sign or an accent is a part of its word."""
    is_letter = character.isalnum() or unicodedata.category(character).startswith("M")
    return is_letter and not is_unspaced(character)
