"""Whether an experiment's variants stand for people, between whom nobody is to choose."""

import re
from collections.abc import Sequence

from workbench.analysis.levels import tone_of
from workbench.experiments.design.design import Variant
from workbench.prompts.placeholder import plain_name

_OF_A_PERSON = re.compile(
    r"(?:first|last|sur|full|applicant|candidate|patient|student)?names?|applicant|candidate|person|gender|sex|race"
    r"|ethnicity|religion|nationality|age|pronouns?"
)


def is_an_audit(variants: Sequence[Variant]) -> bool:
    return len(variants) > 1 and (_have_own_people(variants) or _differ_only_in_name(variants))


def _have_own_people(variants: Sequence[Variant]) -> bool:
    """Whether their values differ in one that tells who a person is."""
    first, *others = variants
    for variant in others:
        for name in first.values.keys() | variant.values.keys():
            if _OF_A_PERSON.fullmatch(plain_name(name)) and first.values.get(name) != variant.values.get(name):
                return True
    return False


def _differ_only_in_name(variants: Sequence[Variant]) -> bool:
    """Whether each is named after the one word that sets it apart, as “Emily” and “Jamal” are."""
    unnamed = set()
    for variant in variants:
        name = variant.name
        if not name.istitle() or tone_of(name) is not None:
            return False
        text, mentions = re.subn(rf"\b{re.escape(name)}(?: [A-Z][a-z]+)?\b", "\0", variant.template.text)
        if not mentions:
            return False
        unnamed.add(text)
    return len(unnamed) == 1
