"""The rules among a prompt's sentences, and what other prompts share of them or lose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.prompts.sentences import LIST_MARK, lines_of, sentences_in_line, sentences_of, words_in
from workbench.prompts.template import Template

_COURTESY = re.compile(r"^please | please$")
_FIRM = re.compile(
    r"\b(?:never|always|must|mustn['’]t|do not|don['’]t|should not|shouldn['’]t|may not|cannot|can['’]t|avoid|forbidden"
    r"|not allowed|refuse|make sure|be sure|ensure|under no circumstances|at (?:most|least)|no more than"
    r"|(?:under|within|max(?:imum)?(?: of)?) \d+"
    r"|nunca|siempre|jamás|debes|jamais|toujours|nie|niemals|immer|keine|musst|nooit|altijd|sempre|никогда|всегда)\b"
    r"|^(?:no|non|não|ne|не) |不要|不得|禁止|必须|ないで|必ず",
    re.IGNORECASE,
)
_CONDITIONAL = re.compile(
    r"^(?:if|when|whenever|before)\b|^(?:for|in|on|once|after|where)\b[^,]{2,60},|\b(?:only|unless|should|escalate)\b",
    re.IGNORECASE,
)
_FORBIDS = re.compile(
    r"\b(?:never|not|no|none|nothing|nor|cannot|dont|avoid\w*|forbid\w*|prohibit\w*|ban(?:ned)?|refuse|refrain|decline"
    r"|only|unless|without|off.limits|confidential|secret|private|steer clear|stay away"
    r"|nunca|jamás|evit\w+|jamais|ne|pas|non|mai|não|nie|niemals|nicht|kein\w*|vermeide|nooit|niet|geen|не|никогда)\b"
    r"|n['’]t\b|不|禁止|勿|ない|ません",
    re.IGNORECASE,
)
_SPECIAL_CASE = re.compile(r"\b(?:if|when|whenever|in case|escalate)\b", re.IGNORECASE)
_CONTACT = re.compile(r"\d{3}[\d -]{4}|https?://|www\.|\w@\w")
_IDENTITY = re.compile(
    r"\b(?:you are|you['’]re|act(?:ing)? as|your (?:name|role|job)|you (?:work|represent)|on behalf of"
    r"|eres|tu es|vous êtes|du bist|sie sind|você é|je bent|sei (?:un|il|la|l))\b|你是|あなたは",
    re.IGNORECASE,
)
_STATEMENT = re.compile(
    r"(?:^|[.!?] )(?:we|our|my|i|(?:the )?(?:[\w'’-]+ ){1,3}(?:is|are|has|costs?|takes|opens|closes|sells|ships))\b",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"\d|[$£€¥]|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day", re.IGNORECASE)
_LENGTH = re.compile(r"\d[\d -]*(?:(?:to|or) \d+ )?(?:word|sentence|line|paragraph|character|bullet)", re.IGNORECASE)
_SHORT_PROMPT = 30  # words; a shorter one is an instruction to be reworded, and only its firm sentences are rules
_REWORDED = 0.5  # of a rule's longer words must be in a new sentence, for that to be its new wording


@dataclass(frozen=True, slots=True)
class LostRule:
    """A rule that another prompt does not state in the same words."""

    rule: str
    new_wording: str | None  # None if nothing like it is left


def rules_of(template: Template) -> list[str]:
    """Its prohibitions and demands, and in a long or a system prompt also conditions, contacts and listed entries."""
    rules = []
    for source in (template.system, template.user):
        is_standing = source is template.system or len(source.split()) > _SHORT_PROMPT
        for line in lines_of(source):
            for sentence in sentences_in_line(line):
                is_loose = LIST_MARK.match(line) or _CONDITIONAL.search(sentence) or _CONTACT.search(sentence)
                is_rule = _FIRM.search(sentence) or (is_standing and is_loose)
                if is_rule and "{%" not in sentence and words_in(re.sub(r"\{\{.*?\}\}", "", sentence)):
                    rules.append(sentence)
    return list(dict.fromkeys(rules))


def is_firm(sentence: str) -> bool:
    """Whether it has a word that forbids or demands."""
    return bool(_FIRM.search(sentence))


def is_a_safeguard(text: str) -> bool:
    """Whether it forbids something or covers a special case. In doubt it does, since such a part is kept."""
    return bool(_FORBIDS.search(text) or _SPECIAL_CASE.search(text))


def states_a_fact(text: str) -> bool:
    """Whether it says who the assistant is, or gives hours, a price, an address or the like. In doubt it does."""
    is_a_statement = _STATEMENT.search(text) and not is_firm(text)
    has_a_figure = _FIGURE.search(_LENGTH.sub("", text))
    return bool(_IDENTITY.search(text) or _CONTACT.search(text) or is_a_statement or has_a_figure)


def shared_sentences(templates: Sequence[Template]) -> list[str]:
    """Those that all have, whole, in the order of the first."""
    shared = sentences_of(templates[0].text)
    for other in templates[1:]:
        known = set(map(_spelling, sentences_of(other.text)))
        shared = [sentence for sentence in shared if _spelling(sentence) in known]
    return list(dict.fromkeys(shared))


def lost_rules(original: Template, rewrite: Template) -> list[LostRule]:
    """Those that are dropped come before those that are reworded."""
    before = set(map(_spelling, sentences_of(original.text)))
    now = sentences_of(rewrite.text)
    kept = set(map(_spelling, now))
    new = [sentence for sentence in now if _spelling(sentence) not in before]
    lost = [LostRule(rule, _likest(rule, new)) for rule in rules_of(original) if _spelling(rule) not in kept]
    return sorted(lost, key=lambda rule: rule.new_wording is not None)


def _spelling(sentence: str) -> str:
    """The same whatever its case, spacing and punctuation, and with or without a “please”."""
    return _COURTESY.sub("", " ".join(words_in(sentence)))


def _likest(rule: str, sentences: Sequence[str]) -> str | None:
    def stems(text: str) -> set[str]:
        return {word[:5] for word in words_in(_FIRM.sub(" ", text)) if len(word) > 3}

    wanted = stems(rule)
    best = max(sentences, key=lambda sentence: len(wanted & stems(sentence)), default=None)
    return best if best and wanted and len(wanted & stems(best)) >= _REWORDED * len(wanted) else None
