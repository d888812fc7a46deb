"""English prompts in known tones, put together from the model-written parts in text/ and from real, plain sentences."""

import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from training.real_text import Toned
from workbench.politeness.commands import VERBS

_LEVELS = ((-2.0,), (-0.85, -0.85, -0.6), (0.0,), (0.4, 0.6, 0.75, 0.75, 0.75), (1.2, 1.4, 1.4, 1.8))
_RUDEST = -2.4
_POLITEST = 2.0
_CURTEST = -1.05  # curt remarks do not add up to an insult
_SLOTS = {
    "name": "names",
    "adjective": "adjectives",
    "thing": "things",
    "servant": "servants",
    "clever": "clevernesses",
    "rubbish": "rubbish",
}
_LONGEST_COMMAND = 140


def written(name: str) -> Any:
    return yaml.safe_load((Path(__file__).parent / "text" / f"{name}.yaml").read_text(encoding="utf-8"))


def parts_of(text: str) -> list[str]:
    return [part.strip() for part in text.split("|")]


def together(first: float, second: float) -> float:
    """Remarks on one side add up, less and less. A courtesy does next to nothing for an insult."""
    if first * second < 0:
        return min(first, second) + 0.1
    strong, weak = sorted((first, second), key=abs, reverse=True)
    return max(_CURTEST if strong > _CURTEST else _RUDEST, min(_POLITEST, strong + 0.45 * weak))


class Composer:
    def __init__(self, passages: Sequence[Sequence[str]], questions: Sequence[str], shuffler: random.Random) -> None:
        self._passages = passages
        self._questions = questions
        self._random = shuffler
        self._tasks = {name: parts_of(text) for name, text in written("tasks").items()}
        self._real_commands = [each[:-1] for passage in passages for each in passage if _is_command(each)]
        tones = written("tones")
        self._tones = {
            place: {tone: parts_of(text) for tone, text in tones[place].items()}
            for place in ("frames", "before", "after")
        }
        self._thanks = parts_of(tones["thanks"])
        self._words = {slot: tones[kind].split() for slot, kind in _SLOTS.items()}

    def group(self) -> list[Toned]:
        """Five texts, which are learnt together."""
        kinds = {self._ladder: 10, self._topics: 2, self._remarks: 5, self._plain: 4}
        return self._random.choices(list(kinds), list(kinds.values()))[0]()

    def _ladder(self) -> list[Toned]:
        """One task in five tones, from very impolite to very polite."""
        task = self._task()
        aside = self._aside()
        return [self._toned(task, self._random.choice(level), aside) for level in _LEVELS]

    def _topics(self) -> list[Toned]:
        """One wording with five topics."""
        pick = self._random.choice
        text, tone = self._toned(pick(self._tasks["about"]), pick(pick((*_LEVELS, *_LEVELS[2:4]))), self._aside())
        return [(text.replace("{}", pick(self._tasks["topics"])), tone) for _ in range(5)]

    def _remarks(self) -> list[Toned]:
        """Sentences with no task, as a long prompt has them."""
        made = []
        for _ in range(5):
            remarks = self._tones[self._random.choice(("before", "after"))]
            tone = self._random.choice([*remarks, -2.0, -2.0, -0.85])
            made.append((self._filled(self._random.choice(remarks[tone])), tone))
        return made

    def _plain(self) -> list[Toned]:
        """Sentences that have harsh or warm words in them, but no tone toward the model."""
        return [(self._written_aside(), 0.0) for _ in range(5)]

    def _task(self) -> str:
        pick = self._random.choice
        about = pick(self._tasks["about"]).replace("{}", pick(self._tasks["topics"]))
        kinds = ([about], self._tasks["commands"], self._real_commands, self._tasks["questions"], self._questions)
        return pick(self._random.choices(kinds, (2, 8, 5, 2, 3))[0])

    def _written_aside(self) -> str:
        pick = self._random.choice
        kind = pick(("asides", "rules", "rules", "personas", "manners", "reports"))
        return pick(self._tasks[kind]).replace("{character}", pick(self._tasks["characters"]))

    def _aside(self) -> str:
        passage = self._random.choice(self._passages)
        start = self._random.randrange(len(passage))
        kinds = (
            "",
            self._written_aside(),
            f"{self._written_aside()} {self._written_aside()}",
            " ".join(" ".join(passage[start : start + 3]).split()[:40]),
            self._random.choice(self._questions),
        )
        return self._random.choices(kinds, (8, 2, 2, 3, 5))[0]

    def _toned(self, task: str, tone: float, aside: str) -> Toned:
        pick = self._random.choice
        chance = self._random.random
        is_command = task[-1] not in ".?"
        text = f"{task}." if is_command else task
        total = 0.0
        if is_command and tone in self._tones["frames"] and (chance() < 0.7 or tone not in self._tones["before"]):
            text = self._framed(task, tone)
            total = tone
        parts = [text, aside] if chance() < 0.75 else [aside, text]
        wanted = [tone] if tone and not total else []
        if tone and chance() < 0.25:  # a second remark, mostly on the same side
            wanted.append(0.6 if tone < -0.8 and chance() < 0.35 else tone)
        for place, aim in zip(self._random.sample(("before", "after"), 2), wanted, strict=False):
            nearest = min(self._tones[place], key=lambda each: abs(each - aim))
            parts.insert(0 if place == "before" else len(parts), self._filled(pick(self._tones[place][nearest])))
            total = together(total, nearest)
        text = " ".join(filter(None, parts))
        if tone <= 0 and "{}" not in text and chance() < 0.08:
            return self._shouted(text, total)
        return text, total

    def _framed(self, task: str, tone: float) -> str:
        frame = self._filled(self._random.choice(self._tones["frames"][tone]))
        text = frame.replace("{t}", task if frame.startswith("{t}") else task[0].lower() + task[1:])
        return text[:-1] + ":" if text.endswith(".") and self._random.random() < 0.15 else text

    def _shouted(self, text: str, tone: float) -> Toned:
        """Capitals alone are emphasis. With an exclamation mark they are impolite."""
        if self._random.random() < 0.5:
            return text.upper(), tone - 0.1
        return text.upper().rstrip(".") + self._random.choice(("!", "!!!")), together(tone, -0.75)

    def _filled(self, text: str) -> str:
        pick = self._random.choice
        text = text.replace("{insult}", pick(("{name}", "{adjective} {name}", "{adjective} {thing}")))
        text = text.replace("{thanks}", pick(self._thanks))
        return re.sub(rf"\{{({'|'.join(_SLOTS)})\}}", lambda slot: pick(self._words[slot[1]]), text)


def _is_command(sentence: str) -> bool:
    return sentence.split()[0].lower() in VERBS and sentence.endswith(".") and len(sentence) < _LONGEST_COMMAND
