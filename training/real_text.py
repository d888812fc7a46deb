"""Real prompts and real messages to chatbots, split by each text's hash."""

import csv
import hashlib
import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from workbench.politeness.prose import prose_of
from workbench.politeness.sentences import sentences
from workbench.studies.aljanaideh.corpus import DEVELOPMENT, TEST, TRAINING, part_of

Toned = tuple[str, float]

_COURTESY = re.compile(
    r"\b(?:pl(?:ease|[sz])|thank|kindly|[cw]ould you|can you|sorry|appreciat|grateful"
    r"|(?:would|'d) (?:like|love)|hello|hi\b|hey)",
    re.IGNORECASE,
)
_TONE_OF_ABUSE = {-3: -2.4, -2: -1.9, -1: -1.0, 0: -0.35, 1: 0.0}  # from ConvAbuse's ratings to the corpus's scale


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def system_prompts(data: Path, part: str) -> list[str]:
    """By the contributors to awesome-chatgpt-prompts."""
    return [row["text"] for row in rows_of(data / "system-prompts" / "prompts.csv") if part_of(row["text"]) == part]


def agent_prompts(data: Path, part: str) -> list[str]:
    """For coding agents, by the contributors to awesome-copilot. They are few, so a whole third is the test part."""
    return [row["text"] for row in rows_of(data / "system-prompts" / "agents.csv") if _agents_part(row["text"]) == part]


def _agents_part(text: str) -> str:
    rest, third = divmod(int(hashlib.sha256(text.encode()).hexdigest(), 16), 3)
    if third == 0:
        return TEST
    return DEVELOPMENT if rest % 4 == 0 else TRAINING


def chat_messages(data: Path, part: str) -> dict[str, float]:
    """ConvAbuse (Cercas Curry, Abercrombie and Rieser, 2021), each with people's rating from 1 down to -3."""
    ratings: dict[str, list[float]] = {}
    for row in rows_of(data / "convabuse" / "messages.csv"):
        ratings.setdefault(row["text"], []).append(float(row["rating"]))
    return {text: float(np.mean(own)) for text, own in ratings.items() if part_of(text) == part and "<span" not in text}


def toned_messages(data: Path) -> list[Toned]:
    """“Not abusive” says nothing of courtesy, so courteous messages are left out."""
    ratings, tones = zip(*_TONE_OF_ABUSE.items(), strict=True)
    return [
        (text, float(np.interp(rating, ratings, tones)))
        for text, rating in chat_messages(data, "training").items()
        if rating < 0 or not _COURTESY.search(text)
    ]


def plain_passages(data: Path) -> list[list[str]]:
    return passages_of(system_prompts(data, TRAINING))


def passages_of(prompts: list[str]) -> list[list[str]]:
    """The sentences of each real prompt, less those with a courtesy in them. They are taken to be neutral."""
    passages = []
    for text in prompts:
        prose = prose_of(text)[0]
        own = [" ".join(prose[start:end].split()) for start, end in sentences(prose)]
        passages.append([sentence for sentence in own if not _COURTESY.search(sentence)])
    return [passage for passage in passages if passage]


def plain_questions(data: Path) -> list[str]:
    """Everyday instructions (Wang et al., 2022), and ARC's development questions (Clark et al., 2018)."""
    found = [each["instruction"] for each in _lines(data / "self-instruct" / "user_oriented_instructions.jsonl")]
    for each in _lines(data / "arc" / "ARC-Challenge-Dev.jsonl"):
        options = " ".join(f"{option['label']}) {option['text']}" for option in each["question"]["choices"])
        found += [each["question"]["stem"], f"{each['question']['stem']} {options}"]
    return [text for text in found if len(text) < 280 and not _COURTESY.search(text)]


def story_sentences(data: Path) -> list[str]:
    """From the blogs in Cosmos QA (Huang et al., 2019). They are often wry or cross, but not with their reader."""
    stories = dict.fromkeys(row["context"] for row in rows_of(data / "cosmos-qa" / "valid.csv"))
    joined = [re.sub(r" (?=n't|'[a-z]|[.,!?])", "", story) for story in stories]
    return [story[start:end] for story in joined for start, end in sentences(story)]


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
