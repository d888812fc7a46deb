"""Puts a pasted prompt's placeholders back where a search had their typed values."""

import re

from workbench.experiments.design.placeholders import value_for
from workbench.prompts.placeholder import placeholders
from workbench.studies.search.search import Search

_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])\s+|\n")
_NAME = re.compile(r"[A-Z]\w|\w\W+\w*[^\W\d]")  # unlike “30” or “short”, which a new sentence may have by chance


def without_values(search: Search, text: str) -> str:
    """A sentence that stayed gets all of them back. In a new one, only a value that cannot be there by chance."""
    if search.pasted is None:
        return text
    original = search.pasted.texts[0]
    values = {}
    for placeholder in placeholders(original):
        value = value_for(placeholder, search.plan)
        if value and placeholder.text not in (*search.placeholders.values(), *search.plan.as_text):
            values[placeholder.text] = value
    spellings = {}
    for spelling, value in values.items():
        if _NAME.search(value) and value not in original:
            spellings[value] = spelling
    for sentence in map(str.strip, _BETWEEN_SENTENCES.split(original)):
        filled = sentence
        for spelling, value in values.items():
            filled = filled.replace(spelling, value)
        if filled != sentence and sentence not in values:
            spellings[filled] = sentence
    if not spellings:
        return text
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{longest_first})(?!\w)", lambda found: spellings[found[0]], text)
