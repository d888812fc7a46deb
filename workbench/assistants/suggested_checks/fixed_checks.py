"""Reads an English rule into a fixed check, where one will do."""

import re
from collections.abc import Mapping

from workbench.datasets.roles.column_names import plain
from workbench.grading import Measure
from workbench.grading.measures.count import Count
from workbench.grading.measures.language import InLanguage
from workbench.grading.measures.length import Length
from workbench.grading.measures.phrases import Contains, EndsWith, Lacks, StartsWith
from workbench.grading.measures.structured import ValidJson
from workbench.grading.prose.word_forms import with_forms
from workbench.grading.readers.number import read_number
from workbench.politeness.language import languages
from workbench.prompts.syntax import FIELD

_NUMBER = r"(\d[\d,]*|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|(?:one|a) hundred"
_NUMBER += r"|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|(?<=\ba )single)"
_UNIT = r"[ -](word|char)(?:acter)?s?\b"
_RANGE = re.compile(rf"{_NUMBER}(?: ?[-–] ?| to | and ){_NUMBER}{_UNIT}", re.IGNORECASE)
AMOUNT = re.compile(rf"\b{_NUMBER}{_UNIT}", re.IGNORECASE)
_PARTS = re.compile(rf"\b(?:{_NUMBER}(?: ?[-–] ?| to | or ))?{_NUMBER} (?:short )?(sentence|paragraph|bullet)", re.I)
_NO_BULLETS = re.compile(
    r"(?:no|avoid|(?:never|do not|don['’]t) use) (?:bullets|bullet points|lists)\W*", re.IGNORECASE
)
_PER_PART = re.compile(r"\b(?:each|per|every (?!reply|answer|response)|title|summary|heading|section)\b", re.IGNORECASE)
_EXACTLY = re.compile(
    r"\bexactly \Z|\b(?:answer|reply|respond)(?: only)? (?:in|with) (?:just |only |a )?\Z", re.IGNORECASE
)
_IN_A_LANGUAGE = re.compile(
    r"\b(?i:answer|reply|respond|write)(?: only| always)? in (?:(?P<same>the (?:same|\w+['’]s) language\b[^,]*)"
    r"|(?P<name>[A-Z]\w+)(?: only)?\W*$)"
)
_AT_AN_EDGE = re.compile(r"\b(?:(?P<start>start|begin|open)|end|close|finish)\b[^\"“']{0,30} with\b", re.IGNORECASE)
_AT_MOST = re.compile(
    r"\b(?:under|below|within|up to|at most|max(?:imum)?|limit(?:ed)?|(?:fewer|less|shorter) than|or (?:fewer|less)"
    r"|(?:no|not|never|n't)\b.{0,40}\b(?:exceed|more than|longer than|over|beyond)|keep\b.{0,30}\bto)\b|≤|<",
    re.IGNORECASE,
)
_AT_LEAST = re.compile(
    r"\b(?:at least|minimum|or more|(?:no|not|never)\b.{0,30}\b(?:fewer|less) than)\b", re.IGNORECASE
)
_OF_A_PART = re.compile(
    r"\b(?:sentence|paragraph|bullet|title|subject|heading|line|item|point|field)s?\b", re.IGNORECASE
)
_WANTS_JSON = re.compile(r"\b(?:respond|reply|answer|return|output|format)\b.{0,60}\bJSON\b", re.IGNORECASE)
FORBIDS = re.compile(
    r"\b(?:never|(?:do not|don['’]t)(?! need| have| know)|must not|mustn['’]t|should not|avoid"
    r"|under no circumstances)\b|^no ",
    re.I,
)
DEMANDS = re.compile(
    r"\b(?:always|must|make sure|be sure|ensure)\b|^(?:end|start|begin|sign|close|include|mention) ", re.I
)
_CONDITION = re.compile(
    r"\b(?:if|when|unless|except|without|until|before|instead|or similar|such as|like|e\.g)\b", re.I
)
# The quoted words must be what is said, as in: Never use the word "sorry". Always sign off with "Sam".
_SAYS_A_QUOTE = re.compile(
    r"\b(?:say|use|write|mention|include|sign|end|close|finish|start|begin|open)\b"
    r"(?: (?:with|off|as|the|a|each|every|your|reply|replies|answers?|messages?|words?|phrases?|name|line|brand))*"
    r":? [\"“']",
    re.IGNORECASE,
)
_NAMES = re.compile(r"\b(?:use|mention|include|quote|repeat|state)\b", re.IGNORECASE)
_QUOTED = re.compile(r"\"([^\"\n]{1,80})\"|“([^”\n]{1,80})”|(?<!\w)'([^\n]{1,80}?)'(?!\w)")
_JSON_KEY = re.compile(r'"(\w+)"\s*:')


def fixed_check(sentence: str, prompt: str, fields: Mapping[str, int]) -> Measure | None:
    """For a rule that holds for the whole of every reply."""
    forbids = bool(FORBIDS.search(sentence))
    bare = _QUOTED.sub("", sentence)
    if _CONDITION.search(bare):
        return None
    found: Measure | None = _count(bare) or (None if _OF_A_PART.search(bare) else _length(bare))
    if found is None and not forbids:
        found = _json(sentence, prompt) or _language(sentence)
    if found is None and (phrases := _phrases(sentence, forbids, fields)):
        found = _saying(sentence, phrases, forbids)
    return found and found.model_copy(update={"name": found.suggested_name})


def _count(sentence: str) -> Count | None:
    if _NO_BULLETS.fullmatch(sentence):
        return Count(of="bullets", max=0)
    found = _PARTS.search(sentence)
    if not found or _PER_PART.search(sentence) or AMOUNT.search(sentence):
        return None
    part = f"{found[3].lower()}s"
    number = _whole(found[2])
    if found[1]:
        return Count(of=part, min=_whole(found[1]), max=number)
    if _AT_LEAST.search(sentence):
        return Count(of=part, min=number)
    if _AT_MOST.search(sentence):
        return Count(of=part, max=number)
    return Count(of=part, min=number, max=number) if _EXACTLY.search(sentence[: found.start()]) else None


def _json(sentence: str, prompt: str) -> ValidJson | None:
    if not _WANTS_JSON.search(sentence) or re.search(r"(?i)\betc\b|markdown table|=json", sentence):
        return None
    return ValidJson(fields=_outer_keys(prompt))


def _language(sentence: str) -> InLanguage | None:
    found = _IN_A_LANGUAGE.search(sentence)
    if not found:
        return None
    codes = {language.name: language.code for language in languages().values()}
    if found["same"]:
        return InLanguage()
    return InLanguage(text=codes[found["name"]]) if found["name"] in codes else None


def _saying(sentence: str, phrases: list[str], forbids: bool) -> Measure:
    if forbids:
        return Lacks(text=with_forms(phrases))
    edge = _AT_AN_EDGE.search(sentence) if len(phrases) == 1 else None
    if edge:
        return StartsWith(text=phrases) if edge["start"] else EndsWith(text=phrases)
    return Contains(text=phrases)


def _length(sentence: str) -> Length | None:
    between = _RANGE.search(sentence)
    if between and between[3].lower() == "word":
        return Length(min_words=_whole(between[1]), max_words=_whole(between[2]))
    amount = AMOUNT.search(sentence)
    if not amount:
        return None
    number = _whole(amount[1])
    in_words = amount[2].lower() == "word"
    if _AT_LEAST.search(sentence):
        return Length(min_words=number) if in_words else None
    if _AT_MOST.search(sentence):
        return Length(max_words=number) if in_words else Length(max_characters=number)
    return Length(max_words=1) if in_words and number == 1 and _EXACTLY.search(sentence[: amount.start()]) else None


def _whole(number: str) -> int:
    return int(read_number(number) or 1)


def _phrases(sentence: str, forbids: bool, fields: Mapping[str, int]) -> list[str]:
    """The exact words that the sentence forbids or demands, if it names them and knows no exception."""
    bare = _QUOTED.sub("", sentence)
    if _CONDITION.search(bare) or not (forbids or DEMANDS.search(sentence)):
        return []
    quoted = ["".join(groups).strip(" .,") for groups in _QUOTED.findall(sentence)]
    if quoted:
        is_a_choice = not forbids and re.search(r'\bor\b|["”] as ', sentence)
        is_known = all(name in fields for name in FIELD.findall(" ".join(quoted)))
        return quoted if is_known and _SAYS_A_QUOTE.search(sentence) and not is_a_choice else []
    if forbids or not _NAMES.search(sentence):
        return []
    named = [name for name in FIELD.findall(sentence) if name in fields]
    return [f"{{{{ {name} }}}}" for name in named or _columns_named(sentence, fields) if name != "question"]


def _columns_named(sentence: str, fields: Mapping[str, int]) -> list[str]:
    """As in "Always quote the order number", where the data has a column "order" or "order number"."""
    wanted = re.search(r"\b(?:the|their) (?:customer['’]s )?(\w+) (number|id|name|code|reference)\b", sentence, re.I)
    if not wanted:
        return []
    spellings = {plain(wanted[1] + ending) for ending in (wanted[2], "no", "id", "")}
    return [name for name in fields if plain(name) in spellings and fields[name] != fields.get("question")][:1]


def _outer_keys(prompt: str) -> list[str]:
    """Of the first JSON object that the prompt shows."""
    opening = re.search(r'\{\s*"', prompt)
    keys = []
    depth = 0
    for token in re.finditer(r'[{}]|"\w+"\s*:', prompt[opening.start() :] if opening else ""):
        if key := _JSON_KEY.match(token[0]):
            keys += [key[1]] if depth == 1 else []
        else:
            depth += 1 if token[0] == "{" else -1
        if not depth:
            break
    return keys
