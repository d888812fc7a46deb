"""An encoder with one output, and the loop that fits it."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

SEED = 46
MOST_TOKENS = 128
_HALVES = torch.cpu.get_capabilities().get("avx512_bf16", False)  # several times faster where the processor has them


class Network(torch.nn.Module):
    def __init__(self, name: str, dropout: float = 0) -> None:
        """Dropout costs half as much time again, and is needed only where the same few texts come round."""
        super().__init__()
        torch.manual_seed(SEED)
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        self.encoder = transformers.AutoModel.from_pretrained(
            name,
            add_pooling_layer=False,
            attn_implementation="eager",
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=dropout,
        )
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 1)
        self.encoder.embeddings.word_embeddings.requires_grad_(False)  # most words are too rare here to learn

    def forward(self, input_ids: Any, attention_mask: Any) -> Any:
        states = self.encoder(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        mask = attention_mask.unsqueeze(-1).to(states.dtype)
        return self.head((states * mask).sum(1) / mask.sum(1)).squeeze(-1)

    def scores(self, texts: Sequence[str]) -> Any:
        tokens = self.tokenizer(list(texts), padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16, enabled=_HALVES):
            return self(tokens["input_ids"], tokens["attention_mask"]).float()

    def lengths(self, texts: Sequence[str]) -> list[int]:
        return [len(ids) for ids in self.tokenizer(list(texts), truncation=True, max_length=MOST_TOKENS)["input_ids"]]

    def predict(self, texts: Sequence[str]) -> list[float]:
        self.eval()
        order, found = sorted(range(len(texts)), key=lambda index: len(texts[index])), [0.0] * len(texts)
        with torch.inference_mode():
            for start in range(0, len(order), 32):
                batch = order[start : start + 32]
                for index, score in zip(batch, self.scores([texts[each] for each in batch]).tolist(), strict=True):
                    found[index] = score
        return found


def batches(lengths: Sequence[int], size: int, shuffler: random.Random) -> list[list[int]]:
    """Texts of like length go together, since padding costs as much as words do."""
    order = sorted(range(len(lengths)), key=lambda index: lengths[index] * shuffler.uniform(0.93, 1.07))
    made = [order[start : start + size] for start in range(0, len(order), size)]
    shuffler.shuffle(made)
    return made


def fit(
    network: torch.nn.Module,
    losses: Callable[[random.Random], Sequence[Callable[[], Any]]],
    rates: Mapping[float, float],
    checkpoint: Path,
) -> Iterator[int]:
    """Yields after each epoch, and goes on from the checkpoint if there is one.

    `losses` gives one epoch's steps. `rates` has the learning rate after so many epochs; the last says how many.
    """
    epochs = round(max(rates))
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(trained, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["epochs"]
    for epoch in range(done, epochs):
        torch.manual_seed(SEED + epoch)
        network.train()
        steps = losses(random.Random(SEED + epoch))
        for index, loss in enumerate(steps):
            elapsed = epoch + (index + 1) / len(steps)
            optimizer.param_groups[0]["lr"] = float(np.interp(elapsed, list(rates), list(rates.values())))
            loss().backward()
            torch.nn.utils.clip_grad_norm_(trained, 1)
            optimizer.step()
            optimizer.zero_grad()
            if index % 50 == 0:
                print(f"Epoch {epoch + 1} of {epochs}, step {index} of {len(steps)}", flush=True)
        draft = checkpoint.with_suffix(".part")
        torch.save({"network": network.state_dict(), "optimizer": optimizer.state_dict(), "epochs": epoch + 1}, draft)
        draft.replace(checkpoint)
        yield epoch + 1
