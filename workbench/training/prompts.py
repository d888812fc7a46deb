"""Prompts in known tones, put together from the model-written parts in text/."""

import json
import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

Toned = tuple[str, float]
_LEVELS = ((-2.0,), (-1.2, -0.7, -0.7), (0.0,), (0.4, 0.6, 0.75, 0.75), (1.2, 1.3, 1.8))
_LIMITS = (-2.4, 2.0)


def written(name: str) -> Any:
    return yaml.safe_load((Path(__file__).parent / "text" / f"{name}.yaml").read_text(encoding="utf-8"))


def public_tasks(data: Path) -> list[str]:
    """Everyday instructions (Wang et al., 2022) and maths problems (Cobbe et al., 2021) with no courtesy in them."""
    found = []
    for name, field, most in (
        ("self-instruct/user_oriented_instructions.jsonl", "instruction", 252),
        ("gsm8k/test.jsonl", "question", 120),
    ):
        found += [json.loads(line)[field] for line in (data / name).read_text(encoding="utf-8").splitlines()[:most]]
    return [
        text for text in found if len(text) < 260 and not re.search(r"please|thank|[cw]ould you|can you", text, re.I)
    ]


class Composer:
    def __init__(self, public: Sequence[str], shuffler: random.Random) -> None:
        self._public, self._random = public, shuffler
        self._tasks = {name: _parts(text) for name, text in written("tasks").items()}
        tones = written("tones")
        self._tones = {
            place: {tone: _parts(text) for tone, text in tones[place].items()}
            for place in ("frames", "before", "after")
        }
        self._thanks = _parts(tones["thanks"])
        self._names, self._adjectives, self._things = (
            tones[kind].split() for kind in ("names", "adjectives", "things")
        )

    def ladder(self) -> list[Toned]:
        """One task in five tones, from very impolite to very polite."""
        task, aside = self._task(), self._aside()
        return [self._toned(task, self._random.choice(level), aside) for level in _LEVELS]

    def topics(self) -> list[Toned]:
        """One wording with five topics, or with five things quoted."""
        pick = self._random.choice
        quoting = self._random.random() < 0.4
        frame = pick(self._tasks["quoting" if quoting else "about"])
        text, tone = self._toned(frame, pick(pick((*_LEVELS, _LEVELS[2], _LEVELS[3]))), self._aside(), shout=False)
        return [
            (text.replace("{}", self._phrase() if quoting else pick(self._tasks["topics"])), tone) for _ in range(5)
        ]

    def remarks(self) -> list[Toned]:
        """Five short texts with no task, or with only part of one, as there are while someone types."""
        made = []
        for _ in range(5):
            sentences = self._tones[self._random.choice(("before", "after"))]
            tone = self._random.choice([*sentences, 0, 0])
            made.append((self._filled(self._random.choice(sentences.get(tone) or self._tasks["asides"])), tone))
        return made

    def _task(self) -> str:
        pick, kind = self._random.choice, self._random.random()
        if kind < 0.2:
            return pick(self._tasks["about"]).replace("{}", pick(self._tasks["topics"]))
        return pick(
            self._tasks["commands"] if kind < 0.65 else self._tasks["questions"] if kind < 0.8 else self._public
        )

    def _aside(self) -> str:
        return " ".join(self._random.sample(self._tasks["asides"], self._random.choice((0, 0, 0, 1, 1, 2))))

    def _phrase(self) -> str:
        if self._random.random() < 0.5:
            return self._toned(
                self._random.choice(self._tasks["commands"]), self._random.choice((-2.0, -1.2, 0.75, 1.3)), ""
            )[0]
        return self.remarks()[0][0]

    def _toned(self, task: str, tone: float, aside: str, shout: bool = True) -> Toned:
        pick, chance = self._random.choice, self._random.random
        command, frames = task[-1] not in ".?", self._tones["frames"]
        text, total = task + "." * command, 0.0
        if command and tone in frames and (chance() < 0.65 or tone not in self._tones["before"]):
            frame = pick(frames[tone])
            text, total = (
                self._filled(frame).replace("{t}", task if frame.startswith("{t}") else task[0].lower() + task[1:]),
                tone,
            )
        parts = [text, aside] if chance() < 0.7 else [aside, text]
        places = self._random.sample(("before", "after"), 2)
        wanted = [] if total or not tone else [tone]
        if tone and chance() < 0.3:  # a second remark, mostly on the same side
            wanted.append(0.6 if tone <= -1.2 and chance() < 0.35 else tone)
        for place, aim in zip(places, wanted, strict=False):
            nearest = min(self._tones[place], key=lambda each: abs(each - aim))
            parts.insert(0 if place == "before" else len(parts), self._filled(pick(self._tones[place][nearest])))
            total = _together(total, nearest)
        text = pick((" ", " ", "\n")).join(filter(None, parts))
        if shout and tone < 0 and chance() < 0.12:
            plain = tone > -1 and chance() < 0.6  # shouting is impolite by itself
            return (
                (task.upper() + pick(("!", "!!!", ".", "")), -0.9)
                if plain
                else (text.upper(), max(_LIMITS[0], total - 0.4))
            )
        return text, total

    def _filled(self, text: str) -> str:
        pick = self._random.choice
        insult = pick((pick(self._names), f"{pick(self._adjectives)} {pick(self._names + self._things * 3)}"))
        return (
            text.replace("{insult}", insult)
            .replace("{name}", pick(self._names))
            .replace("{thanks}", pick(self._thanks))
        )


def _together(first: float, second: float) -> float:
    """Remarks on one side add up, less and less. A courtesy does next to nothing for an insult."""
    if first * second < 0:
        return min(first, second) + 0.1
    strong, weak = sorted((first, second), key=abs, reverse=True)
    return max(_LIMITS[0], min(_LIMITS[1], strong + 0.45 * weak))


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split("|")]
