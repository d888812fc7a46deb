"""A seeded order of items, the same on every system and Python version."""

import hashlib
from collections import Counter
from collections.abc import Sequence


def sample(ids: Sequence[str], size: int | None, seed: int, strata: Sequence[str] | None = None) -> list[int]:
    """Indexes into `ids`, in random order. A larger sample with the same seed contains the smaller."""
    lots = [hashlib.blake2b(f"{seed}:{id}".encode(), digest_size=8).digest() for id in ids]
    order = sorted(range(len(ids)), key=lots.__getitem__)
    if strata is None or size is None:
        return order[:size]
    # Sainte-Laguë apportionment: each stratum keeps its share at every size.
    sizes = Counter(strata)
    seen = Counter[str]()
    turn = {}
    for index in order:
        turn[index] = (seen[strata[index]] + 0.5) / sizes[strata[index]]
        seen[strata[index]] += 1
    chosen = set(sorted(order, key=turn.__getitem__)[:size])
    return [index for index in order if index in chosen]
