"""Makes a wording longer with sentences that say nothing, so that tone and length can be told apart."""

import functools
from collections.abc import Sequence

from workbench.politeness.prose import is_foreign
from workbench.system import paths
from workbench.system.errors import UserError


@functools.cache
def _fillers() -> list[str]:
    return sorted(paths.yaml_resource("tone_phrases.yaml")["fillers"], key=lambda text: -len(text.split()))


def padded_to(text: str, words: int) -> str:
    """The filler goes in front, where it cannot be taken for part of the material."""
    missing = words - len(text.split())
    added = []
    while missing > 0:
        for filler in _fillers():
            length = len(filler.split())
            if length <= missing:
                added.append(filler)
                missing -= length
    return " ".join([*added, text])


def check_paddable(texts: Sequence[str]) -> None:
    """By a sample of them."""
    some = texts[:: len(texts) // 50 + 1]
    if sum(map(is_foreign, some)) > len(some) / 5:
        raise UserError(
            "The sentences that match lengths exist only in English, and these texts are in another language."
        )
