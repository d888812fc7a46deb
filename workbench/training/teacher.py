"""A larger encoder, fitted on the corpora's training part, whose scores the shipped one learns from."""

import json
import random
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch

from workbench.training.corpus import Rated
from workbench.training.network import SEED, Network, batches, fit

ENCODER = "FacebookAI/roberta-base"
_RATES = {0: 0, 0.12: 3e-5, 2: 0}
_BATCH, _FROZEN_LAYERS = 16, 3


def development_accuracy(predict: Callable[[list[str]], list[float]], corpus: Sequence[Rated]) -> float:
    known = [each for each in corpus if each.part == "development" and each.polite is not None]
    scores = predict([each.text for each in known])
    return sum((score > 0) == each.polite for score, each in zip(scores, known, strict=True)) / len(known)


def fitted_teacher(corpora: Mapping[str, Sequence[Rated]], work: Path) -> Network:
    teacher = Network(ENCODER)
    for part in (teacher.encoder.embeddings, *teacher.encoder.encoder.layer[:_FROZEN_LAYERS]):
        part.requires_grad_(False)
    requests = [each for corpus in corpora.values() for each in corpus if each.part == "training"]

    def loss(batch: list[int]) -> Any:
        wanted = torch.tensor([requests[index].score for index in batch])
        return torch.nn.functional.mse_loss(teacher.scores([requests[index].text for index in batch]), wanted)

    def losses(shuffler: random.Random) -> list[Callable[[], Any]]:
        return [partial(loss, batch) for batch in batches([each.text for each in requests], _BATCH, shuffler)]

    for epoch in fit(teacher, losses, _RATES, work / "teacher.pt"):
        accuracies = {name: round(development_accuracy(teacher.predict, corpus), 3) for name, corpus in corpora.items()}
        print(f"Teacher after epoch {epoch}, development accuracy: {accuracies}", flush=True)
    return teacher


def taught(corpora: Mapping[str, Sequence[Rated]], work: Path) -> dict[str, float]:
    """The teacher's scores for the training requests, for their single sentences, and for new pairs of those."""
    kept = work / "taught.json"
    if not kept.exists():
        shuffler, texts = random.Random(SEED), []
        for corpus in corpora.values():
            requests = [each.text for each in corpus if each.part == "training"]
            split = [parts for text in requests if len(parts := re.split(r"(?<=[.!?])\s+", text, maxsplit=1)) == 2]
            texts += requests + [shuffler.choice(parts) for parts in shuffler.sample(split, len(split) // 2)]
            texts += [f"{first} {shuffler.choice(split)[1]}" for first, _ in split * 2]
        scores = fitted_teacher(corpora, work).predict(texts)
        kept.write_text(json.dumps(dict(zip(texts, scores, strict=True))), encoding="utf-8")
    return dict(json.loads(kept.read_text(encoding="utf-8")))
