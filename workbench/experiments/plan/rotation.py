"""Deals a run's items into blocks, so that each wording of a family gets its share at no extra calls."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from workbench.experiments.plan.clusters import Clusters


class Seat(NamedTuple):
    """An item's place in the rotation of wordings."""

    block: int = 0
    arrival: int = 0  # how many items or clusters came to that block before

    def wording(self, family: int, blocks: int) -> int:
        """Its place in a family of that size. A larger family's wordings take turns, each within one block."""
        if family == 1:
            return 0
        own = range(self.block, family, blocks)
        return own[self.arrival % len(own)]


def deal(order: Sequence[int], clusters: Clusters, blocks: int) -> dict[int, Seat]:
    """Each item, or its whole cluster, goes to the emptiest block. So items that are added later move none."""
    if blocks == 1:
        return dict.fromkeys(order, Seat())
    emptiest = [(0, Seat(block)) for block in range(blocks)]
    of_cluster: dict[str | int, Seat] = {}
    seats = {}
    for index in order:
        cluster = clusters.of(index) or index
        if cluster not in of_cluster:
            load, seat = emptiest[0]
            heapq.heapreplace(emptiest, (load + clusters.size(index), seat._replace(arrival=seat.arrival + 1)))
            of_cluster[cluster] = seat
        seats[index] = of_cluster[cluster]
    return seats
