"""Tells the English prose of a text from code and from other languages."""

import re

NOT_ENGLISH = "This does not look like English, and the score only knows English."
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
_QUOTED = re.compile(r'(?<=""")[^"]+(?=""")|"[^"\n]{3,2000}"|“[^”]{3,2000}”|(?<!\w)[\'‘][^\n]{3,400}?[\'’](?!\w)')
_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = frozenset(
    re.findall(
        r"\w+",
        "the of and to is are was you your it this that these for with what which how why who be not can could would "
        "please thanks thank my i on at from have has does did if or as by about into up out give write tell answer",
    )
)
# Frequent in German, French, Spanish, Italian, Portuguese, Dutch, Swedish, Polish, Czech or Turkish, and not English.
_FOREIGN = frozenset(
    re.findall(
        r"\w+",
        "der das und ist nicht bitte ich sie du ein eine einen mir dieser diesen diese wie danke können kannst zu "
        "le la les des est une vous je pas que qui ce cette merci plaît pouvez et sur avec quelle moi "
        "el los las por favor una es qué cómo gracias puedes para este esta cuál del de en un il di che questo "
        "grazie favore puoi non você não obrigado uma um het een je niet van alsjeblieft kun deze wat dit "
        "och är att jag tack det kan nie się jest proszę na prosím se bir bu lütfen ve için",
    )
)
_LONGEST_LINE = 2000  # longer ones are not tried as code, which keeps the time linear


def prose_of(text: str) -> tuple[str, str]:
    """The text with code and quotations blanked out, each character in its place, and why it has no score, if so."""
    if not _WORD.search(text):
        return text, "There are no words to score."
    lines = _FENCED.sub(lambda code: " " * len(code[0]), text).split("\n")
    prose = "\n".join(
        " " * len(line) if len(line) < _LONGEST_LINE and _CODE_LINE.match(line) else line for line in lines
    )
    words = _WORD.findall(prose[:20_000].lower()) or _WORD.findall(prose.lower())
    if not words:
        return prose, "This is code alone, which has no tone."
    if len(_WORD.findall(unquoted := _QUOTED.sub(_emptied, prose))) >= 2:  # else the quotation is all that there is
        prose, words = unquoted, _WORD.findall(unquoted.lower())[:4000]
    english, foreign = (sum(word in known for word in words) for known in (_ENGLISH, _FOREIGN))
    other_script = sum(len(word) for word in words if max(word) > "\u024f") > sum(map(len, words)) / 2
    accented = len(words) > 2 and sum(not word.isascii() for word in words) >= len(words) / 4
    if (foreign >= 2 and foreign > 2 * english) or ((other_script or accented) and english < 2):
        return prose, NOT_ENGLISH
    return prose, ""


def _emptied(quotation: re.Match[str]) -> str:
    """Only the asker's own tone counts. One word in quotation marks may be the asker's sneer, so it stays."""
    text = quotation[0]
    return f"{text[0]}…{text[-1]}".ljust(len(text)) if len(text.split()) > 1 and len(text) > 2 else text
