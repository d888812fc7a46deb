"""Fits the small encoder that ships, and exports it as int8 ONNX."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch

from workbench.politeness.shouting import with_shouts_marked
from workbench.training.corpus import Rated
from workbench.training.network import Network, batches, fit
from workbench.training.prompts import Composer, Toned

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_RATES = {0: 0, 0.24: 1e-4, 1: 7.98e-5, 2: 0}
_REQUESTS, _GROUPS = 24, 3  # in each step: requests between people, and groups of five prompts
_TEACHERS_SHARE = 0.5  # of a rated request's target
_RANK_MARGIN = 0.3


def fit_student(
    student: Network,
    corpora: Mapping[str, Sequence[Rated]],
    taught: Mapping[str, float],
    public: Sequence[str],
    work: Path,
) -> Iterator[int]:
    rated = {each.text: each.score for corpus in corpora.values() for each in corpus if each.part == "training"}
    known = [(text, _TEACHERS_SHARE * taught[text] + (1 - _TEACHERS_SHARE) * score) for text, score in rated.items()]
    unrated = [(text, score) for text, score in taught.items() if text not in rated]

    def errors(examples: Sequence[Toned]) -> tuple[Any, Any]:
        found = student.scores([with_shouts_marked(text) for text, _ in examples])
        return found, found - torch.tensor([tone for _, tone in examples])

    def loss(requests: list[Toned], groups: list[list[Toned]]) -> Any:
        found, off = errors([each for group in groups for each in group])
        steps = found.view(-1, 5).diff()
        wanted = torch.tensor([[tone for _, tone in group] for group in groups]).diff()
        ranking = ((_RANK_MARGIN - steps).relu() * (wanted >= _RANK_MARGIN)).mean()
        alike = (steps.abs() * (wanted == 0)).mean()  # topic must not move the score
        return errors(requests)[1].square().mean() + 0.4 * (off.square().mean() + ranking + 0.5 * alike)

    def losses(shuffler: random.Random) -> list[Callable[[], Any]]:
        requests = known + shuffler.sample(unrated, len(unrated) // 2)
        made = batches([text for text, _ in requests], _REQUESTS, shuffler)
        composer = Composer(public, shuffler)
        kinds = [composer.ladder] * 6 + [composer.topics] * 3 + [composer.remarks]
        groups = [shuffler.choice(kinds)() for _ in range(_GROUPS * len(made))]
        grouped = batches([max((text for text, _ in group), key=len) for group in groups], _GROUPS, shuffler)
        return [
            partial(loss, [requests[index] for index in some], [groups[index] for index in others])
            for some, others in zip(made, grouped, strict=True)
        ]

    return fit(student, losses, _RATES, work / "student.pt")


def export(student: Network, folder: Path, work: Path) -> None:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    student.eval()
    names, sample = (
        ["input_ids", "attention_mask"],
        student.tokenizer(["One.", "Two words."], padding=True, return_tensors="pt"),
    )
    axes = {name: {0: "texts", 1: "tokens"} for name in names} | {"tone": {0: "texts"}}
    exact = work / "student.onnx"
    torch.onnx.export(
        student,
        tuple(sample[name] for name in names),
        exact,
        input_names=names,
        output_names=["tone"],
        dynamic_axes=axes,
        dynamo=False,
    )
    folder.mkdir(exist_ok=True)
    # Seven bits a weight, since processors without VNNI overflow on eight.
    quantize_dynamic(exact, folder / "model.onnx", weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
    student.tokenizer.backend_tokenizer.no_padding()
    student.tokenizer.backend_tokenizer.no_truncation()
    student.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
