"""Blanks out what a prompt only carries, such as a complaint or an example, since its tone is not the asker's.

Every character keeps its place.
"""

import re
from collections.abc import Iterable, Iterator

from workbench.politeness.sentences import Span

_KIND = (
    r"(?:text|passage|review|complaint|comment|tweet|post|e-?mail|message|letter|ticket|feedback|transcript|dialog(?:ue)?"
    r"|conversation|chat|excerpt|article|document|quote|example|sample|input|sentence|paragraph|snippet|note|voicemail"
    r"|testimonial|rant|remark|phrase|entry|thread|story|lyric)s?"
)
_SPEAKER = r"(?:customer|client|user|caller|guest|patient|reviewer|agent|player|speaker|visitor|tenant|buyer)s?"
_QUOTED = re.compile(
    r'(?<=""")[^"]+(?=""")|"[^"\n]{3,2000}"|“[^”]{3,2000}”|„[^“”]{3,2000}[“”]|«[^»]{3,2000}»|「[^」]{3,2000}」'
    r"|(?<=\'\'\')(?s:.{3,4000}?)(?=\'\'\')|(?<![\w'])['‘](?!')[^\n]{3,400}?['’](?!\w)"
)
_TAGGED = re.compile(
    rf"<([\w-]{{0,20}}?(?:{_KIND}|{_SPEAKER})[\w-]{{0,20}})(?: [^<>\n]*)?>(.{{0,8000}}?)</\1>", re.I | re.S
)
_CITED_LINE = re.compile(r"^[ \t]*>.*", re.MULTILINE)
_POINTED_AT = rf"(?:this|these|following|here(?:\ is|\ are|['’]s)\ \w+)\ (?:[\w'’-]+\ ){{0,3}}{_KIND}"
_REWORK = r"(?:rewrite|translate|summari[sz]e|classify|proofread|paraphrase|correct|label|rate|shorten|moderate)"
_LEAD_IN = re.compile(
    rf"""
      \b(?!notes?\b)(?:{_KIND}|{_SPEAKER}|wrote|writes|said|says|reads)(?:\ \#?\d+|\ is)?[*_]*:[*_]*(?=[\s…])  # a label
    | \b(?:{_POINTED_AT}|{_REWORK}\ (?:this|the\ following))\b[^.!?:\n]{{0,80}}:(?=[\s…])
    | \b(?:(?=following|here){_POINTED_AT}|(?:{_KIND}|{_SPEAKER})\ (?:below|that\ follows?)|{_REWORK}\ the\ following)
      \b[^:\n]{{0,160}}(?::(?=[\s…])|$)  # the line that introduces it
    | ^[ \t]*[\#\[=-]+[ \t]*(?:\w+\ )?(?!notes?\b){_KIND}(?:\ \d+)?[ \t\]\#=-]*$              # a heading
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_BACK_REFERENCE = re.compile(rf"\n\n[^\n]{{0,120}}\b(?:{_KIND} above|above {_KIND})\b", re.IGNORECASE)
_RULE = r"[ \t]*(?:-{3,}|={3,}|\*{3,}|\#{3,}|_{3,}|~{3,})[ \t]*(?:\n|\Z)"
_CARRIED = re.compile(
    rf"""\s*…                                                      # a template's field stands for all of it
    | [ \t]*["“'‘«][^\n]{{0,2}}…                                    # so does a quotation
    | \s*\n{_RULE}(?s:.*?)(?:\n{_RULE}|\Z)                          # between two rules
    | \s*(?:Dear|Subject:|From:|To\ whom)(?s:.*?)(?=\n\n(?:Now|Write|Reply|Draft|Answer|Respond|Summari[sz]e)\b|\Z)
    | [ \t]*\S.*                                                    # the rest of the line
    | \s*(?:.+\n?)+                                                 # or the next paragraph
    """,
    re.VERBOSE,
)

# A short prompt often sets a task that needs a text, and gives the text with no word for it.
_SHORT_WORDS = 150
_NEEDS_A_TEXT = (
    rf"(?:{_REWORK}|soften|condense|reword|rephrase|simplify|edit|polish|redact|anonymi[sz]e|tag|sort|categori[sz]e|grade"
    r"|score|flag|triage|extract|detect|analy[sz]e|assess|evaluate|review|check|convert|turn|make\ (?:this|it)"
    r"|(?:reply|respond)\ to|(?:decide|determine|say|tell\ me)\ (?:whether|if)|find|identify|count|pick\ out)"
)
_THIRD_PARTY = (
    rf"(?:(?:the|this|that)\ (?:writer|author|sender|poster|person|{_SPEAKER})|sent|texted|posted|emailed|received"
    r"|the\ following\ from|sentiment|toxic\w*|emotion|category|urgency)"
)
_TASK_FIRST = re.compile(
    rf"""(?:\A|\n\n)[ \t]* (?!(?:you|act\ as|I\ want\ you\ to\ act)\b)  # a role is no task, though it names the user
    (?: (?:please\ |(?:can|could)\ you\ (?:please\ )?)?{_NEEDS_A_TEXT}\b | (?=[^.!?\n]{{0,120}}\b{_THIRD_PARTY}\b) )
    [^.!?:\n]{{0,160}} (?: :(?=\s) | [.?]?[ \t]*$ )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_TASK_LAST = re.compile(rf"\n+[^.!?:\n]{{0,120}}\b{_THIRD_PARTY}\b[^.!?:\n]{{0,120}}[.?]?\s*\Z", re.I | re.VERBOSE)


def without_material(text: str) -> str:
    own = _QUOTED.sub(_emptied, _blanked(text, _enclosed(text)))
    own = _blanked(own, _announced(own))
    if "…" in own or len(own.split()) > _SHORT_WORDS:  # its material is found, or is a template's field
        return own
    return _blanked(own, _implied(own))


def _enclosed(text: str) -> Iterator[Span]:
    yield from (tagged.span(2) for tagged in _TAGGED.finditer(text))
    yield from (line.span() for line in _CITED_LINE.finditer(text))
    for reference in _BACK_REFERENCE.finditer(text):
        yield text.rfind("\n\n", 0, reference.start()) + 1, reference.start()


def _announced(text: str) -> Iterator[Span]:
    """What follows words such as “Classify this review:”."""
    position = 0
    while lead_in := _LEAD_IN.search(text, position):
        position = lead_in.end()
        if carried := _CARRIED.match(text, position):
            position = carried.end()
            if "…" not in carried[0][-1:]:
                yield carried.span()


def _implied(text: str) -> Iterator[Span]:
    """What stands beside a task such as “Make this less rude.”"""
    task = _TASK_FIRST.search(text)
    if task and (carried := _CARRIED.match(text, task.end())):
        yield carried.span()
    elif task := _TASK_LAST.search(text):
        yield text.rfind("\n\n", 0, task.start()) + 1, task.start()


def _blanked(text: str, spans: Iterable[Span]) -> str:
    """An ellipsis stands where each began, so that the words before it still read as a whole."""
    parts = []
    done = 0
    for start, end in sorted(spans):
        if end > done:
            blank = re.sub(r"[^\s…]", " ", re.sub(r"\S", "…", text[max(start, done) : end], count=1))
            parts += [text[done:start], blank]
            done = end
    return "".join([*parts, text[done:]])


def _emptied(quotation: re.Match[str]) -> str:
    """One word in quotation marks may be the asker's sneer, so it stays."""
    text = quotation[0]
    is_one_word = (len(text.split()) == 1 and not text.startswith(("「", "“"))) or re.fullmatch(r".[A-Za-z-]+.", text)
    return text if is_one_word or len(text) < 3 else f"{text[0]}…{text[-1]}".ljust(len(text))
