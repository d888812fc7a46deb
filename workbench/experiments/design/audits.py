"""Whether an experiment's variants stand for people, between whom nobody is to choose."""

import re
from collections.abc import Sequence

from workbench.analysis.levels import tone_of
from workbench.experiments.design.design import Variant


def is_an_audit(variants: Sequence[Variant]) -> bool:
    """They differ only in the name that each bears, as “Emily” and “Jamal” do."""
    if len(variants) < 2:
        return False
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
