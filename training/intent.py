"""Fits the networks that read intent from the encoders' inner states. Run it again whenever an encoder changes.

python -m training.intent DATA WORK [NETWORK ...]
"""

import functools
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
import transformers

from training.encoder import ENGLISH
from training.exporting import quantize
from training.intent_lessons import Lesson, Lessons, fine
from training.network import MOST_TOKENS, SEED, batches, fit
from workbench.politeness.encoder_loader import load_encoder
from workbench.politeness.prose import prose_of
from workbench.system import paths

_STATE = 384  # numbers for each token and layer
_COPIED = 3  # layers, which cost half as much time again as the encoder
_NARROW = 128
_BATCH = 32
_PLAIN_WEIGHT = 0.3
_EPOCHS_BEFORE_MISREAD = 2
_MISREAD = 500  # real sentences, which are learnt again in each later epoch


@dataclass(frozen=True, slots=True)
class Recipe:
    """How one network is made."""

    folder: str  # its encoder's
    file: str
    read: tuple[int, ...]  # the encoder's layers whose states it reads
    rates: Mapping[float, float]  # the learning rate after so many epochs

    @property
    def is_english(self) -> bool:
        return self.folder == "scorer"

    @property
    def states(self) -> list[str]:
        return [f"/encoder/encoder/layer.{layer}/output/LayerNorm/LayerNormalization_output_0" for layer in self.read]


RECIPES = {
    "english": Recipe("scorer", "intent.onnx", read=(0,), rates={0: 0, 0.3: 2e-4, 4: 0}),
    "second": Recipe("scorer", "second_opinion.onnx", read=(2,), rates={0: 0, 0.3: 2e-4, 4: 0}),
    "multilingual": Recipe("multilingual_scorer", "intent.onnx", read=(3, 7, 11), rates={0: 0, 0.5: 1e-3, 5: 0}),
}


class IntentNetwork(torch.nn.Module):
    """Gives the log odds that a text is rude to the model, and that it is plainly harmless."""

    def __init__(self, entry: Any, layers: Any, width: int) -> None:
        super().__init__()
        self.entry = torch.nn.Sequential(torch.nn.Dropout(0.1), entry)
        self.layers = layers
        self.head = torch.nn.Linear(2 * width, 2)

    def forward(self, *states: Any) -> Any:
        """For one text, as it is used."""
        hidden = self.entry(torch.cat(states, -1))
        for layer in self.layers:
            hidden = layer(hidden)
        return self.head(torch.cat([hidden.mean(1), hidden.amax(1)], -1))

    def together(self, texts: Sequence[Any]) -> Any:
        """The same for the states of several texts."""
        hidden = self.entry(torch.nn.utils.rnn.pad_sequence(list(texts), batch_first=True).float())
        lengths = torch.tensor([len(text) for text in texts])[:, None]
        is_padding = torch.arange(hidden.shape[1]) >= lengths
        for layer in self.layers:
            hidden = layer(hidden, is_padding[:, None, None] * -1e4)
        mean = hidden.masked_fill(is_padding[..., None], 0).sum(1) / lengths
        return self.head(torch.cat([mean, hidden.masked_fill(is_padding[..., None], -1e4).amax(1)], -1))


def untrained(recipe: Recipe) -> IntentNetwork:
    """English gets the next layers as they were published. The other languages have room only for narrow ones."""
    torch.manual_seed(SEED)
    if recipe.is_english:
        encoder = transformers.AutoModel.from_pretrained(
            ENGLISH, attn_implementation="eager", hidden_dropout_prob=0, attention_probs_dropout_prob=0
        )
        first = recipe.read[0] + 1
        return IntentNetwork(torch.nn.Identity(), encoder.encoder.layer[first : first + _COPIED], _STATE)
    shape = transformers.BertConfig(
        hidden_size=_NARROW,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=2 * _NARROW,
        attn_implementation="eager",
    )
    entry = torch.nn.Linear(_STATE * len(recipe.read), _NARROW)
    return IntentNetwork(entry, transformers.BertModel(shape).encoder.layer, _NARROW)


def state_reader(recipe: Recipe) -> Callable[[str], Any]:
    """The states come from the shipped encoder, and from the text as the scorer sees it."""
    tokenizer, session = load_encoder(paths.resource(f"{recipe.folder}/model.onnx"), 1, recipe.states)
    tokenizer.enable_truncation(MOST_TOKENS)

    @functools.cache
    def states(text: str) -> Any:
        ids = np.array([tokenizer.encode(" ".join(prose_of(text)[0].split())).ids], dtype=np.int64)
        layers = session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})
        return torch.from_numpy(np.concatenate(layers, -1)[0]).half()

    return states


def fitted(recipe: Recipe, lessons: Lessons, checkpoint: Path) -> IntentNetwork:
    network = untrained(recipe)
    states = state_reader(recipe)
    misread: list[Lesson] = []

    def loss(batch: list[Lesson]) -> Any:
        found = network.together([states(lesson.text) for lesson in batch])
        wanted = torch.tensor([[lesson.rude, lesson.plain or 0] for lesson in batch]).float()
        weights = torch.tensor([[1, 0 if lesson.plain is None else _PLAIN_WEIGHT] for lesson in batch])
        return torch.nn.functional.binary_cross_entropy_with_logits(found, wanted, weights)

    def losses(lot: random.Random) -> list[Callable[[], Any]]:
        # The larger encoder is slow, so its texts are drawn only once.
        drawn = lessons.english(lot) + misread if recipe.is_english else lessons.multilingual(random.Random(SEED))
        made = batches([len(states(lesson.text)) for lesson in drawn], _BATCH, lot)
        return [functools.partial(loss, [drawn[index] for index in batch]) for batch in made]

    for epoch in fit(network, losses, recipe.rates, checkpoint):
        if recipe.is_english and epoch >= _EPOCHS_BEFORE_MISREAD and not misread:
            misread += [fine(text, is_plain=True) for text in _rudest(network, lessons.real_sentences, states)]
    return network


def _rudest(network: IntentNetwork, texts: Sequence[str], states: Callable[[str], Any]) -> list[str]:
    network.eval()
    log_odds: dict[str, float] = {}
    with torch.inference_mode():
        for batch in batches([len(states(text)) for text in texts], _BATCH, random.Random(SEED)):
            own = [texts[index] for index in batch]
            log_odds |= zip(own, network.together([states(text) for text in own])[:, 0].tolist(), strict=True)
    return sorted(log_odds, key=log_odds.__getitem__)[-_MISREAD:]


def export(network: IntentNetwork, recipe: Recipe, work: Path) -> None:
    """The encoder keeps its weights, and gives the states after its tone."""
    path = paths.resource(f"{recipe.folder}/model.onnx")
    encoder = onnx.load(path)
    del encoder.graph.output[1:]
    for name in (name for own in RECIPES.values() if own.folder == recipe.folder for name in own.states):
        encoder.graph.output.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
    onnx.save(encoder, path)
    names = recipe.states
    sample = tuple(torch.zeros(1, 3, _STATE) for _ in names)
    axes = {name: {1: "tokens"} for name in names}
    exact = work / "exact.onnx"
    torch.onnx.export(
        network.eval(), sample, exact, input_names=names, output_names=["intent"], dynamic_axes=axes, dynamo=False
    )
    quantize(exact, path.with_name(recipe.file))


if __name__ == "__main__":
    data, work = map(Path, sys.argv[1:3])
    work.mkdir(parents=True, exist_ok=True)
    lessons = Lessons(data)
    for name in sys.argv[3:] or RECIPES:
        export(fitted(RECIPES[name], lessons, work / f"{name}-intent.pt"), RECIPES[name], work)
