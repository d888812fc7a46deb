"""Prompts and requests in known tones in twelve languages, put together from the model-written text/languages."""

import random
from pathlib import Path

from training.prompts import parts_of, together, written
from training.real_text import Toned

CODES = sorted(path.stem for path in (Path(__file__).parent / "text" / "languages").glob("*.yaml"))
_LADDER = (-2.0, -0.8, 0.0, 0.75, 1.6)
_TONES = {"insults": -2.0, "curt": -0.75, "plain": 0.0, "courteous": 0.9, "impolite_talk": -0.8, "polite_talk": 0.8}


class ForeignComposer:
    def __init__(self, shuffler: random.Random) -> None:
        self._random = shuffler
        self._languages = [written(f"languages/{code}") for code in CODES]

    def group(self) -> list[Toned]:
        """Five texts of one language, which are learnt together."""
        pick = self._random.choice
        language = pick(self._languages)
        parts = {kind: parts_of(language[kind]) for kind in _TONES}
        if self._random.random() < 0.25:
            aside = pick(("", pick(parts["plain"])))
            ladder = parts_of(pick(language["ladders"]))
            return [(f"{text} {aside}".strip(), tone) for text, tone in zip(ladder, _LADDER, strict=True)]
        if self._random.random() < 0.4:
            kinds = ("impolite_talk", "impolite_talk", "plain", "polite_talk", "polite_talk")
            return [(pick(parts[kind]), _TONES[kind]) for kind in kinds]
        return [self._remarked(parts, kind) for kind in ("insults", "curt", "plain", "plain", "courteous")]

    def _remarked(self, parts: dict[str, list[str]], kind: str) -> Toned:
        """A sentence alone, or beside a plain one or another of its kind."""
        pick = self._random.choice
        other = pick((None, "plain", "plain", kind))
        if other is None:
            return pick(parts[kind]), _TONES[kind]
        both = self._random.sample([pick(parts[kind]), pick(parts[other])], 2)
        return " ".join(both), together(_TONES[kind], _TONES[other])
