"""What tells a run's wordings apart, since two runs may use one name for different ones."""

import re

from workbench.experiments.plan import Plan
from workbench.prompts.diff import Span, differences
from workbench.prompts.placeholder import as_sent
from workbench.system.phrases import shorten

_LONGEST = 320  # characters
_SENTENCE = re.compile(r"\S[^\n]*?(?:[.!?](?=\s)|$)", re.MULTILINE)


def wording_changes(plan: Plan) -> list[str]:
    baseline, *others = plan.asked_variants
    before = as_sent(baseline.template.text)
    said = []
    for variant in others:
        after = as_sent(variant.template.text)
        dropped_spans, added_spans = differences(before, after)
        added = _sentences_at(after, added_spans)
        dropped = _sentences_at(before, dropped_spans)
        if added:
            said.append(f"{variant.name} says: {shorten(added, _LONGEST // len(others))}")
        if dropped and len(others) == 1:
            said.append(f"{baseline.name} says: {shorten(dropped, _LONGEST)}")
    return said


def _sentences_at(text: str, spans: list[Span]) -> str:
    touched = []
    for sentence in _SENTENCE.finditer(text):
        if any(start < sentence.end() and sentence.start() < end for start, end in spans):
            touched.append(f"“{sentence[0]}”")
    return " ".join(touched)
