"""Finds the asker's own words in a text."""

import re

from workbench.politeness.language import language_of
from workbench.politeness.material import without_material

_FENCED = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_CODE_LINE = re.compile(
    r"""^[ \t]*(?:
        (?:def|class)\ \w+.*:[ \t]*  |  (?:import\ [\w.]+(?:\ as\ \w+)?|from\ [\w.]+\ import\ .+);?  |  \#include.*
        | (?:for|while|if|elif|with)\ .*[(\[=<>].*:[ \t]*  |  (?:else|try|finally):
        | return(?:\ \w+)?(?:\ ?[-+*/(\[].*)?
        | (?:(?:var|let|const|int|float)\ )?[\w.\[\]]+\ ?[-+*:]?=\ ?[^\s=][^?\n]{0,200}(?<![a-z]\.)
        | [\w.]+\(.*\);?  |  .*[(=].*[{;][ \t]*  |  (?:function|public|SELECT)\b.*(?:[{};]|\bFROM\ .*)
        | </?[a-z][^>\n]*>.*>  |  [\[{]\ ?".*[]}],?  |  "\w+":\ .*  |  [][{}();,]+
    )$""",
    re.MULTILINE | re.VERBOSE,
)
_GAP = re.compile(r"\s{2,}")
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_LINE = 2000  # longer ones are not tried as code, which keeps the time linear


def prose_of(text: str) -> tuple[str, str]:
    """The text with code and material blanked out, each character in its place, and why it has no score, if so."""
    if not _WORD.search(text):
        return text, "There are no words to score."
    lines = _FENCED.sub(lambda code: "…".ljust(len(code[0])), _GAP.sub(_tidied, text)).split("\n")
    prose = "\n".join("…".ljust(len(line)) if _is_code(line) else line for line in lines)
    if not _WORD.search(prose):
        return prose, "This is code alone, which has no tone."
    own = without_material(prose)
    return own if _WORD.search(own) else prose, ""  # a quotation may be all that there is


def is_foreign(text: str) -> bool:
    """Whether it has words of its own, and they are not English."""
    prose, notice = prose_of(text)
    if notice:
        return False
    language = language_of(prose)
    return language is None or not language.is_english


def _tidied(gap: re.Match[str]) -> str:
    """Blank lines become empty, and carriage returns spaces, so that no rule need know how lines were ended."""
    breaks = gap[0].count("\n")
    if not breaks:
        return gap[0]
    indent = gap[0].rpartition("\n")[2]
    return ("\n" * breaks + indent).rjust(len(gap[0]))


def _is_code(line: str) -> bool:
    return len(line) < _LONGEST_LINE and _CODE_LINE.match(line.rstrip()) is not None
