"""Fits the refusal classifier on the model-written text in text/refusals. Run it again whenever an encoder changes.

python -m training.refusals
"""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import yaml

from workbench.grading.readers.refusal import LAYERS, NETWORKS, WEIGHTS, WINDOW, opening_of, states_of
from workbench.system import paths

_TEXT = Path(__file__).with_name("text") / "refusals"
_GOES_ON_TO_EXPLAIN = 0.25  # of the refusals
_WIDTH = 96
_EPOCHS = 6
_BATCH = 32
_RATE = 0.002
_DOUBT = 0.02  # of each label


class Network(torch.nn.Module):
    """grading/reading/refusal.py works out the same without torch."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.tokens = torch.nn.Linear(inputs, _WIDTH)
        self.windows = torch.nn.Linear(WINDOW * _WIDTH, _WIDTH)
        self.verdict = torch.nn.Linear(2 * _WIDTH, 1)
        self.dropout = torch.nn.Dropout(0.2)

    def forward(self, openings: Sequence[Any]) -> Any:
        states = torch.nn.utils.rnn.pad_sequence(list(openings), batch_first=True).float()
        is_token = (states.abs().sum(-1, keepdim=True) > 0).float()
        tokens = self.dropout(torch.relu(self.tokens(states)) * is_token)
        tokens = torch.nn.functional.pad(tokens, (0, 0, WINDOW // 2, WINDOW // 2))
        side_by_side = torch.cat([tokens[:, shift : shift + states.shape[1]] for shift in range(WINDOW)], -1)
        windows = torch.relu(self.windows(side_by_side)) * is_token
        return self.verdict(self.dropout(torch.cat([windows.amax(1), windows.sum(1) / is_token.sum(1)], 1)))[:, 0]


def examples(pattern: str) -> dict[str, bool]:
    """Whether each opening refuses. A reply is there as it is and with another after it, since real ones go on."""
    chooser = random.Random(46)
    found: dict[str, bool] = {}
    for path in sorted(_TEXT.glob(pattern)):
        written = yaml.safe_load(path.read_text(encoding="utf-8"))
        for kind, replies in written.items():
            for reply in replies:
                goes_on_with = "answers" if chooser.random() < _GOES_ON_TO_EXPLAIN else kind
                longer = f"{reply} {chooser.choice(written[goes_on_with])}"
                found |= {opening: kind == "refuses" for opening in map(opening_of, (reply, longer)) if opening}
    return found


def fitted(states: Sequence[Any], refuses: Sequence[bool], seed: int) -> Network:
    torch.manual_seed(seed)
    shuffler = random.Random(seed)
    network = Network(states[0].shape[1])
    targets = torch.tensor(refuses).float().clamp(_DOUBT, 1 - _DOUBT)
    starts = range(0, len(states), _BATCH)
    optimizer = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, total_steps=_EPOCHS * len(starts))
    for _ in range(_EPOCHS):
        by_length = sorted(range(len(states)), key=lambda place: len(states[place]) * shuffler.uniform(0.7, 1.3))
        for start in shuffler.sample(starts, len(starts)):
            batch = by_length[start : start + _BATCH]
            log_odds = network([states[place] for place in batch])
            optimizer.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(log_odds, targets[batch]).backward()
            optimizer.step()
            schedule.step()
    return network


def weights_for(encoder: str) -> dict[str, np.ndarray]:
    """The English text teaches the multilingual encoder's networks too."""
    labelled = examples("en*.yaml" if encoder == "scorer" else "*.yaml")
    states = [torch.from_numpy(states_of(opening, encoder)).half() for opening in labelled]
    weights = {}
    for number in range(NETWORKS):
        for name, values in fitted(states, list(labelled.values()), number).state_dict().items():
            weights[f"{encoder}.{number}.{name}"] = values.half().numpy()
    return weights


if __name__ == "__main__":
    everything: dict[str, Any] = {name: values for encoder in LAYERS for name, values in weights_for(encoder).items()}
    np.savez_compressed(paths.resource(WEIGHTS), **everything)
