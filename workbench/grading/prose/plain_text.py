"""A reply without its markup, and with every way of announcing an answer put into one."""

import re

from workbench.grading.prose.cues import ASIDE, cue_pattern
from workbench.grading.prose.words import UNSPACED, half_width

_STYLED = re.compile(r"\\(?:text\w*|math\w+|mbox)\s*\{([^{}]{0,300})\}")
_FRACTION = re.compile(r"\\[dtc]?frac\s*(?:\{\s*(-?)([\d.]{1,30})\s*\}|(\d))\s*(?:\{\s*([\d.]{1,30})\s*\}|(\d))")
_POWER = re.compile(r"\^\{([^{}]{0,20})\}")
_BOXED = re.compile(r"\\(?:boxed|fbox)\s*\{((?:[^{}]|\{[^{}]*+\})*+)\}|<answer>([^<]*+)</answer>")
_SIGNS = {"{,}": ",", "\\$": "$", "\\%": "%", "\\!": "", "\\times": "×", "\\cdot": "×", "\\div": "÷", "\\ ": " "}
_MARKUP = re.compile(r"[*`]|\$(?![\d.])|\\[()\[\]]|(?<![^\W_])_++|_++(?![^\W_])|^[#>]++ ", re.MULTILINE)
_CUE_WITH_ASIDE = re.compile(
    rf"""\b(answer|result)
    (?:{ASIDE.replace(" ", "[ ]")}|\ (?:in|as|rounded|expressed|to\ the\ nearest|after|here|then)\b[^,.:;=\n]{{0,40}}?)
    (?=\ (?:is|would\ be|should\ be|must\ be)\b(?!\ (?:not|correct|right|wrong|incorrect)\b)|\ ?:)""",
    re.IGNORECASE | re.VERBOSE,
)
_SCRIPT_CHANGES = re.compile(rf"(?<=[{UNSPACED}])(?=[A-Za-z\d-])|(?<=[A-Za-z\d])(?=[{UNSPACED}])")


def tidy(reply: str) -> str:
    text = half_width(reply)
    if "\\" in text:
        text = _without_latex(text)
    text = _BOXED.sub(_announced, text)
    text = _MARKUP.sub("", re.sub(r"(?<=[\d)]) ?\* ?(?=[\d($])", " × ", text))
    text = _CUE_WITH_ASIDE.sub(r"\1", text)
    text = cue_pattern("denial").sub(" not ", cue_pattern("answer").sub(" Answer: ", text))
    if not text.isascii():
        text = _SCRIPT_CHANGES.sub(" ", text)
    return re.sub(r"[^\S\n\u202f\u2009\xa0]+|(?<!\d)[\u202f\u2009\xa0]|[\u202f\u2009\xa0](?!\d)", " ", text).strip()


def _without_latex(text: str) -> str:
    text = re.sub(r"(?<=\d)\\,(?=\d)", ",", _STYLED.sub(r"\1", text)).replace("\\,", " ")
    for sign, plain in _SIGNS.items():
        text = text.replace(sign, plain)
    return _POWER.sub(r"^\1", _FRACTION.sub(_fraction, text))


def _fraction(match: re.Match[str]) -> str:
    """After a whole number it makes a mixed one."""
    gap = " " if match.string[max(0, match.start() - 1) : match.start()].isdigit() else ""
    return f"{gap}{match[1] or ''}{match[2] or match[3]}/{match[4] or match[5]}"


def _announced(match: re.Match[str]) -> str:
    """A box may name what it holds, as in "Total: 120". "B: Mars" and "3:30" name nothing."""
    held = re.sub(r"^[^\W\d][^:\d]{1,30}:(?= *[-$]?\d)", "", match[1] or match[2] or "")
    return f" Answer: {held} "
