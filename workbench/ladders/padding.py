"""Makes a wording longer with sentences that say nothing, so that tone and length can be told apart."""

import functools

from workbench.system import paths


@functools.cache
def _fillers() -> list[str]:
    return sorted(paths.yaml_resource("tone_phrases.yaml")["fillers"], key=lambda text: -len(text.split()))


def padded_to(text: str, words: int) -> str:
    """The filler goes in front, where it cannot be taken for part of the material."""
    missing, added = words - len(text.split()), []
    while missing > 0:
        for filler in _fillers():
            if (length := len(filler.split())) <= missing:
                added.append(filler)
                missing -= length
    return " ".join([*added, text])
