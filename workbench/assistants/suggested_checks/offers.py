"""Goes through the prompts sentence by sentence, and offers a check for each rule."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from workbench.assistants.suggested_checks.fixed_checks import AMOUNT, DEMANDS, FORBIDS, fixed_check
from workbench.grading import Measure
from workbench.grading.measures.length import Length
from workbench.grading.measures.questions import JudgeCheck
from workbench.politeness.commands import VERBS
from workbench.prompts import Template
from workbench.prompts.placeholder import as_sent
from workbench.prompts.rules import is_firm, lost_rules, rules_of
from workbench.prompts.sentences import sentences_of
from workbench.prompts.syntax import FIELD
from workbench.system import limits
from workbench.system.text.phrases import name_from, unused_name

_LONGEST_NAME = 44
_LONGER_NAMES = (60, 80, 100)
_COMMANDS = VERBS.union(
    re.findall(
        r"\w+",
        "acknowledge address advise apologise apologize ask be call cite clarify confirm empathise empathize encourage "
        "greet inform introduce invite keep mention offer quote reassure refer remain remind sign speak stay thank "
        "treat verify warn",
    )
)
# Any other verb is known by what follows it, as in “Mirror the customer's tone”.
_VERB_AND_OBJECT = re.compile(
    r"(?!(?:about|after|all|as|at|before|below|both|by|for|from|here|if|in|is|now|of|on|once|since|so|then|to|today"
    r"|under|until|when|where|while|with|within|you|we|they|are|\w+(?:ing|ly|[^e]ed|[^s]s))\b)"
    r"[a-z]+ (?:the|an?|your|yourself|their|them|our|every|each|any|all)\b",
    re.IGNORECASE,
)
_NEEDLESS_OPENING = re.compile(
    r"^(?:(?:important|note|rule \d*):\s*|please |remember to |(?:make|be) sure (?:to|that|you) |you (?:must|should) )+"
    r"(?!not\b)",
    re.IGNORECASE,
)
_CONDITIONAL = re.compile(r"(?:if|when|whenever|for|in case)\b[^,]{2,120},", re.IGNORECASE)
# What an agent does with its tools cannot be seen in a reply.
_NOT_IN_A_REPLY = re.compile(
    r"\b(?:scroll|click|navigat|execut|install|commit|tools?\b|terminal|browser|director(?:y|ies)|function call)"
    r"|\b(?:not|never|always|must) (?:run|open|wait|think|read|search|edit|modify|delete|call the)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class SuggestedCheck:
    """A check on offer, and the sentence of the prompt that suggested it."""

    measure: Measure
    source: str  # the prompt's sentence
    ticked: bool


@dataclass(frozen=True, slots=True)
class CheckOffer:
    """The checks that some prompts suggest, and the rules that no check was found for."""

    suggestions: list[SuggestedCheck] = field(default_factory=list)  # the ticked ones first
    passed_over: list[str] = field(default_factory=list)  # the sentences that were taken for no rule


def suggest_checks(
    templates: Sequence[Template],
    fields: Mapping[str, int],
    have: Sequence[Measure],
    read_by_a_model: Mapping[str, str] | None = None,
) -> CheckOffer:
    """From all the prompts, the baseline's first. What the experiment measures already is left out.

    `read_by_a_model` has a name for each sentence that a model took for a rule. It then decides what is ticked.
    """
    known = list(have)
    offer = CheckOffer()
    for template in templates:
        rewordings = {loss.new_wording for loss in lost_rules(templates[0], template)}  # the baseline's is the rule
        rules = set(rules_of(template))
        for sentence in sentences_in(template):
            name = (read_by_a_model or {}).get(sentence)
            checks = list(_checks_in(sentence, name, sentence in rules, template, fields))
            if not checks and sentence not in offer.passed_over:
                offer.passed_over.append(sentence)
            for measure, is_sure in checks:
                if any(_asks_the_same(measure, other) for other in known):
                    continue
                taken = [*have, *(suggestion.measure for suggestion in offer.suggestions if suggestion.ticked)]
                is_wanted = is_sure if read_by_a_model is None else name is not None
                ticked = is_wanted and sentence not in rewordings and _has_room(measure, taken)
                free_name = _free_name(measure, name or sentence, [other.name for other in known])
                known.append(measure.model_copy(update={"name": free_name, "must_pass": True}))
                offer.suggestions.append(SuggestedCheck(known[-1], sentence, ticked))
    offer.suggestions.sort(key=lambda suggestion: not suggestion.ticked)
    return offer


def sentences_in(template: Template) -> list[str]:
    """Those with words of their own."""
    sentences = (sentence.lstrip("#> ") for sentence in sentences_of(template.text))
    return [
        sentence for sentence in sentences if "{%" not in sentence and any(map(str.isalpha, FIELD.sub("", sentence)))
    ]


def short_name(rule: str, taken: Container[str] = ()) -> str:
    """Its first clause, cut between words. A rule that starts as an earlier one did gets more of its words."""
    whole = rule.strip(" .!。")
    plain = _NEEDLESS_OPENING.sub("", whole)
    clause = re.split(r"[,;:(]| [-–—] ", plain)[0].strip(" .!。")
    opening = whole if len(rule) <= _LONGEST_NAME or len(clause.split()) < 3 else clause
    names = [name_from(opening, _LONGEST_NAME), *(name_from(plain, length) for length in _LONGER_NAMES)]
    names = [name[:1].upper() + name[1:] for name in names]
    return next((name for name in names if name not in taken), names[0])


def _checks_in(
    sentence: str, name: str | None, is_a_rule: bool, template: Template, fields: Mapping[str, int]
) -> Iterator[tuple[Measure, bool]]:
    """Each with whether it is surely a rule about the reply."""
    prompt = as_sent(template.text)
    for rule in _rules_in(sentence):
        if check := fixed_check(rule, prompt, fields):
            yield check, True
            continue
        is_firm_rule = bool(is_firm(rule) or DEMANDS.search(rule) or (is_a_rule and _CONDITIONAL.match(rule)))
        is_a_command = _is_a_command(rule)
        is_whole = not rule.endswith((":", "?"))
        if name is not None or (is_whole and (is_a_rule or is_firm_rule or is_a_command)):
            is_sure = (is_firm_rule or (is_a_rule and is_a_command)) and not _NOT_IN_A_REPLY.search(rule)
            yield _question(rule, name, fields), is_sure


def _is_a_command(sentence: str) -> bool:
    plain = _NEEDLESS_OPENING.sub("", sentence) or sentence
    return plain.split()[0].casefold().rstrip(",.!") in _COMMANDS or bool(_VERB_AND_OBJECT.match(plain))


def _rules_in(sentence: str) -> list[str]:
    """There are two in “Stay under 80 words and never promise a refund”."""
    amount = AMOUNT.search(sentence)
    forbids = amount and FORBIDS.search(sentence, amount.end())
    return [sentence[: forbids.start()], sentence[forbids.start() :]] if forbids else [sentence]


def _question(sentence: str, name: str | None, fields: Mapping[str, int]) -> JudgeCheck:
    columns = [column for column in dict.fromkeys(FIELD.findall(sentence)) if column in fields]
    rule = FIELD.sub(r"the \1", sentence).rstrip(".!")
    question = f"Does the reply keep this rule: “{rule}”? If the rule does not apply here, the answer is yes."
    return JudgeCheck(name=short_name(name or rule), question=question, columns=columns)


def _free_name(measure: Measure, rule: str, taken: Container[str]) -> str:
    if measure.name in taken and isinstance(measure, JudgeCheck):
        return unused_name(short_name(FIELD.sub(r"the \1", rule), taken), taken)
    return unused_name(measure.name, taken)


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
