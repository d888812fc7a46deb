"""Clusters embeddings with a decision tree that knows the labels of the texts that they came from.

The paper gives no split rule. Ours splits by the distance to a pivot, where the information gain is largest.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.studies.aljanaideh.models.encoders import Vectors

_PIVOTS = 64  # tried at each node


@dataclass(frozen=True, slots=True)
class Stop:
    """When the tree stops splitting a cluster."""

    smallest: int  # members of a cluster
    least_gain: float  # bits for each member of the node


def centres(vectors: Vectors, labels: NDArray[np.bool_], stop: Stop) -> Vectors:
    """Each leaf's mean. The vectors have length 1, so the nearest has the largest product."""
    leaves = []
    # Shuffled once, and a node's first members are its pivots. With a fresh draw at each node, one member that a
    # computer's rounding sent the other way would change the pivots of every later node.
    nodes = [np.random.default_rng(46).permutation(len(vectors))]
    while nodes:
        members = nodes.pop()
        halves = _split(vectors[members], labels[members], stop)
        if halves is None:
            leaves.append(vectors[members].mean(axis=0))
        else:
            nodes += (members[np.sort(half)] for half in halves)
    return np.array(leaves, dtype=np.float32)


def nearest(vectors: Vectors, among: Vectors) -> NDArray[np.intp]:
    among = among.astype(np.float32)
    closest: NDArray[np.intp] = (vectors @ among.T - (among**2).sum(axis=1) / 2).argmax(axis=1)
    return closest


def _split(vectors: Vectors, labels: NDArray[np.bool_], stop: Stop) -> tuple[NDArray[np.intp], NDArray[np.intp]] | None:
    n = len(labels)
    upper = int(labels.sum())
    if n < 2 * stop.smallest or upper in (0, n):
        return None
    vectors = vectors.astype(np.float64)  # so that the order of the sums, which differs by processor, adds no noise
    order = np.argsort(-(vectors[:_PIVOTS] @ vectors.T), axis=1, kind="stable")
    sizes = np.arange(stop.smallest, n - stop.smallest + 1)
    near = labels[order].cumsum(axis=1)[:, sizes - 1]
    after = (sizes * _entropy(near / sizes) + (n - sizes) * _entropy((upper - near) / (n - sizes))) / n
    best = after <= after.min() + 1e-12  # a tie goes to the first, and not to the logarithm's last digit
    pivot, cut = np.unravel_index(best.argmax(), after.shape)
    if _entropy(np.array(upper / n)) - after[pivot, cut] < stop.least_gain:
        return None
    return order[pivot, : sizes[cut]], order[pivot, sizes[cut] :]


def _entropy(share: Vectors) -> Vectors:
    share = np.clip(share, 1e-9, 1 - 1e-9)
    return -(share * np.log2(share) + (1 - share) * np.log2(1 - share))
