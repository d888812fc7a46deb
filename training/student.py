"""Fits one of the small encoders that ship."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch

from training.network import Network, batches, fit
from training.real_text import Toned
from workbench.politeness.capitals import with_shouting_marked

_SINGLES = 32  # in each step
_GROUPS = 4
_RANK_MARGIN = 0.3


@dataclass(frozen=True, slots=True)
class Course:
    """What an encoder is taught. Each epoch draws its texts afresh."""

    singles: Callable[[random.Random], list[Toned]]
    groups: Callable[[random.Random, int], list[list[Toned]]]  # so many groups of five composed prompts
    rates: Mapping[float, float]


def fit_student(student: Network, course: Course, checkpoint: Path) -> Iterator[int]:
    def errors(examples: Sequence[Toned]) -> tuple[Any, Any]:
        found = student.scores([with_shouting_marked(text) for text, _ in examples])
        return found, found - torch.tensor([tone for _, tone in examples])

    def loss(singles: list[Toned], groups: list[list[Toned]]) -> Any:
        found, off = errors([each for group in groups for each in group])
        steps = found.view(-1, 5).diff()
        wanted = torch.tensor([[tone for _, tone in group] for group in groups]).diff()
        ranking = ((_RANK_MARGIN - steps).relu() * (wanted >= _RANK_MARGIN)).mean()
        alike = (steps.abs() * (wanted == 0)).mean()  # topic must not move the score
        return errors(singles)[1].square().mean() + 0.6 * (off.square().mean() + ranking + 0.5 * alike)

    def losses(shuffler: random.Random) -> list[Callable[[], Any]]:
        singles = course.singles(shuffler)
        made = batches(student.lengths([text for text, _ in singles]), _SINGLES, shuffler)
        groups = course.groups(shuffler, _GROUPS * len(made))
        grouped = batches([max(student.lengths([text for text, _ in group])) for group in groups], _GROUPS, shuffler)
        return [
            partial(loss, [singles[index] for index in some], [groups[index] for index in others])
            for some, others in zip(made, grouped, strict=True)
        ]

    return fit(student, losses, course.rates, checkpoint)
