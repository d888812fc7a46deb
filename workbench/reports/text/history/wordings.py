"""What tells a run's wordings apart, since two runs may use one name for different ones."""

from workbench.experiments.plan import Plan
from workbench.prompts.placeholder import as_sent
from workbench.prompts.sentences import sentences_of
from workbench.system.text.phrases import shorten

_LONGEST = 320  # characters


def wording_changes(plan: Plan) -> list[str]:
    baseline, *others = plan.asked_variants
    before = as_sent(baseline.template.text)
    said = []
    for variant in others:
        after = as_sent(variant.template.text)
        added = _only_in(after, before)
        dropped = _only_in(before, after)
        if added:
            said.append(f"{variant.name} says: {shorten(added, _LONGEST // len(others))}")
        if dropped and len(others) == 1:
            said.append(f"{baseline.name} says: {shorten(dropped, _LONGEST)}")
        elif dropped and not added:
            said.append(f"{variant.name} leaves out: {shorten(dropped, _LONGEST // len(others))}")
        if after != before and not added and not dropped:
            said.append(f"{variant.name} has the same sentences as {baseline.name}, arranged differently.")
    return said


def _only_in(text: str, other: str) -> str:
    """A sentence that has only moved, or gone into a list, is no difference."""
    shared = set(sentences_of(other))
    return " ".join(f"“{sentence}”" for sentence in sentences_of(text) if sentence not in shared)
