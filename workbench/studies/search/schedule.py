"""The arithmetic of a search: which items are sealed, and how the candidates are halved."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

FEWEST_SEALED = 15  # items, or clusters
_ITEMS_A_ROUND = 75  # enough to tell a good candidate from the middling half


class RaceRound(NamedTuple):
    """How many candidates one round tries, and on how many items."""

    candidates: int
    items: int  # in all, with those of the earlier rounds


def split(items: Sequence[int], clusters: Sequence[Hashable]) -> tuple[list[int], list[int]]:
    """The open items and the sealed ones. They come in random order, and half or a little more are sealed.

    `clusters` has each item's, and no cluster is parted.
    """
    members: dict[Hashable, list[int]] = {}
    for item, cluster in zip(items, clusters, strict=True):
        members.setdefault(cluster, []).append(item)
    sealed: set[int] = set()
    for own in list(members.values())[:-1]:
        if len(sealed) < len(items) / 2:
            sealed.update(own)
    return [item for item in items if item not in sealed], [item for item in items if item in sealed]


def rounds(candidates: int, items: int) -> list[RaceRound]:
    """After each, the worse half is dropped, and one is left after the last. It has all the open items.

    A single candidate needs no race.
    """
    number = math.ceil(math.log2(max(1, candidates)))
    planned = []
    for place in range(1, number + 1):
        doubling = items / 2 ** (number - place)
        even = min(items / number, _ITEMS_A_ROUND) * place
        planned.append(RaceRound(math.ceil(candidates / 2 ** (place - 1)), math.ceil(max(doubling, even))))
    return planned


def replies_needed(planned: Sequence[RaceRound]) -> int:
    """From the candidates. Each is asked only about the items that are new in a round."""
    before = [0, *(stage.items for stage in planned)]
    return sum(stage.candidates * (stage.items - earlier) for stage, earlier in zip(planned, before, strict=False))


def best_first(gains: Mapping[int, float]) -> list[int]:
    """Of two that are level, the one that was entered first stays ahead."""
    return sorted(gains, key=lambda candidate: (-round(gains[candidate], 9), candidate))
