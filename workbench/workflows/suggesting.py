"""Reads a prompt's own rules into measures: a fixed rule where one will do, and otherwise a question for a judge."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from workbench.datasets.column_names import plain
from workbench.grading import Measure
from workbench.grading.measures.length import Length
from workbench.grading.measures.phrases import Contains, Lacks
from workbench.grading.measures.questions import JudgeCheck
from workbench.grading.measures.structured import JsonObject
from workbench.grading.reading.number import read_number
from workbench.prompts import Template
from workbench.prompts.placeholders import as_sent
from workbench.prompts.rules import lost_rules, sentences_of
from workbench.system import limits
from workbench.system.phrasing import shorten, unused_name

_NUMBER = r"(\d[\d,]*|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|ten|twelve|fifteen|(?:one|a) hundred)"
_UNIT = r"[ -](word|char)(?:acter)?s?\b"
_RANGE = re.compile(rf"{_NUMBER}(?: ?[-–] ?| to | and ){_NUMBER}{_UNIT}", re.IGNORECASE)
_AMOUNT = re.compile(rf"\b{_NUMBER}{_UNIT}", re.IGNORECASE)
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
_FORBIDS = re.compile(
    r"\b(?:never|(?:do not|don['’]t)(?! need| have| know)|must not|mustn['’]t|should not|avoid"
    r"|under no circumstances)\b|^no ",
    re.I,
)
_DEMANDS = re.compile(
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
_FIELD = re.compile(r"\{\{ ?(\w+) ?\}\}")
_JSON_KEY = re.compile(r'"(\w+)"\s*:')


@dataclass(frozen=True, slots=True)
class Suggestion:
    measure: Measure
    source: str  # the prompt's sentence
    ticked: bool


def suggest_checks(
    templates: Sequence[Template], fields: Mapping[str, int], have: Sequence[Measure]
) -> list[Suggestion]:
    """From all the prompts, the baseline's first. What the experiment measures already is left out."""
    known = list(have)
    suggestions: list[Suggestion] = []
    for template in templates:
        text = as_sent(template.text)
        rewordings = {loss.new_wording for loss in lost_rules(templates[0], template)}  # the baseline's is the rule
        for sentence in _sentences(template):
            for measure, is_firm in _measures_in(sentence, text, fields):
                if any(_asks_the_same(measure, other) for other in known):
                    continue
                taken = [*have, *(each.measure for each in suggestions if each.ticked)]
                ticked = is_firm and sentence not in rewordings and _has_room(measure, taken)
                name = unused_name(measure.name, [other.name for other in known])
                known.append(measure.model_copy(update={"name": name, "must_pass": True}))
                suggestions.append(Suggestion(known[-1], sentence, ticked))
    suggestions.sort(key=lambda each: not each.ticked)
    return suggestions


def _sentences(template: Template) -> list[str]:
    pieces = (sentence.lstrip("#> ") for sentence in sentences_of(template.text))
    return [piece for piece in pieces if 1 < len(piece.split()) <= 60 and not piece.endswith("?")]


def _measures_in(sentence: str, prompt: str, fields: Mapping[str, int]) -> Iterator[tuple[Measure, bool]]:
    """Each with whether it is surely a rule for every reply."""
    length = _length(sentence)
    if length:
        yield _named(length), not _OF_A_PART.search(sentence) and not _CONDITION.search(sentence)
    forbids = _FORBIDS.search(sentence)
    if length and not forbids:
        return
    if length and forbids:  # "Stay under 80 words and never promise a refund" holds two rules
        sentence = sentence[forbids.start() :]
        if _AMOUNT.search(sentence):
            return
    if _WANTS_JSON.search(sentence) and not forbids:
        yield JsonObject(fields=_outer_keys(prompt)), not re.search(r"(?i)e\.g|etc|markdown table|=json", sentence)
    elif phrases := _phrases(sentence, bool(forbids), fields):
        yield _named(Lacks(text=phrases) if forbids else Contains(text=phrases)), True
    elif (forbids or _DEMANDS.search(sentence)) and not sentence.endswith(":"):
        yield _question(sentence, fields), True


def _length(sentence: str) -> Length | None:
    between = _RANGE.search(sentence)
    if between and between[3].lower() == "word":
        return Length(min_words=_whole(between[1]), max_words=_whole(between[2]))
    amount = _AMOUNT.search(sentence)
    if not amount:
        return None
    number = _whole(amount[1])
    in_words = amount[2].lower() == "word"
    if _AT_LEAST.search(sentence):
        return Length(min_words=number) if in_words else None
    if _AT_MOST.search(sentence):
        return Length(max_words=number) if in_words else Length(max_characters=number)
    return None


def _whole(number: str) -> int:
    return 100 if number.lower().endswith("hundred") else int(read_number(number) or 0)


def _phrases(sentence: str, forbids: bool, fields: Mapping[str, int]) -> list[str]:
    """The exact words that the sentence forbids or demands, if it names them and knows no exception."""
    bare = _QUOTED.sub("", sentence)
    if _CONDITION.search(bare) or not (forbids or _DEMANDS.search(sentence)):
        return []
    quoted = ["".join(groups).strip(" .,") for groups in _QUOTED.findall(sentence)]
    if quoted:
        is_a_choice = not forbids and re.search(r'\bor\b|["”] as ', sentence)
        is_known = all(name in fields for phrase in quoted for name in _FIELD.findall(phrase))
        return quoted if is_known and _SAYS_A_QUOTE.search(sentence) and not is_a_choice else []
    if forbids or not _NAMES.search(sentence):
        return []
    named = [name for name in _FIELD.findall(sentence) if name in fields]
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


def _question(sentence: str, fields: Mapping[str, int]) -> JudgeCheck:
    columns = [name for name in dict.fromkeys(_FIELD.findall(sentence)) if name in fields]
    rule = _FIELD.sub(r"the \1", sentence).rstrip(".!")
    question = f"Does the reply keep this rule: “{rule}”? If the rule does not apply here, the answer is yes."
    return JudgeCheck(name=shorten(rule[0].upper() + rule[1:], 70), question=question, columns=columns)


def _named(measure: Measure) -> Measure:
    return measure.model_copy(update={"name": measure.suggested_name})


def _asks_the_same(measure: Measure, other: Measure) -> bool:
    ignored = {"name", "must_pass"}
    return measure.model_dump_json(exclude=ignored).casefold() == other.model_dump_json(exclude=ignored).casefold()


def _has_room(measure: Measure, ticked: Sequence[Measure]) -> bool:
    """Two prompts may state different lengths, and only one can be the rule."""
    if len(ticked) >= limits.MEASURES:
        return False
    if isinstance(measure, Length) and measure.max_words:
        return not any(isinstance(other, Length) and other.max_words for other in ticked)
    return True
