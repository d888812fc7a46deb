"""A larger encoder, fitted on the corpora's requests, whose scores the shipped ones learn from."""

import json
import random
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch

from training.corpus import Rated
from training.network import SEED, Network, batches, fit

ENCODER = "FacebookAI/roberta-base"
_RATES = {0: 0, 0.12: 3e-5, 2: 0}
_BATCH = 16
_FROZEN_LAYERS = 3


def taught(corpora: Mapping[str, Sequence[Rated]], work: Path) -> dict[str, float]:
    """The teacher's scores for these requests, for their single sentences, and for new pairs of those."""
    kept = work / "taught.json"
    if not kept.exists():
        texts = [text for corpus in corpora.values() for text in _recombined([each.text for each in corpus])]
        teacher = _fitted([each for corpus in corpora.values() for each in corpus], work)
        kept.write_text(json.dumps(dict(zip(texts, teacher.predict(texts), strict=True))), encoding="utf-8")
    return dict(json.loads(kept.read_text(encoding="utf-8")))


def _fitted(requests: Sequence[Rated], work: Path) -> Network:
    teacher = Network(ENCODER, dropout=0.1)
    for part in (teacher.encoder.embeddings, *teacher.encoder.encoder.layer[:_FROZEN_LAYERS]):
        part.requires_grad_(False)

    def loss(batch: list[int]) -> Any:
        wanted = torch.tensor([requests[index].score for index in batch])
        return torch.nn.functional.mse_loss(teacher.scores([requests[index].text for index in batch]), wanted)

    def losses(shuffler: random.Random) -> list[Callable[[], Any]]:
        lengths = teacher.lengths([each.text for each in requests])
        return [partial(loss, batch) for batch in batches(lengths, _BATCH, shuffler)]

    for epoch in fit(teacher, losses, _RATES, work / "teacher.pt"):
        print(f"The teacher has had {epoch} epochs.", flush=True)
    return teacher


def _recombined(requests: list[str]) -> list[str]:
    shuffler = random.Random(SEED)
    split = [re.split(r"(?<=[.!?])\s+", text, maxsplit=1) for text in requests]
    pairs = [parts for parts in split if len(parts) == 2]
    singles = [shuffler.choice(parts) for parts in shuffler.sample(pairs, len(pairs) // 2)]
    return requests + singles + [f"{first} {shuffler.choice(pairs)[1]}" for first, _ in pairs * 2]
